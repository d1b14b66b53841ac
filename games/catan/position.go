package catan

import (
	"math/bits"
	"math/rand/v2"
	"slices"
)

// A position is a board under search, as a lab.Candidate. A change swaps pieces between two hexes,
// and the scores that the goal needs are updated by the difference that this makes.
type position struct {
	*scorer
	influence *influence
	referee   *referee // nil if there are no rules
	goal      goal
	held      []pieces
	movable   []int

	tiles    []Tile
	harbours []Resource

	// A change works out the next state beside the present one, so there is little to undo.
	now, next          state
	counts, nextCounts tally
	totals, nextTotals []float64
	pull               []float64
	shift              shift
	wasA, wasB         Tile

	penalty, leastPenalty float64 // the cost of a breach
	best                  find
}

type state struct {
	moments  moments
	scores   Scores
	breaches int
	cost     float64 // without the breaches
}

// A find is a board that keeps the rules. It has no tiles if there was none.
type find struct {
	Tiles []Tile
	Cost  float64
}

func newPosition(s *scorer, rules []rule, l *locks, g goal, harbours []Resource) *position {
	p := &position{
		scorer: s, influence: newInfluence(s), goal: g, leastPenalty: 1, harbours: harbours,
		held: l.held, movable: l.holding(0, theResource, theNumber),
		pull: make([]float64, s.hexes()), nextTotals: make([]float64, len(s.totals)),
	}
	if len(rules) > 0 {
		p.referee = newReferee(s.Map, rules...)
	}
	return p
}

// start lays a board out, and scores it afresh.
func (p *position) start(tiles []Tile) {
	p.tiles, p.best, p.penalty = slices.Clone(tiles), find{}, p.leastPenalty
	p.now = state{scores: p.score(tiles, p.harbours), moments: p.influence.moments(p.values)}
	p.now.cost, p.counts, p.totals = p.goal.cost(&p.now.scores), p.tally(tiles), slices.Clone(p.scorer.totals)
	for h := range p.pull {
		p.pull[h] = dot(p.influence.overlap[h], p.values)
	}
	if p.referee != nil {
		p.now.breaches = p.referee.breaches(tiles)
	}
	p.remember()
}

// pick draws two hexes, and which of their pieces to swap. A desert moves only as a whole tile.
func (p *position) pick(word uint64) (a, b int, which pieces) {
	n := uint64(len(p.movable))
	first, word := bits.Mul64(word, n)
	second, word := bits.Mul64(word, n-1)
	swap, _ := bits.Mul64(word, uint64(wholeTile))
	a, b = p.movable[first], p.movable[second+uint64(oneIf(second >= first))]
	free := wholeTile &^ (p.held[a] | p.held[b])
	if p.tiles[a].Resource != Desert && p.tiles[b].Resource != Desert {
		return a, b, pieces(swap+1) & free
	}
	return a, b, wholeTile * pieces(oneIf(free == wholeTile))
}

func (p *position) Change(random *rand.Rand) (rise float64) {
	a, b, which := p.pick(random.Uint64())
	p.wasA, p.wasB = p.tiles[a], p.tiles[b]
	toA, toB := p.wasA.with(which, p.wasB), p.wasB.with(which, p.wasA)
	p.shift = shift{a, b, p.value(toA) - p.value(p.wasA), p.value(toB) - p.value(p.wasB)}
	p.next.breaches = p.now.breaches
	if p.goal.Counts[Balance] {
		p.nextCounts = p.counts
	}
	p.lay(a, toA)
	p.lay(b, toB)
	p.rescore()
	p.adjustPenalty()
	return p.next.cost - p.now.cost + float64(p.penalty*float64(p.next.breaches-p.now.breaches))
}

func (p *position) lay(h int, tile Tile) {
	if p.goal.Counts[Balance] {
		hex := &p.grid.Hexes[h]
		p.nextCounts.count(hex, hex.Neighbours[:], p.tiles[h], p.tiles, -1)
		p.nextCounts.count(hex, hex.Neighbours[:], tile, p.tiles, 1)
	}
	if p.referee == nil {
		p.tiles[h] = tile
		return
	}
	p.next.breaches -= p.referee.breachesAt(h, p.tiles)
	p.tiles[h] = tile
	p.next.breaches += p.referee.breachesAt(h, p.tiles)
}

func (p *position) rescore() {
	if p.goal.Counts[Variance] {
		p.next.moments = p.influence.shifted(p.now.moments, p.pull, p.shift)
		p.next.scores[Variance] = p.influence.variance(p.next.moments)
	}
	if p.goal.Counts[Balance] {
		p.next.scores[Balance] = p.balance(p.balanceParts(&p.nextCounts, p.tiles, p.harbours))
	}
	if p.goal.Counts[DraftGap] {
		copy(p.nextTotals, p.totals)
		p.influence.shiftTotals(p.nextTotals, p.shift)
		p.next.scores[DraftGap] = p.draft.gap(p.nextTotals)
	}
	p.next.cost = p.goal.cost(&p.next.scores)
}

// adjustPenalty lets a search pass through boards that break rules, but not stay there:
// the penalty settles where one step in ten is on a lawful board.
func (p *position) adjustPenalty() {
	const creep, mostPenalty = 1e-4, 1e6
	if p.now.breaches == 0 {
		p.penalty = max(p.penalty*(1-9*creep), p.leastPenalty)
	} else if p.best.Tiles != nil {
		p.penalty = min(p.penalty*(1+creep), mostPenalty)
	}
}

func (p *position) Undo() { p.tiles[p.shift.a], p.tiles[p.shift.b] = p.wasA, p.wasB }

func (p *position) Keep() (done bool) {
	if p.tiles[p.shift.a] == p.wasA {
		return false // the two pieces were alike
	}
	if p.goal.Counts[Variance] {
		p.influence.shiftPull(p.pull, p.shift)
	}
	p.now, p.counts = p.next, p.nextCounts
	p.totals, p.nextTotals = p.nextTotals, p.totals
	p.remember()
	return p.best.perfect()
}

func (p *position) remember() {
	if here := (find{p.tiles, p.now.cost}); p.now.breaches == 0 && here.beats(p.best) {
		p.best = find{append(p.best.Tiles[:0], p.tiles...), here.Cost}
	}
}

func (f find) beats(other find) bool {
	return f.Tiles != nil && (other.Tiles == nil || f.Cost < other.Cost-tie)
}

func (f find) perfect() bool { return f.Tiles != nil && f.Cost <= tie }
