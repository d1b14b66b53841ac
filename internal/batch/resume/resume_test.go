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

// A command runs one batch of ten ranges, whose results have so many bytes.
type command struct {
	size, step int
	stopAfter  int // ranges; 0 for never
	prepare    func(*Executor)

	warnings []string
}

// run returns the first trial that had to be run, or -1 if none had.
func (c *command) run(t *testing.T, address string) (first int) {
	t.Helper()
	s, err := store.OpenShared(t.Context(), address)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	e, err := Around(t.Context(), lab.Pool{Workers: 1}, s, func(message string) { c.warnings = append(c.warnings, message) }, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close()
	if c.prepare != nil {
		c.prepare(e)
	}
	var ran atomic.Int64
	ran.Store(-1)
	text := func(lo int) string { return strings.Repeat(string(rune('A'+lo)), c.size) }
	kind := lab.Kind[int, string]{Name: "text", Open: func(int) (lab.Runner[string], error) {
		return func(_ context.Context, lo, _ int) (string, error) {
			ran.CompareAndSwap(-1, int64(lo))
			return text(lo), nil
		}, nil
	}}
	batch, done := lab.Batch{Lo: 2, Hi: 31, Step: 3 + c.step}, 0
	err = kind.Run(t.Context(), e, c.size, batch, func(got string) error {
		if lo, _ := batch.Range(done); got != text(lo) {
			t.Errorf("range %d gave %.9q", done, got)
		}
		if done++; done == c.stopAfter {
			return errStopped
		}
		return nil
	})
	if !errors.Is(err, errStopped) && (err != nil || done != batch.Ranges()) {
		t.Fatalf("%d ranges came, with error %v", done, err)
	}
	return int(ran.Load())
}

func want(t *testing.T, address string, c *command, first int) {
	t.Helper()
	if got := c.run(t, address); got != first {
		t.Errorf("%+v ran from trial %d, want %d", c, got, first)
	}
}

func TestACommandGoesOnWhereItStopped(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, address string) {
		for _, size := range []int{1, 700_000} {
			want(t, address, &command{size: size, stopAfter: 2}, 2)
			want(t, address, &command{size: size, stopAfter: 3}, 8)
			want(t, address, &command{size: size}, 11)
			want(t, address, &command{size: size}, -1)
		}
		want(t, address, &command{size: 1, step: 1}, 2)
	})
}

func TestDamagedRangesAreRunAgain(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, address string) {
		want(t, address, &command{size: 1, stopAfter: 2}, 2)
		want(t, address, &command{size: 1}, 8)
		storetest.Tamper(t, address, "UPDATE batch_ranges SET data = X'816158' WHERE lo = 8")
		want(t, address, &command{size: 1}, 8)
		want(t, address, &command{size: 1}, -1)
	})
}

func TestACommandStoresOnlySoMuch(t *testing.T) {
	address := filepath.Join(t.TempDir(), "ranges.db")
	full := &command{size: 10_000, prepare: func(e *Executor) { e.scribe.room = 45_000 }}
	if want(t, address, full, 2); len(full.warnings) != 1 || !strings.Contains(full.warnings[0], "stores no more") {
		t.Errorf("it warned %q", full.warnings)
	}
	want(t, address, &command{size: 10_000}, 14)
}

func TestTheOldestBatchesGo(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, address string) {
		want(t, address, &command{size: 10_000}, 2)
		want(t, address, &command{size: 10_001}, 2)
		want(t, address, &command{size: 10_001, prepare: func(e *Executor) {
			if err := e.store.Prune(t.Context(), 150_000); err != nil {
				t.Error(err)
			}
		}}, -1)
		want(t, address, &command{size: 10_000}, 2)
	})
}

func TestALostStoreCostsOnlyAWarning(t *testing.T) {
	address := filepath.Join(t.TempDir(), "ranges.db")
	lost := &command{size: 1, prepare: func(*Executor) {
		if err := os.Remove(address); err != nil {
			t.Skip("this system keeps an open file in place:", err)
		}
	}}
	if want(t, address, lost, 2); len(lost.warnings) != 1 || !strings.Contains(lost.warnings[0], "the work goes on") {
		t.Errorf("it warned %q", lost.warnings)
	}
}

// Format 1 is a CBOR array of a span's results.
func TestFormat1IsRead(t *testing.T) {
	address := filepath.Join(t.TempDir(), "ranges.db")
	want(t, address, &command{size: 2, prepare: func(e *Executor) {
		key, _ := keyOf(lab.Job{Kind: "text", Spec: 2, Batch: lab.Batch{Lo: 2, Hi: 31, Step: 3}})
		if err := e.store.SaveSpans(t.Context(), []store.Span{{Batch: key, Lo: 2, Hi: 8, Data: codec.Raw("\x82\x62CC\x62FF")}}); err != nil {
			t.Error(err)
		}
	}}, 8)
}
