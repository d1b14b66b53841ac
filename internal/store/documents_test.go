package store_test

import (
	"errors"
	"testing"

	"github.com/ludoprobe/ludoprobe/internal/store"
	"github.com/ludoprobe/ludoprobe/internal/store/storetest"
)

func TestDocumentEvictionAndPutIfAbsent(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, address string) {
		ctx := t.Context()
		s, err := store.OpenShared(ctx, address)
		if err != nil {
			t.Fatal(err)
		}
		defer s.Close()
		jobs, other := s.Documents("jobs", 100_000), s.Documents("tokens", 100_000)
		for _, offered := range []string{"first", "second"} {
			if stored, err := other.PutIfAbsent(ctx, "a", []byte(offered)); string(stored) != "first" {
				t.Fatalf("after offering %s, the document is %q: %v", offered, stored, err)
			}
		}
		for _, name := range []string{"a", "b", "a", "c"} {
			if err := jobs.Put(ctx, name, make([]byte, 40_000)); err != nil {
				t.Fatal(err)
			}
		}
		for name, want := range map[string]error{"a": nil, "b": store.ErrNoDocument, "c": nil} {
			if _, err := jobs.Get(ctx, name); !errors.Is(err, want) {
				t.Errorf("%s: %v, want %v", name, err, want)
			}
		}
		if _, err := other.Get(ctx, "a"); err != nil {
			t.Errorf("another collection lost its document: %v", err)
		}
	})
}
