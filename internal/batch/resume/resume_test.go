package resume

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/ludoprobe/ludoprobe/internal/batch/codec"
	"github.com/ludoprobe/ludoprobe/internal/store"
	"github.com/ludoprobe/ludoprobe/internal/store/storetest"
	"github.com/ludoprobe/ludoprobe/lab"
)

var errStopped = errors.New("stopped")

// A command simulates a command that runs one batch, of ten ranges by default.
type command struct {
	size      int // of each result, in bytes; it is also the batch's spec
	extraStep int // added to the batch's step
	stopAfter int // how many ranges to accept before stopping; 0 for all
	prepare   func(*Executor)

	warnings []string
}

// run returns the first trial that had to be run, or -1 if all results came from the store.
func (c *command) run(t *testing.T, address string) (first int) {
	t.Helper()
	s, err := store.OpenShared(t.Context(), address)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	warn := func(message string) { c.warnings = append(c.warnings, message) }
	e, err := Around(t.Context(), lab.Pool{Workers: 1}, s, warn, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close()
	if c.prepare != nil {
		c.prepare(e)
	}
	var firstRun atomic.Int64
	firstRun.Store(-1)
	text := func(lo int) string { return strings.Repeat(string(rune('A'+lo)), c.size) }
	kind := lab.Kind[int, string]{Name: "text", Open: func(int) (lab.Runner[string], error) {
		return func(_ context.Context, lo, _ int) (string, error) {
			firstRun.CompareAndSwap(-1, int64(lo))
			return text(lo), nil
		}, nil
	}}
	batch := lab.Batch{Lo: 2, Hi: 31, Step: 3 + c.extraStep}
	done := 0
	err = kind.Run(t.Context(), e, c.size, batch, func(got string) error {
		if lo, _ := batch.Range(done); got != text(lo) {
			t.Errorf("range %d gave %.9q", done, got)
		}
		done++
		if done == c.stopAfter {
			return errStopped
		}
		return nil
	})
	if !errors.Is(err, errStopped) && (err != nil || done != batch.Ranges()) {
		t.Fatalf("got %d ranges, with error %v", done, err)
	}
	return int(firstRun.Load())
}

// wantRunFrom runs a command, and checks the first trial that it had to run.
func wantRunFrom(t *testing.T, address string, c *command, first int) {
	t.Helper()
	if got := c.run(t, address); got != first {
		t.Errorf("%+v ran from trial %d, want %d", c, got, first)
	}
}

func TestACommandResumesWhereItStopped(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, address string) {
		for _, size := range []int{1, 700_000} {
			wantRunFrom(t, address, &command{size: size, stopAfter: 2}, 2)
			wantRunFrom(t, address, &command{size: size, stopAfter: 3}, 8)
			wantRunFrom(t, address, &command{size: size}, 11)
			wantRunFrom(t, address, &command{size: size}, -1)
		}
		wantRunFrom(t, address, &command{size: 1, extraStep: 1}, 2)
	})
}

func TestDamagedRangesAreRunAgain(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, address string) {
		wantRunFrom(t, address, &command{size: 1, stopAfter: 2}, 2)
		wantRunFrom(t, address, &command{size: 1}, 8)
		storetest.Tamper(t, address, "UPDATE batch_ranges SET data = X'816158' WHERE lo = 8")
		wantRunFrom(t, address, &command{size: 1}, 8)
		wantRunFrom(t, address, &command{size: 1}, -1)
	})
}

func TestACommandStopsStoringAtTheLimit(t *testing.T) {
	address := filepath.Join(t.TempDir(), "ranges.db")
	full := &command{size: 10_000, prepare: func(e *Executor) { e.writer.bytesLeft = 45_000 }}
	wantRunFrom(t, address, full, 2)
	if len(full.warnings) != 1 || !strings.Contains(full.warnings[0], "no more results will be stored") {
		t.Errorf("the warnings are %q", full.warnings)
	}
	wantRunFrom(t, address, &command{size: 10_000}, 14)
}

func TestTheOldestBatchesArePruned(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, address string) {
		wantRunFrom(t, address, &command{size: 10_000}, 2)
		wantRunFrom(t, address, &command{size: 10_001}, 2)
		wantRunFrom(t, address, &command{size: 10_001, prepare: func(e *Executor) {
			if err := e.store.PruneBatches(t.Context(), 150_000); err != nil {
				t.Error(err)
			}
		}}, -1)
		wantRunFrom(t, address, &command{size: 10_000}, 2)
	})
}

func TestALostStoreOnlyCausesAWarning(t *testing.T) {
	address := filepath.Join(t.TempDir(), "ranges.db")
	lost := &command{size: 1, prepare: func(*Executor) {
		if err := os.Remove(address); err != nil {
			t.Skip("this system cannot remove an open file:", err)
		}
	}}
	wantRunFrom(t, address, lost, 2)
	if len(lost.warnings) != 1 || !strings.Contains(lost.warnings[0], "the work continues") {
		t.Errorf("the warnings are %q", lost.warnings)
	}
}

// Format 1 is a CBOR array of a span's results.
func TestFormat1IsRead(t *testing.T) {
	address := filepath.Join(t.TempDir(), "ranges.db")
	wantRunFrom(t, address, &command{size: 2, prepare: func(e *Executor) {
		key, _ := batchKey(lab.Job{Kind: "text", Spec: 2, Batch: lab.Batch{Lo: 2, Hi: 31, Step: 3}})
		span := store.Span{Batch: key, Lo: 2, Hi: 8, Data: codec.Raw("\x82\x62CC\x62FF")}
		if err := e.store.SaveSpans(t.Context(), []store.Span{span}); err != nil {
			t.Error(err)
		}
	}}, 8)
}
