package store

import (
	"bytes"
	"errors"
	"testing"
	"time"

	"github.com/ludoprobe/ludoprobe/internal/store/storetest"
)

// withSharedWorld runs a test on a shared MySQL store that has one checkpoint and one action, and is set up for nodes.
func withSharedWorld(t *testing.T, test func(t *testing.T, s *Store, address string)) {
	t.Parallel()
	address := storetest.MySQL(t)
	populate(t, address).Close()
	s := openShared(t, address)
	must(t, s.CheckUnlocked(t.Context()))
	_, err := s.WorldID(t.Context())
	must(t, err)
	test(t, s, address)
}

func claim(t *testing.T, s *Store) Epoch {
	t.Helper()
	last, err := s.EpochState(t.Context())
	must(t, err)
	e, err := s.ClaimEpoch(t.Context(), last.Epoch, time.Hour)
	must(t, err)
	return e
}

func TestAnOlderEpochWritesNothing(t *testing.T) {
	withSharedWorld(t, func(t *testing.T, s *Store, _ string) {
		ctx := t.Context()
		old := claim(t, s)
		next := Checkpoint{Number: 2, Tick: 20, Actions: 1}
		must(t, old.SavePiece(ctx, next, 1, []byte("unfinished")))
		current := claim(t, s)
		_, claimErr := s.ClaimEpoch(ctx, old.Number, 0)
		for i, err := range []error{
			claimErr,
			old.Log(ctx, Action{Number: 2, Data: []byte("stale")}),
			old.SaveNotes(ctx, 99, []byte("stale")),
			old.Renew(ctx, 0, 99),
			old.SavePiece(ctx, next, 0, []byte("stale")),
			old.CommitCheckpoint(ctx, next, next),
			old.remove(ctx, "world_actions", "number = 1"),
		} {
			if !errors.Is(err, ErrFenced) {
				t.Errorf("write %d gave %v", i, err)
			}
		}
		now, _ := s.EpochState(ctx)
		list, _ := s.Checkpoints(ctx)
		log, _ := s.ActionsAfter(ctx, Checkpoint{})
		if now.Epoch != current.Number || now.Tick != 0 || len(now.Notes) != 0 || len(list) != 1 || len(log) != 1 {
			t.Errorf("the store has %+v, %d checkpoints and %d actions", now, len(list), len(log))
		}
		must(t, current.SavePiece(ctx, next, 1, []byte("in its place")))
	})
}

func TestPiecesAreReadBackAndPruned(t *testing.T) {
	withSharedWorld(t, func(t *testing.T, s *Store, address string) {
		ctx := t.Context()
		e := claim(t, s)
		before := Checkpoint{Number: 1}
		for number := 2; number <= 4; number++ {
			c := Checkpoint{Number: number, Tick: 10 * number, Actions: 1}
			must(t, e.SavePiece(ctx, c, 0, []byte("ledger")))
			must(t, e.SavePiece(ctx, c, 1, firstWorld))
			must(t, e.CommitCheckpoint(ctx, c, before))
			before = c
		}
		list, err := s.Checkpoints(ctx)
		must(t, err)
		piece, err := s.Pieces(ctx, list[0])(1)
		if len(list) != 2 || list[0].Tick != 40 || !bytes.Equal(piece, firstWorld) {
			t.Fatalf("the checkpoints are %+v, and a piece has %d bytes, with error %v", list, len(piece), err)
		}
		var left int
		must(t, s.read(ctx, "SELECT (SELECT COUNT(*) FROM world_pieces WHERE checkpoint < 3) + "+
			"(SELECT COUNT(*) FROM world_chunks) + (SELECT COUNT(*) FROM world_actions)",
			nil, []any{&left}, func() {}))
		if left != 0 {
			t.Errorf("%d old rows are left", left)
		}
		storetest.Tamper(t, address, "DELETE FROM world_pieces WHERE part = 2")
		_, err = s.Pieces(ctx, list[0])(1)
		wantError(t, err, "tick 40 is damaged")
	})
}

func TestNodesAndSingleProcessExcludeEachOther(t *testing.T) {
	withSharedWorld(t, func(t *testing.T, s *Store, address string) {
		ctx, e := t.Context(), claim(t, s)
		_, err := Open(ctx, address, false)
		wantError(t, err, "nodes are running this world")

		must(t, e.Renew(ctx, 0, 0))
		open(t, address)
		wantError(t, e.Log(ctx, Action{Number: 2}), "newer epoch")
		_, err = s.ClaimEpoch(ctx, e.Number+1, time.Hour)
		wantError(t, err, "another process is running this world")
	})
}
