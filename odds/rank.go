package odds

import (
	"cmp"
	"errors"
	"math/big"
	"slices"
)

// Dice are some like dice. A pool is a slice of them.
type Dice struct {
	Count int
	Die   Dist[int]
}

var errNoFaces = errors.New("a die has no faces")

func checkPool(pool []Dice, lowest, highest int) error {
	fewest := min(lowest, highest)
	for _, dice := range pool {
		if dice.Count > 0 && dice.Die.Len() == 0 {
			return errNoFaces
		}
		fewest = min(fewest, dice.Count)
	}
	if fewest < 0 {
		return errors.New("a number of dice is below 0")
	}
	return nil
}

func poolSize(pool []Dice) (size int) {
	for _, dice := range pool {
		size += dice.Count
	}
	return size
}

// Rank rolls a pool, drops so many of its lowest and highest dice, and folds the rest into a K, from K's zero value.
// The fold is told that count of the dice pool[group] show a face. It meets faces in rising or falling order,
// and the fewer values it gives, the quicker Rank is. Of equal faces, one from an earlier group ranks higher.
func Rank[K comparable](b *Budget, pool []Dice, lowest, highest int, fold func(kept K, group, face, count int) K) (Dist[K], error) {
	if err := checkPool(pool, lowest, highest); err != nil {
		return Dist[K]{}, err
	}
	var nothing K
	size := poolSize(pool)
	if lowest+highest >= size {
		return Sure(nothing), nil
	}
	r := ranking[K]{budget: b, pool: pool, fold: fold, from: highest, to: size - lowest}
	faces := facesOf(pool)
	if highest > lowest { // start at the end that is nearer to what is kept
		slices.Reverse(faces)
		r.from, r.to = lowest, size-highest
	}
	if err := r.start(); err != nil {
		return Dist[K]{}, err
	}
	// Hands only grow in number, so each face to come costs no less than the last of its group did.
	toCome, cost, ahead := make([]float64, len(pool)), make([]float64, len(pool)), 0.0
	for group, dice := range pool {
		toCome[group] = float64(dice.Die.Len())
	}
	for _, f := range faces {
		before, g := b.spent, f.group
		if err := b.foresee(ahead); err != nil {
			return Dist[K]{}, err
		}
		if err := r.deal(f); err != nil {
			return Dist[K]{}, err
		}
		ahead -= float64(toCome[g] * cost[g])
		toCome[g], cost[g] = toCome[g]-1, b.spent-before
		ahead += float64(toCome[g] * cost[g])
	}
	return r.done.Dist(), nil
}

type face struct {
	value, group int
	weight       *big.Int
}

// facesOf lists every face of every group, from the highest.
func facesOf(pool []Dice) (faces []face) {
	for group, dice := range pool {
		for value, weight := range dice.Die.All() {
			faces = append(faces, face{value, group, weight})
		}
	}
	slices.SortStableFunc(faces, func(a, b face) int { return cmp.Compare(b.value, a.value) })
	return faces
}

// A ranking deals out the faces in order, and asks of each how many dice show it.
// The dice that get the places from ≤ i < to are kept.
type ranking[K comparable] struct {
	budget   *Budget
	pool     []Dice
	fold     func(K, int, int, int) K
	from, to int

	undealt []*big.Int // the weight of each group's faces that are still to come
	hands   Tally[hand[K]]
	done    Tally[K]
	size    int // of a weight, in words
}

// A hand is a partly dealt pool.
type hand[K comparable] struct {
	left   int // how many dice of each group have no face yet, as the digits of one number
	placed int
	kept   K
}

func (r *ranking[K]) start() error {
	hands := 1
	for _, dice := range r.pool {
		r.undealt = append(r.undealt, new(big.Int).Set(dice.Die.total))
		r.size += powerWords(dice.Die.total, dice.Count)
		if hands *= dice.Count + 1; hands > 1<<50 {
			return r.budget.fit(hands, r.size)
		}
	}
	r.hands.Add(hand[K]{left: hands - 1}, one)
	return nil
}

func (r *ranking[K]) deal(f face) error {
	r.undealt[f.group].Sub(r.undealt[f.group], f.weight)
	digit := 1
	for _, dice := range r.pool[:f.group] {
		digit *= dice.Count + 1
	}
	showings := map[int][]*big.Int{} // by hand.left
	var product big.Int
	hands, perWay := r.hands.Dist(), 2*lookupSteps
	if hands.Len() > cachedOutcomes {
		perWay = 2 * outcomeSteps
	}
	for h, weight := range hands.All() {
		if showings[h.left] == nil {
			if err := r.budget.spend(r.pool[f.group].Count+1, outcomeSteps*len(r.pool)+productSteps(r.size, r.size)); err != nil {
				return err
			}
			showings[h.left] = r.showings(f, h, digit)
		}
		ways := showings[h.left]
		for count := range ways {
			next := hand[K]{h.left - count*digit, h.placed + count, h.kept}
			if kept := min(next.placed, r.to) - max(h.placed, r.from); kept > 0 {
				next.kept = r.fold(h.kept, f.group, f.value, kept)
			}
			product.Mul(weight, ways[count])
			if next.placed < r.to {
				r.hands.Add(next, &product)
			} else {
				r.done.Add(next.kept, &product)
			}
		}
		if err := r.budget.spend(len(ways), perWay+productSteps(words(weight), words(ways[len(ways)/2]))); err != nil {
			return err
		}
		if err := r.budget.fit(len(r.hands.outcomes)+len(r.done.outcomes), r.size); err != nil {
			return err
		}
	}
	return nil
}

// showings returns the weight with which 0, 1, 2… of a hand's dice show the face. Its last entry may
// stand for every count that fills the kept places, with the dice left over showing any face still to come.
func (r *ranking[K]) showings(f face, h hand[K], digit int) []*big.Int {
	left := h.left / digit % (r.pool[f.group].Count + 1)
	filling := r.to - h.placed
	var ways []*big.Int
	full, choices := new(big.Int), big.NewInt(1)
	for count := 0; count <= left; count++ {
		if count < filling {
			ways = append(ways, new(big.Int).Set(choices))
		} else { // by Horner's rule
			full.Mul(full, r.undealt[f.group]).Add(full, choices)
		}
		choices.Mul(choices, f.weight).Mul(choices, big.NewInt(int64(left-count))).Quo(choices, big.NewInt(int64(count+1)))
	}
	if left < filling {
		return ways
	}
	digits := h.left
	for group, dice := range r.pool {
		if group != f.group {
			full.Mul(full, power(r.undealt[group], digits%(dice.Count+1)))
		}
		digits /= dice.Count + 1
	}
	return append(ways, full)
}
