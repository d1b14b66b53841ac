package catan

import (
	"context"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/ludoprobe/ludoprobe/lab"
)

// A candidate is the board that simulated annealing works on. It implements lab.Candidate.
// A move swaps pieces between two hexes, and updates the scores that the goal uses incrementally.
type candidate struct {
	*scorer
	form    *varianceForm
	checker *ruleChecker // nil if there are no rules
	goal    goal
	locked  []pieceMask // by hex
	movable []int       // the hexes with at least one unlocked piece

	tiles    []Tile
	harbours []Resource

	// Change writes only to tiles and the "next" fields, so Undo has just two tiles to restore.
	current, next      evaluation
	counts, nextCounts balanceCounts
	totals, nextTotals []float64
	gramValues         []float64   // see varianceForm.momentsAfter
	change             valueChange // of the pending move
	oldA, oldB         Tile        // the two tiles before the pending move

	penalty, minPenalty float64 // the cost of one rule violation
	best                solution
}

type evaluation struct {
	moments    moments
	scores     Scores
	violations int
	cost       float64 // excludes the penalty for violations
}

// A solution is a board and its cost. Tiles is nil if no board has been found.
type solution struct {
	Tiles []Tile
	Cost  float64
}

func (s solution) isBetterThan(other solution) bool {
	return s.Tiles != nil && (other.Tiles == nil || s.Cost < other.Cost-epsilon)
}

// meetsGoal reports whether the cost is zero, so that the search can stop.
func (s solution) meetsGoal() bool { return s.Tiles != nil && s.Cost <= epsilon }

func newCandidate(s *scorer, rules []rule, locks *lockSet, g goal, harbours []Resource) *candidate {
	c := &candidate{
		scorer:     s,
		form:       newVarianceForm(s),
		goal:       g,
		locked:     locks.masks,
		movable:    locks.hexesWith(noPieces, resourcePiece, numberPiece),
		harbours:   harbours,
		nextTotals: make([]float64, len(s.totals)),
		gramValues: make([]float64, s.numHexes()),
		minPenalty: 1,
	}
	if len(rules) > 0 {
		c.checker = newRuleChecker(s.Map, rules...)
	}
	return c
}

// anneal runs simulated annealing once, and returns the best board that it visited that satisfies the rules.
func (c *candidate) anneal(ctx context.Context, start []Tile, schedule lab.Annealing, seed lab.Seed) (solution, error) {
	c.reset(start)
	if len(c.movable) < 2 || c.best.meetsGoal() {
		return c.best, nil
	}
	err := schedule.Run(ctx, seed.Rand(), c)
	return c.best, err
}

// reset starts again from the given tiles, and scores them from scratch.
func (c *candidate) reset(tiles []Tile) {
	c.tiles = slices.Clone(tiles)
	c.best = solution{}
	c.penalty = c.minPenalty

	scores := c.score(tiles, c.harbours) // also fills c.values and c.scorer.totals
	c.current = evaluation{moments: c.form.moments(c.values), scores: scores, cost: c.goal.cost(&scores)}
	c.counts = c.countBalance(tiles)
	c.totals = slices.Clone(c.scorer.totals)
	for h := range c.gramValues {
		c.gramValues[h] = dot(c.form.gram[h], c.values)
	}
	if c.checker != nil {
		c.current.violations = c.checker.violations(tiles)
	}
	c.updateBest()
}

// pickSwap derives a move from one random word: two different hexes, and which of their pieces to swap.
// The mask is noPieces if the locks forbid the move.
func (c *candidate) pickSwap(word uint64) (a, b int, mask pieceMask) {
	n := uint64(len(c.movable))
	first, word := bits.Mul64(word, n)
	second, word := bits.Mul64(word, n-1)
	choice, _ := bits.Mul64(word, uint64(bothPieces))
	a = c.movable[first]
	b = c.movable[second+uint64(boolToInt(second >= first))] // skip over the first
	unlocked := bothPieces &^ (c.locked[a] | c.locked[b])
	if c.tiles[a].Resource != Desert && c.tiles[b].Resource != Desert {
		return a, b, pieceMask(choice+1) & unlocked
	}
	// A desert has no number, so it can only be swapped with a whole tile.
	return a, b, bothPieces * pieceMask(boolToInt(unlocked == bothPieces))
}

// Change makes a random move, and returns the increase in cost, including the penalty for violations.
func (c *candidate) Change(random *rand.Rand) (increase float64) {
	a, b, mask := c.pickSwap(random.Uint64())
	c.oldA, c.oldB = c.tiles[a], c.tiles[b]
	newA := c.oldA.with(mask, c.oldB)
	newB := c.oldB.with(mask, c.oldA)
	c.change = valueChange{
		a:      a,
		b:      b,
		deltaA: c.tileValue(newA) - c.tileValue(c.oldA),
		deltaB: c.tileValue(newB) - c.tileValue(c.oldB),
	}
	c.next.violations = c.current.violations
	if c.goal.Counts[Balance] {
		c.nextCounts = c.counts
	}
	c.setTile(a, newA)
	c.setTile(b, newB)
	c.scoreNext()
	c.adjustPenalty()
	return c.next.cost - c.current.cost + float64(c.penalty*float64(c.next.violations-c.current.violations))
}

// setTile replaces the tile on hex h, and updates nextCounts and next.violations.
func (c *candidate) setTile(h int, tile Tile) {
	if c.goal.Counts[Balance] {
		hex := &c.grid.Hexes[h]
		c.nextCounts.add(hex, hex.Neighbours[:], c.tiles[h], c.tiles, -1)
		c.nextCounts.add(hex, hex.Neighbours[:], tile, c.tiles, 1)
	}
	if c.checker == nil {
		c.tiles[h] = tile
		return
	}
	c.next.violations -= c.checker.violationsAt(h, c.tiles)
	c.tiles[h] = tile
	c.next.violations += c.checker.violationsAt(h, c.tiles)
}

// scoreNext computes the scores and the cost after the pending move.
func (c *candidate) scoreNext() {
	if c.goal.Counts[Variance] {
		c.next.moments = c.form.momentsAfter(c.current.moments, c.gramValues, c.change)
		c.next.scores[Variance] = c.form.variance(c.next.moments)
	}
	if c.goal.Counts[Balance] {
		c.next.scores[Balance] = c.balance(c.balanceParts(&c.nextCounts, c.tiles, c.harbours))
	}
	if c.goal.Counts[DraftGap] {
		copy(c.nextTotals, c.totals)
		c.form.updateTotals(c.nextTotals, c.change)
		c.next.scores[DraftGap] = c.draft.gap(c.nextTotals)
	}
	c.next.cost = c.goal.cost(&c.next.scores)
}

// adjustPenalty lets the search pass through boards that break rules without staying there. The penalty
// falls nine times as fast as it rises, so it settles where one step in ten is on a board with no violations.
func (c *candidate) adjustPenalty() {
	const rate = 1e-4
	const maxPenalty = 1e6
	if c.current.violations == 0 {
		c.penalty = max(c.penalty*(1-9*rate), c.minPenalty)
	} else if c.best.Tiles != nil {
		c.penalty = min(c.penalty*(1+rate), maxPenalty)
	}
}

// Undo rejects the pending move.
func (c *candidate) Undo() {
	c.tiles[c.change.a], c.tiles[c.change.b] = c.oldA, c.oldB
}

// Keep accepts the pending move, and reports whether the goal has been met.
func (c *candidate) Keep() (done bool) {
	if c.tiles[c.change.a] == c.oldA {
		return false // the move changed nothing
	}
	if c.goal.Counts[Variance] {
		c.form.updateGramValues(c.gramValues, c.change)
	}
	c.current = c.next
	c.counts = c.nextCounts
	c.totals, c.nextTotals = c.nextTotals, c.totals
	c.updateBest()
	return c.best.meetsGoal()
}

func (c *candidate) updateBest() {
	current := solution{Tiles: c.tiles, Cost: c.current.cost}
	if c.current.violations == 0 && current.isBetterThan(c.best) {
		c.best.Tiles = append(c.best.Tiles[:0], c.tiles...)
		c.best.Cost = current.Cost
	}
}
