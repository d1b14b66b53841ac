package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"
)

// leastSize is what a document counts for however small it is, so that a shelf's room also bounds its rows.
const leastSize = 16 << 10

// ErrNoDocument says that a document was never stored, or has made way for newer ones.
var ErrNoDocument = errors.New("no such document is stored")

// A DocumentStore keeps named documents of up to 15 MiB each. When it is full, the oldest make way.
type DocumentStore struct {
	store *Store
	name  string
	room  int
}

// Documents returns the shelf of that name, with room for so many bytes.
func (s *Store) Documents(name string, room int) DocumentStore { return DocumentStore{s, name, room} }

// Put stores a document, in place of any of its name.
func (s DocumentStore) Put(ctx context.Context, name string, data []byte) error {
	return s.store.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		if err := s.insert(ctx, tx, "REPLACE", name, data); err != nil {
			return err
		}
		return s.makeRoom(ctx, tx, name)
	})
}

// PutIfAbsent returns the document of that name. If there is none it stores this one, unless another process is quicker.
func (s DocumentStore) PutIfAbsent(ctx context.Context, name string, data []byte) ([]byte, error) {
	refusal := s.store.write(ctx, func(ctx context.Context, tx *sql.Tx) error { return s.insert(ctx, tx, "INSERT", name, data) })
	data, err := s.Get(ctx, name)
	if errors.Is(err, ErrNoDocument) && refusal != nil {
		return nil, refusal
	}
	return data, err
}

// Get returns a document.
func (s DocumentStore) Get(ctx context.Context, name string) (data []byte, err error) {
	var sum string
	err = s.store.read(ctx, "SELECT data, checksum FROM shelved WHERE shelf = ? AND name = ?", []any{s.name, name}, []any{&data, &sum}, func() {})
	switch {
	case err != nil:
		return nil, err
	case sum == "":
		return nil, ErrNoDocument
	case sum != checksum(data):
		return nil, fmt.Errorf("%s: %q among its %s is %w", s.store.Name(), name, s.name, ErrDamaged)
	}
	return data, nil
}

func (s DocumentStore) insert(ctx context.Context, tx *sql.Tx, verb, name string, data []byte) error {
	_, err := tx.ExecContext(ctx, verb+" INTO shelved VALUES (?, ?, ?, ?, ?, ?)", s.name, name, time.Now().UnixNano(), max(len(data), leastSize), checksum(data), data)
	return err
}

func (s DocumentStore) makeRoom(ctx context.Context, tx *sql.Tx, newest string) error {
	var name string
	var size, used int
	var surplus []string
	err := eachRow(ctx, tx, "SELECT name, size FROM shelved WHERE shelf = ? ORDER BY name = ? DESC, stored_at DESC", []any{s.name, newest}, []any{&name, &size}, func() {
		if used += size; used > s.room && name != newest {
			surplus = append(surplus, name)
		}
	})
	for i := 0; err == nil && i < len(surplus); i++ {
		_, err = tx.ExecContext(ctx, "DELETE FROM shelved WHERE shelf = ? AND name = ?", s.name, surplus[i])
	}
	return err
}
