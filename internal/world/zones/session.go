// Package zones runs a Nature world on several machines. Each map is cut into horizontal bands, and each node plays
// one zone, which is one band of every map. This package has the messages and the connection that all parts share:
//
//   - Package node plays one zone, and exchanges border rows with its neighbours before each tick.
//   - Package coordinator runs on one elected node. It assigns the zones, starts each tick, logs the players'
//     actions and completes the checkpoints.
//   - Package client is how a command or a server sends requests to the coordinator.
//
// Leases in NATS decide which nodes work, but the database is the source of truth. Each assignment of zones increments
// the epoch, a fencing token that every write checks, so a node with a stale lease cannot damage the world.
//
// docs/internals/zones.md describes the protocol.
package zones

import (
	"context"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/natsx"
	"github.com/ludoprobe/ludoprobe/internal/natsx/rpc"
	"github.com/ludoprobe/ludoprobe/internal/store"
)

// A Session is one process's connections to a world on nodes: NATS, the database and an RPC endpoint.
type Session struct {
	Conn     *natsx.Conn
	Store    *store.Store
	Endpoint *rpc.Endpoint
	// WorldID is part of each NATS subject, so that worlds in different databases can share a broker.
	WorldID string
}

// OpenStore opens the database of a world that runs on nodes.
func OpenStore(ctx context.Context, address string) (*store.Store, error) {
	// The store gives a more precise error for a malformed URL.
	isURL := strings.Contains(address, "://")
	if !store.SupportsNodes(address) && !isURL {
		return nil, fault.Newf("a world on nodes needs a MySQL database that they can all reach, "+
			"because only one process can use a SQLite file; set %s to mysql://user:password@host:port/name, "+
			"or leave out %s and unset LUDOPROBE_NATS to run the world in one process",
			fault.Input("db"), fault.Input("nats"))
	}
	return store.OpenShared(ctx, address)
}

// NewSession returns a session on existing connections, which works until the context ends.
// It fails if a single process is running the world without nodes.
func NewSession(ctx context.Context, conn *natsx.Conn, db *store.Store) (Session, error) {
	checkpoints, err := db.Checkpoints(ctx)
	if err != nil {
		return Session{}, err
	}
	// If there is no world yet, the lock can only belong to a process that is creating one for the nodes.
	if len(checkpoints) > 0 {
		if err := db.CheckUnlocked(ctx); err != nil {
			return Session{}, err
		}
	}
	worldID, err := db.WorldID(ctx)
	if err != nil {
		return Session{}, err
	}
	endpoint, err := rpc.Open(ctx, conn.Conn, "ludoprobe.world."+worldID)
	if err != nil {
		return Session{}, err
	}
	return Session{Conn: conn, Store: db, Endpoint: endpoint, WorldID: worldID}, nil
}

// Connect opens the database, connects to NATS and returns a session, which the caller must close.
// The role names this process to NATS. Changes in the connection's state are passed to warn.
func Connect(ctx context.Context, broker natsx.Input, address, role string, warn func(string)) (Session, error) {
	db, err := OpenStore(ctx, address)
	if err != nil {
		return Session{}, err
	}
	conn, err := broker.Connect(ctx, role, warn)
	if err != nil {
		db.Close()
		return Session{}, err
	}
	session, err := NewSession(ctx, conn, db)
	if err != nil {
		conn.Close()
		db.Close()
		return Session{}, err
	}
	return session, nil
}

// Close closes the NATS connection and the database.
func (s Session) Close() {
	s.Conn.Close()
	s.Store.Close()
}
