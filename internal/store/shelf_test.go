package store_test

import (
	"errors"
	"testing"

	"github.com/ludoprobe/ludoprobe/internal/store"
	"github.com/ludoprobe/ludoprobe/internal/store/storetest"
)

func TestAFullShelfDropsItsOldestAndKeepsItsFirst(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, address string) {
		ctx := t.Context()
		s, err := store.OpenShared(ctx, address)
		if err != nil {
			t.Fatal(err)
		}
		defer s.Close()
		shelf, other := s.Documents("jobs", 100_000), s.Documents("tokens", 100_000)
		for _, offered := range []string{"first", "second"} {
			if kept, err := other.PutIfAbsent(ctx, "a", []byte(offered)); string(kept) != "first" {
				t.Fatalf("offered %s, it keeps %q: %v", offered, kept, err)
			}
		}
		for _, name := range []string{"a", "b", "a", "c"} {
			if err := shelf.Put(ctx, name, make([]byte, 40_000)); err != nil {
				t.Fatal(err)
			}
		}
		for name, want := range map[string]error{"a": nil, "b": store.ErrNoDocument, "c": nil} {
			if _, err := shelf.Get(ctx, name); !errors.Is(err, want) {
				t.Errorf("%s: %v, want %v", name, err, want)
			}
		}
		if _, err := other.Get(ctx, "a"); err != nil {
			t.Errorf("another shelf lost its own: %v", err)
		}
	})
}
