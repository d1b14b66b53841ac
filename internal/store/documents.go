package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"
)

// minDocumentSize is the least that a document counts for, so that the size limit also limits the number of rows.
const minDocumentSize = 16 << 10

// ErrNoDocument means that a document was never stored, or was deleted to make room for newer ones.
var ErrNoDocument = errors.New("no such document is stored")

// A DocumentStore is a collection of named documents of up to 15 MiB each. When it is full, the oldest are deleted.
type DocumentStore struct {
	store    *Store
	name     string
	maxBytes int
}

// Documents returns the collection with the given name, which holds at most maxBytes.
func (s *Store) Documents(name string, maxBytes int) DocumentStore {
	return DocumentStore{store: s, name: name, maxBytes: maxBytes}
}

// Put stores a document, replacing any with the same name.
func (s DocumentStore) Put(ctx context.Context, name string, data []byte) error {
	return s.store.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		if err := s.insert(ctx, tx, "REPLACE", name, data); err != nil {
			return err
		}
		return s.evict(ctx, tx, name)
	})
}

// PutIfAbsent stores a document unless one with that name exists, and returns whichever is then stored.
func (s DocumentStore) PutIfAbsent(ctx context.Context, name string, data []byte) ([]byte, error) {
	if stored, err := s.Get(ctx, name); !errors.Is(err, ErrNoDocument) {
		return stored, err
	}
	insertErr := s.store.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		return s.insert(ctx, tx, "INSERT", name, data)
	})
	data, err := s.Get(ctx, name)
	if errors.Is(err, ErrNoDocument) && insertErr != nil {
		return nil, insertErr
	}
	return data, err
}

// Get returns a document.
func (s DocumentStore) Get(ctx context.Context, name string) (data []byte, err error) {
	var sum string
	err = s.store.read(ctx, "SELECT data, checksum FROM shelved WHERE shelf = ? AND name = ?",
		[]any{s.name, name}, []any{&data, &sum}, func() {})
	switch {
	case err != nil:
		return nil, err
	case sum == "":
		return nil, ErrNoDocument
	case sum != checksum(data):
		return nil, s.store.wrapError(fmt.Errorf("the entry %q in the stored %s is %w", name, s.name, ErrDamaged))
	}
	return data, nil
}

func (s DocumentStore) insert(ctx context.Context, tx *sql.Tx, verb, name string, data []byte) error {
	_, err := tx.ExecContext(ctx, verb+" INTO shelved VALUES (?, ?, ?, ?, ?, ?)",
		s.name, name, time.Now().UnixNano(), max(len(data), minDocumentSize), checksum(data), data)
	return err
}

// evict deletes the oldest documents until the rest fit. It always keeps the one named newest.
func (s DocumentStore) evict(ctx context.Context, tx *sql.Tx, newest string) error {
	var name string
	var size, used int
	var excess []string
	err := eachRow(ctx, tx, "SELECT name, size FROM shelved WHERE shelf = ? ORDER BY name = ? DESC, stored_at DESC",
		[]any{s.name, newest}, []any{&name, &size}, func() {
			used += size
			if used > s.maxBytes && name != newest {
				excess = append(excess, name)
			}
		})
	if err != nil {
		return err
	}
	for _, name := range excess {
		if _, err := tx.ExecContext(ctx, "DELETE FROM shelved WHERE shelf = ? AND name = ?", s.name, name); err != nil {
			return err
		}
	}
	return nil
}
