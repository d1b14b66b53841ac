package auth

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/ludoprobe/ludoprobe/internal/store"
)

// A credential is a token with the role that it grants.
type credential struct {
	token  string
	role   Role
	valid  context.Context // ends when the token is revoked
	revoke context.CancelFunc
}

// Tokens are the secrets of the host's and the guests' links. They are stored in the database, so that
// links still work after a restart, and all gateways to one world accept the same links.
type Tokens struct {
	stored store.DocumentStore

	updating sync.Mutex // held from reading or writing a token until byRole is updated
	mutex    sync.RWMutex
	byRole   map[Role]credential
}

var tokenRoles = []Role{Host, Guest}

func tokenStore(db *store.Store) store.DocumentStore { return db.Documents("tokens", 1<<20) }

// RenewTokens replaces both stored tokens.
func RenewTokens(ctx context.Context, db *store.Store) (err error) {
	for _, role := range tokenRoles {
		err = errors.Join(err, tokenStore(db).Put(ctx, role.String(), []byte(rand.Text())))
	}
	return err
}

// LoadTokens returns the stored tokens, and creates them if there are none.
func LoadTokens(ctx context.Context, db *store.Store) (*Tokens, error) {
	t := &Tokens{stored: tokenStore(db), byRole: map[Role]credential{}}
	for _, role := range tokenRoles {
		token, err := t.stored.PutIfAbsent(ctx, role.String(), []byte(rand.Text()))
		if err != nil {
			return nil, err
		}
		t.set(role, string(token))
	}
	return t, nil
}

// Of returns a role's token.
func (t *Tokens) Of(role Role) string {
	t.mutex.RLock()
	defer t.mutex.RUnlock()
	return t.byRole[role].token
}

// cookieName returns a name that differs for each database, because a browser shares cookies between ports.
func (t *Tokens) cookieName() string {
	return fmt.Sprintf("ludoprobe-%.3x", sha256.Sum256([]byte(t.Of(Host))))
}

// Revoke replaces the guests' token, and cancels the guests' running requests.
func (t *Tokens) Revoke(ctx context.Context) error {
	t.updating.Lock()
	defer t.updating.Unlock()
	token := rand.Text()
	err := t.stored.Put(ctx, Guest.String(), []byte(token))
	if err == nil {
		t.set(Guest, token)
	}
	return err
}

// Poll rereads the tokens every second until ctx ends, since another gateway may replace them.
func (t *Tokens) Poll(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Second):
		}
		t.updating.Lock()
		for _, role := range tokenRoles {
			if token, err := t.stored.Get(ctx, role.String()); err == nil { // an error is retried on the next poll
				t.set(role, string(token))
			}
		}
		t.updating.Unlock()
	}
}

func (t *Tokens) set(role Role, token string) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	old, known := t.byRole[role]
	if token == old.token {
		return
	}
	if known {
		old.revoke()
	}
	cred := credential{token: token, role: role}
	cred.valid, cred.revoke = context.WithCancel(context.Background())
	t.byRole[role] = cred
}

func (t *Tokens) lookup(token string) credential {
	t.mutex.RLock()
	defer t.mutex.RUnlock()
	for _, known := range t.byRole {
		if subtle.ConstantTimeCompare([]byte(token), []byte(known.token)) == 1 {
			return known
		}
	}
	return credential{}
}
