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

// A permutation is a Candidate whose cost is each item's distance from its sorted position.
// A change swaps two items.
type permutation struct {
	items []int
	a, b  int
}

func (q *permutation) cost() (cost float64) {
	for position, item := range q.items {
		cost += math.Abs(float64(position - item))
	}
	return cost
}

func (q *permutation) Change(random *rand.Rand) float64 {
	before := q.cost()
	q.a, q.b = random.IntN(len(q.items)), random.IntN(len(q.items))
	q.swap()
	return q.cost() - before
}

func (q *permutation) Undo()      { q.swap() }
func (q *permutation) swap()      { q.items[q.a], q.items[q.b] = q.items[q.b], q.items[q.a] }
func (q *permutation) Keep() bool { return slices.IsSorted(q.items) }

func ExampleAnnealing() {
	q := &permutation{items: []int{4, 7, 1, 0, 6, 2, 5, 3}}
	err := Annealing{Steps: 10_000, Hot: 2, Cold: 0.1}.Run(context.Background(), Seed(1).Rand(), q)
	fmt.Println(q.items, err)
	// Output: [0 1 2 3 4 5 6 7] <nil>
}

// A constantRise is a Candidate whose cost rises by the same amount at every change.
// It records which changes were kept.
type constantRise struct {
	rise float64
	kept []bool
}

func (s *constantRise) Change(*rand.Rand) float64 { return s.rise }
func (s *constantRise) Undo()                     { s.kept = append(s.kept, false) }
func (s *constantRise) Keep() bool {
	s.kept = append(s.kept, true)
	return false
}

func shareKept(kept []bool) float64 {
	count := 0
	for _, wasKept := range kept {
		if wasKept {
			count++
		}
	}
	return float64(count) / float64(len(kept))
}

func TestAcceptanceChanceHalvesWithEachTemperatureOfRise(t *testing.T) {
	for rise, want := range map[float64]float64{-1: 1, 0: 1, 1: 0.75, 2: 0.5, 4: 0.25, 8: 0.0625, 100: 0} {
		s := &constantRise{rise: rise}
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
	s := &constantRise{rise: 4}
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
	endless := Annealing{Steps: math.MaxInt, Hot: 1, Cold: 1}
	if err := endless.Run(ctx, Seed(1).Rand(), &constantRise{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
