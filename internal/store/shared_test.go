package store

import (
	"context"
	"sync"
	"testing"

	"github.com/ludoprobe/ludoprobe/internal/store/storetest"
)

func openShared(t *testing.T, address string) *Store {
	t.Helper()
	s, err := OpenShared(t.Context(), address)
	must(t, err)
	t.Cleanup(s.Close)
	return s
}

func TestConcurrentUseWithCancellation(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, address string) {
		s := open(t, address)
		var all sync.WaitGroup
		for n := 1; n <= 20; n++ {
			all.Go(func() {
				ctx, cancel := context.WithCancel(t.Context())
				go cancel()
				_, _ = s.Checkpoints(ctx)
				if err := s.Log(t.Context(), Action{Number: n, Data: []byte{1}}); err != nil {
					t.Error(err)
				}
			})
		}
		all.Wait()
		if log, err := s.ActionsAfter(t.Context(), Checkpoint{}); err != nil || len(log) != 20 {
			t.Errorf("the log has %d actions, with error %v", len(log), err)
		}
	})
}

func TestOnlyMySQLIsShared(t *testing.T) {
	t.Parallel()
	storetest.OnBoth(t, func(t *testing.T, address string) {
		if !SupportsNodes(address) {
			openShared(t, address)
			_, err := OpenShared(t.Context(), address)
			wantError(t, err, "another process is using this file")
			return
		}
		var all sync.WaitGroup
		for range 6 {
			all.Go(func() {
				if s, err := OpenShared(t.Context(), address); err != nil {
					t.Error(err)
				} else {
					t.Cleanup(s.Close)
				}
			})
		}
		all.Wait()
		populate(t, address).Close()
		wantPopulated(t, address)
	})
}

func TestSharedStoreReconnects(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, address string) {
		if !SupportsNodes(address) {
			t.Skip("a file has no connection")
		}
		s := openShared(t, address)
		id, err := queryStrings(t.Context(), s.db, "SELECT CONNECTION_ID()")
		must(t, err)
		storetest.Tamper(t, address, "KILL "+id[0])
		must(t, s.Log(t.Context(), firstAction))
	})
}
