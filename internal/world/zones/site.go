// Package zones runs a world on several machines. It holds what they say to each other, and beneath it are the parts:
//
//   - node plays one zone, and swaps borders with its neighbours.
//   - conductor is run by one of the nodes. It deals the zones, keeps the ledger, and stores actions.
//   - remote is how a command or a gateway reaches the conductor.
//
// NATS only decides who works. What is true is in the database, which takes writes from one epoch alone.
package zones

import (
	"context"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/natsx"
	"github.com/ludoprobe/ludoprobe/internal/natsx/rpc"
	"github.com/ludoprobe/ludoprobe/internal/store"
)

// A Site is where those who share a world meet.
type Site struct {
	Link   *natsx.Link
	Store  *store.Store
	Office *rpc.Office
	// World names it on NATS, so that several databases can share a broker.
	World string
}

// OpenStore opens the database of a world that runs on nodes.
func OpenStore(ctx context.Context, address string) (*store.Store, error) {
	if !store.Shareable(address) && !strings.Contains(address, "://") { // the store says what is wrong with a URL
		return nil, fault.Newf("a world on nodes needs a MySQL database that they all reach, as a SQLite file serves one process; " +
			"give --db as mysql://user:password@host:port/name, or run the world in one process, with neither --nats nor LUDOPROBE_NATS")
	}
	return store.OpenShared(ctx, address)
}

// Meet returns a site that works until the context ends. It is refused while a lone process runs the world.
func Meet(ctx context.Context, l *natsx.Link, db *store.Store) (Site, error) {
	s := Site{Link: l, Store: db}
	kept, err := db.Checkpoints(ctx)
	if len(kept) > 0 { // or the lock is only that of someone who is making the world for the nodes
		err = db.CheckUnlocked(ctx)
	}
	if err == nil {
		s.World, err = db.WorldID(ctx)
	}
	if err == nil {
		s.Office, err = rpc.Open(ctx, l.Conn, "ludoprobe.world."+s.World)
	}
	return s, err
}

// Connect is OpenStore, a link for a role, and Meet. Close the site after use.
func Connect(ctx context.Context, broker natsx.Input, address, role string, tell func(news string)) (Site, error) {
	db, err := OpenStore(ctx, address)
	if err != nil {
		return Site{}, err
	}
	l, err := broker.Connect(ctx, role, tell)
	if err != nil {
		db.Close()
		return Site{}, err
	}
	s, err := Meet(ctx, l, db)
	if err != nil {
		s.Close()
	}
	return s, err
}

// Close closes the link and the store.
func (s Site) Close() {
	s.Link.Close()
	s.Store.Close()
}
