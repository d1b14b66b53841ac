package boarding

import "context"

// Limits on the exact solver, which keep it to 64 MiB and a few seconds.
const (
	maxSubsquads = 1 << 22
	maxWork      = 1 << 28 // subsquads × passes over them
)

func (s Ship) canSolve(squad []int) bool {
	subsquads := countSubsquads(groupBySkill(squad))
	passes := s.Decks * min(s.maxLosses(), len(squad))
	return subsquads <= maxSubsquads && subsquads*float64(passes) <= maxWork
}

// A solver holds the probability of every subsquad. There are 2²¹ if all 21 marines differ in skill.
//
// Describing each one would take too much memory. So the squad is split into two halves, and the probabilities
// form a matrix: each cell is the union of a subsquad of one half (its row) and one of the other (its column).
type solver struct {
	rows, columns subsquadTable
	before, after []float64   // the matrix before and after the current deck's fight, in row-major order
	lossChances   [][]float64 // caches Ship.lossChances for the current deck, by attack
}

func newSolver(squad []int) *solver {
	groups := groupBySkill(squad)
	split := 0
	for split < len(groups) && countSubsquads(groups[:split]) < countSubsquads(groups[split:]) {
		split++
	}
	v := &solver{
		rows:        newSubsquadTable(groups[split:]),
		columns:     newSubsquadTable(groups[:split]),
		lossChances: make([][]float64, Attack(squad)+1),
	}
	cells := len(v.rows.list) * len(v.columns.list)
	v.before = make([]float64, cells)
	v.after = make([]float64, cells)
	v.before[cells-1] = 1 // the last cell is the whole squad
	return v
}

// solve propagates the probabilities through each deck.
//
// Let K be the linear map that kills one marine, and p[d] the probabilities of the subsquads that lose d marines.
// The result of a fight is Σ Kᵈ·p[d]. Horner's rule evaluates this as p[0] + K(p[1] + K(p[2] + …)),
// which applies K only once for each possible death.
func (s Ship) solve(ctx context.Context, squad []int) (Outlook, error) {
	v := newSolver(squad)
	outlook := newOutlook(s.Decks, len(squad))
	for i, survivors := range outlook.Decks {
		deck := i + 1
		outmatched := s.maxOutmatchedSize(squad, deck)
		maxDeaths := v.countSurvivors(s, deck, survivors, outmatched)
		for deaths := maxDeaths; deaths >= 0; deaths-- {
			if err := ctx.Err(); err != nil {
				return Outlook{}, err
			}
			v.addSubsquadsLosing(deaths, outmatched+deaths+1)
			if deaths > 0 {
				v.killOne()
			}
		}
		// Only the size of an outmatched subsquad affects its future, so one of each size represents them all.
		for size, chance := range survivors[:outmatched+1] {
			rowSize := min(size, v.rows.maxSize())
			row := v.row(v.after, v.rows.firstOfSize(rowSize))
			row[v.columns.firstOfSize(size-rowSize)] = chance
		}
		v.before, v.after = v.after, v.before
		clear(v.after)
	}
	return outlook, ctx.Err()
}

// maxOutmatchedSize returns the largest size at which even the squad's best marines are certain to suffer
// the maximum losses, 3c, on every later deck. After the last deck that is true of every size.
func (s Ship) maxOutmatchedSize(squad []int, deck int) int {
	if deck == s.Decks {
		return len(squad)
	}
	lowestDefence := rangeOf(s.Defence(s.Decks)).low // no deck is weaker than the last
	best := sortedBestFirst(squad)
	for size := range len(squad) {
		highestAttack := rangeOf(Attack(best[:size+1])).high
		if lowestDefence-highestAttack <= bandThresholds[1] {
			return size
		}
	}
	return len(squad)
}

// countSurvivors fills in the distribution of the number of survivors of a deck, and fills v.lossChances.
// It returns the most deaths that can leave a subsquad larger than the outmatched size, or −1 if none is left.
func (v *solver) countSurvivors(s Ship, deck int, survivors Survivors, outmatched int) (maxDeaths int) {
	numAttacks := len(v.lossChances)
	bySizeAndAttack := make([]float64, len(survivors)*numAttacks)
	for r, row := range v.rows.list {
		for c, chance := range v.row(v.before, r) {
			column := &v.columns.list[c]
			bySizeAndAttack[(row.size+column.size)*numAttacks+row.attack+column.attack] += chance
		}
	}
	clear(v.lossChances)
	maxDeaths = -1
	for i, chance := range bySizeAndAttack {
		if chance == 0 {
			continue
		}
		size, attack := i/numAttacks, i%numAttacks
		if v.lossChances[attack] == nil {
			v.lossChances[attack] = s.lossChances(deck, attack)
		}
		for deaths, lossChance := range v.lossChances[attack] {
			if lossChance > 0 {
				survivors[max(size-deaths, 0)] += float64(chance * lossChance)
				maxDeaths = max(maxDeaths, min(deaths, size-outmatched-1))
			}
		}
	}
	return maxDeaths
}

// addSubsquadsLosing adds to v.after the probability that each subsquad of at least minSize marines
// starts the fight and suffers that many deaths. It is the term p[deaths] in the comment on solve.
func (v *solver) addSubsquadsLosing(deaths, minSize int) {
	for r, row := range v.rows.list {
		before := v.row(v.before, r)
		after := v.row(v.after, r)
		for c := v.columns.firstOfSize(minSize - row.size); c < len(before); c++ {
			if before[c] != 0 {
				after[c] += float64(before[c] * v.lossChances[row.attack+v.columns.list[c].attack][deaths])
			}
		}
	}
}

// killOne removes one random marine from every subsquad in v.after.
// It can work in place, because a death always leads to an earlier row or column.
func (v *solver) killOne() {
	buffer := make([]float64, len(v.columns.list))
	for r, row := range v.rows.list {
		after := v.row(v.after, r)
		// Only a few sizes have any probability, and the columns are sorted by size, so trim the zeros.
		first, end := 0, len(after)
		for first < end && after[first] == 0 {
			first++
		}
		for first < end && after[end-1] == 0 {
			end--
		}
		perWeight := buffer[first:end] // each cell's probability divided by its total death weight
		for i := range perWeight {
			column := &v.columns.list[first+i]
			p := after[first+i] / (row.deathWeight + column.deathWeight)
			perWeight[i] = p
			after[first+i] = 0
			for _, t := range column.transitions {
				after[t.to] += float64(p * t.weight)
			}
		}
		for _, t := range row.transitions {
			target := v.row(v.after, t.to)[first:][:len(perWeight)]
			for i, p := range perWeight {
				target[i] += float64(p * t.weight)
			}
		}
	}
}

func (v *solver) row(matrix []float64, r int) []float64 {
	return matrix[r*len(v.columns.list) : (r+1)*len(v.columns.list)]
}
