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

// A pass is a token, and what it allows.
type pass struct {
	token  string
	role   Role
	valid  context.Context // until it is revoked
	revoke context.CancelFunc
}

// Tokens are the secrets of the host's and the guests' links. They are stored, so that links outlive
// a restart, and so that all gateways to one world take the same.
type Tokens struct {
	shelf store.Shelf

	changing sync.Mutex // held from reading or writing a token until it is adopted
	mutex    sync.RWMutex
	passes   map[Role]pass
}

var invited = []Role{Host, Guest}

func tokenShelf(db *store.Store) store.Shelf { return db.Shelf("tokens", 1<<20) }

// RenewTokens replaces both stored tokens.
func RenewTokens(ctx context.Context, db *store.Store) (err error) {
	for _, role := range invited {
		err = errors.Join(err, tokenShelf(db).Put(ctx, role.String(), []byte(rand.Text())))
	}
	return err
}

// LoadTokens returns the stored tokens, and makes them if there are none.
func LoadTokens(ctx context.Context, db *store.Store) (*Tokens, error) {
	t := &Tokens{shelf: tokenShelf(db), passes: map[Role]pass{}}
	for _, role := range invited {
		token, err := t.shelf.First(ctx, role.String(), []byte(rand.Text()))
		if err != nil {
			return nil, err
		}
		t.adopt(role, string(token))
	}
	return t, nil
}

// Of returns a role's token.
func (t *Tokens) Of(role Role) string {
	t.mutex.RLock()
	defer t.mutex.RUnlock()
	return t.passes[role].token
}

// cookie names the cookie. A browser shares cookies between ports, so each database has its own.
func (t *Tokens) cookie() string {
	return fmt.Sprintf("ludoprobe-%.3x", sha256.Sum256([]byte(t.Of(Host))))
}

// Revoke replaces the guests' token, and ends all that they have open.
func (t *Tokens) Revoke(ctx context.Context) error {
	t.changing.Lock()
	defer t.changing.Unlock()
	token := rand.Text()
	err := t.shelf.Put(ctx, Guest.String(), []byte(token))
	if err == nil {
		t.adopt(Guest, token)
	}
	return err
}

// Follow heeds the tokens that other gateways replace, until the context ends.
func (t *Tokens) Follow(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Second):
		}
		t.changing.Lock()
		for _, role := range invited {
			if token, err := t.shelf.Get(ctx, role.String()); err == nil { // if not, the next look will do
				t.adopt(role, string(token))
			}
		}
		t.changing.Unlock()
	}
}

func (t *Tokens) adopt(role Role, token string) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	old, known := t.passes[role]
	if token == old.token {
		return
	}
	if known {
		old.revoke()
	}
	fresh := pass{token: token, role: role}
	fresh.valid, fresh.revoke = context.WithCancel(context.Background())
	t.passes[role] = fresh
}

func (t *Tokens) passFor(token string) pass {
	t.mutex.RLock()
	defer t.mutex.RUnlock()
	for _, known := range t.passes {
		if subtle.ConstantTimeCompare([]byte(token), []byte(known.token)) == 1 {
			return known
		}
	}
	return pass{}
}
