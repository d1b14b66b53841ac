package store

import (
	"bytes"
	"errors"
	"testing"
	"time"

	"github.com/ludoprobe/ludoprobe/internal/store/storetest"
)

// onNodes runs a test on a world with one whole checkpoint, which nodes have met.
func onNodes(t *testing.T, test func(t *testing.T, s *Store, address string)) {
	t.Parallel()
	address := storetest.MySQL(t)
	stocked(t, address).Close()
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
	onNodes(t, func(t *testing.T, s *Store, _ string) {
		ctx, old, next := t.Context(), claim(t, s), Checkpoint{Number: 2, Tick: 20, Actions: 1}
		must(t, old.SavePiece(ctx, next, 1, []byte("unfinished")))
		current := claim(t, s)
		_, claimed := s.ClaimEpoch(ctx, old.Number, 0)
		for i, err := range []error{
			claimed, old.Log(ctx, Action{Number: 2, Data: []byte("stale")}), old.SaveNotes(ctx, 99, []byte("stale")), old.Renew(ctx, 0, 99),
			old.SavePiece(ctx, next, 0, []byte("stale")), old.CommitCheckpoint(ctx, next, next), old.remove(ctx, "world_actions", "number = 1"),
		} {
			if !errors.Is(err, ErrFenced) {
				t.Errorf("write %d gave %v", i, err)
			}
		}
		now, _ := s.EpochState(ctx)
		kept, _ := s.Checkpoints(ctx)
		log, _ := s.ActionsAfter(ctx, Checkpoint{})
		if now.Epoch != current.Number || now.Tick != 0 || len(now.Notes) != 0 || len(kept) != 1 || len(log) != 1 {
			t.Errorf("the store has %+v, %d checkpoints and %d actions", now, len(kept), len(log))
		}
		must(t, current.SavePiece(ctx, next, 1, []byte("in its place")))
	})
}

func TestPiecesAreReadBackAndPruned(t *testing.T) {
	onNodes(t, func(t *testing.T, s *Store, address string) {
		ctx, e, before := t.Context(), claim(t, s), Checkpoint{Number: 1}
		for number := 2; number <= 4; number++ {
			c := Checkpoint{Number: number, Tick: 10 * number, Actions: 1}
			must(t, errors.Join(e.SavePiece(ctx, c, 0, []byte("ledger")), e.SavePiece(ctx, c, 1, firstWorld), e.CommitCheckpoint(ctx, c, before)))
			before = c
		}
		kept, err := s.Checkpoints(ctx)
		must(t, err)
		if piece, err := s.Pieces(ctx, kept[0])(1); len(kept) != 2 || kept[0].Tick != 40 || !bytes.Equal(piece, firstWorld) {
			t.Fatalf("the checkpoints are %+v, and a piece has %d bytes, with error %v", kept, len(piece), err)
		}
		var left int
		must(t, s.read(ctx, "SELECT (SELECT COUNT(*) FROM world_pieces WHERE checkpoint < 3) + (SELECT COUNT(*) FROM world_chunks) + (SELECT COUNT(*) FROM world_actions)",
			nil, []any{&left}, func() {}))
		if left != 0 {
			t.Errorf("%d old rows are left", left)
		}
		storetest.Tamper(t, address, "DELETE FROM world_pieces WHERE part = 2")
		_, err = s.Pieces(ctx, kept[0])(1)
		wantError(t, err, "tick 40 is damaged")
	})
}

func TestNodesAndALoneProcessKeepEachOtherOut(t *testing.T) {
	onNodes(t, func(t *testing.T, s *Store, address string) {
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
