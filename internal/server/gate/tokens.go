package gate

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	"sync"
	"time"

	"github.com/ludoprobe/ludoprobe/internal/store"
)

// A pass is a token, and what it allows.
type pass struct {
	token string
	role  Role
	valid context.Context // until it is revoked
}

// Tokens are the secrets of the host's and the guests' links. They are stored, so that links outlive
// a restart, and so that all gateways to one world take the same.
type Tokens struct {
	shelf  store.Shelf
	cookie string // its name; a browser shares cookies between ports, so each database has its own

	changing sync.Mutex // held from reading or writing the guests' token until it is adopted
	mutex    sync.RWMutex
	host     pass
	guest    pass
	endGuest context.CancelFunc
}

// LoadTokens returns the stored tokens, and makes them if there are none or if told to renew them.
func LoadTokens(ctx context.Context, from *store.Store, renew bool) (*Tokens, error) {
	t := &Tokens{shelf: from.Shelf("tokens", 1<<20), endGuest: func() {}}
	var tokens [2][]byte
	for i, role := range []Role{Host, Guest} {
		var err error
		if tokens[i] = []byte(rand.Text()); renew {
			err = t.shelf.Put(ctx, role.String(), tokens[i])
		} else {
			tokens[i], err = t.shelf.First(ctx, role.String(), tokens[i])
		}
		if err != nil {
			return nil, err
		}
	}
	t.cookie = fmt.Sprintf("ludoprobe-%.3x", sha256.Sum256(tokens[0]))
	t.host = pass{string(tokens[0]), Host, context.Background()}
	t.adoptGuest(string(tokens[1]))
	return t, nil
}

// Of returns a role's token.
func (t *Tokens) Of(role Role) string {
	t.mutex.RLock()
	defer t.mutex.RUnlock()
	if role == Host {
		return t.host.token
	}
	return t.guest.token
}

// Revoke replaces the guests' token, and ends all that they have open.
func (t *Tokens) Revoke(ctx context.Context) error {
	t.changing.Lock()
	defer t.changing.Unlock()
	token := rand.Text()
	err := t.shelf.Put(ctx, Guest.String(), []byte(token))
	if err == nil {
		t.adoptGuest(token)
	}
	return err
}

// Follow heeds revocations on other gateways, until the context ends.
func (t *Tokens) Follow(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Second):
		}
		t.changing.Lock()
		if token, err := t.shelf.Get(ctx, Guest.String()); err == nil { // if not, the next look will do
			t.adoptGuest(string(token))
		}
		t.changing.Unlock()
	}
}

func (t *Tokens) adoptGuest(token string) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if token != t.guest.token {
		t.endGuest()
		t.guest = pass{token: token, role: Guest}
		t.guest.valid, t.endGuest = context.WithCancel(context.Background())
	}
}

func (t *Tokens) passFor(token string) pass {
	t.mutex.RLock()
	defer t.mutex.RUnlock()
	for _, known := range []pass{t.host, t.guest} {
		if subtle.ConstantTimeCompare([]byte(token), []byte(known.token)) == 1 {
			return known
		}
	}
	return pass{}
}
