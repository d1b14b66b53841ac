package odds

import (
	"context"
	"errors"
	"testing"
)

func TestBudgetsStopLongWork(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	mixedPool := []Dice{{500, Die(100)}, {500, Die(99)}}
	for name, work := range map[string]func(*Budget) error{
		"sum":     func(b *Budget) error { _, err := Sum(b, 1000, Die(1000)); return err },
		"highest": func(b *Budget) error { _, err := Keep(b, []Dice{{1000, Die(100)}}, 500, 0); return err },
		"middle":  func(b *Budget) error { _, err := Keep(b, []Dice{{1000, Die(100)}}, 5, 5); return err },
		"ranked":  func(b *Budget) error { _, err := Keep(b, mixedPool, 5, 5); return err },
		"chain":   func(b *Budget) error { _, err := Solve(b, Sure(1), gamblersRuin(-1)); return err },
	} {
		for _, b := range []*Budget{NewBudget(t.Context(), 1e6, 1<<40), NewBudget(t.Context(), 1e18, 1<<16)} {
			if err := work(b); !errors.Is(err, ErrTooLarge) {
				t.Errorf("%s gave %v", name, err)
			}
		}
		if err := work(NewBudget(cancelled, 1e18, 1<<40)); !errors.Is(err, context.Canceled) {
			t.Errorf("%s gave %v when cancelled", name, err)
		}
	}
}
