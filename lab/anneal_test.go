package lab

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// A queue costs how far its people are from their places. A change swaps two of them.
type queue struct {
	people []int
	a, b   int
}

func (q *queue) cost() (cost float64) {
	for place, person := range q.people {
		cost += math.Abs(float64(place - person))
	}
	return cost
}

func (q *queue) Change(random *rand.Rand) float64 {
	before := q.cost()
	q.a, q.b = random.IntN(len(q.people)), random.IntN(len(q.people))
	q.Undo()
	return q.cost() - before
}

func (q *queue) Undo()      { q.people[q.a], q.people[q.b] = q.people[q.b], q.people[q.a] }
func (q *queue) Keep() bool { return slices.IsSorted(q.people) }

func ExampleAnnealing() {
	q := &queue{people: []int{4, 7, 1, 0, 6, 2, 5, 3}}
	err := Annealing{Steps: 10_000, Hot: 2, Cold: 0.1}.Run(context.Background(), Seed(1).Rand(), q)
	fmt.Println(q.people, err)
	// Output: [0 1 2 3 4 5 6 7] <nil>
}

// A slope always rises alike, and notes which changes were kept.
type slope struct {
	rise float64
	kept []bool
}

func (s *slope) Change(*rand.Rand) float64 { return s.rise }
func (s *slope) Undo()                     { s.kept = append(s.kept, false) }
func (s *slope) Keep() bool                { s.kept = append(s.kept, true); return false }

func shareKept(kept []bool) float64 {
	return float64(len(slices.DeleteFunc(slices.Clone(kept), func(k bool) bool { return !k }))) / float64(len(kept))
}

func TestEachTemperatureOfRiseHalvesTheChance(t *testing.T) {
	for rise, want := range map[float64]float64{-1: 1, 0: 1, 1: 0.75, 2: 0.5, 4: 0.25, 8: 0.0625, 100: 0} {
		s := &slope{rise: rise}
		if err := (Annealing{Steps: 100_001, Hot: 2, Cold: 2}).Run(t.Context(), Seed(1).Rand(), s); err != nil {
			t.Fatal(err)
		}
		if got := shareKept(s.kept); len(s.kept) != 100_001 || math.Abs(got-want) > 0.006 {
			t.Errorf("a rise of %v was kept in %v of %d steps, want %v", rise, got, len(s.kept), want)
		}
	}
}

func TestAnnealingCoolsGeometrically(t *testing.T) {
	const steps, window = 1 << 20, 1 << 14
	s := &slope{rise: 4}
	if err := (Annealing{Steps: steps, Hot: 4, Cold: 1}).Run(t.Context(), Seed(2).Rand(), s); err != nil {
		t.Fatal(err)
	}
	for from, want := range map[int]float64{0: 0.5, (steps - window) / 2: 0.25, steps - window: 0.0625} {
		if got := shareKept(s.kept[from : from+window]); math.Abs(got-want) > 0.015 {
			t.Errorf("from step %d, %v were kept, want %v", from, got, want)
		}
	}
}

func TestAnnealingStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := (Annealing{Steps: math.MaxInt, Hot: 1, Cold: 1}).Run(ctx, Seed(1).Rand(), &slope{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
