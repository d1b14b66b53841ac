package boarding

import "context"

// Limits on what is solved: 64 MiB, and a few seconds.
const (
	mostParties = 1 << 22
	mostVisits  = 1 << 28
)

func (s Ship) canSolve(squad []int) bool {
	parties := countParties(gradesOf(squad))
	return parties <= mostParties && parties*float64(s.Decks*min(s.mostLosses(), len(squad))) <= mostVisits
}

// A solver holds the chance of every party that may be alive: 2²¹ of them, if all 21 marines differ.
// They are a grid, in which a party is a row's marines with a column's, so that only those need be listed.
type solver struct {
	rows, columns parties
	before, after []float64   // a deck's fight
	losses        [][]float64 // for each level of attack, the chance of so many deaths on this deck
}

func newSolver(squad []int) *solver {
	grades, split := gradesOf(squad), 0
	for split < len(grades) && countParties(grades[:split]) < countParties(grades[split:]) {
		split++
	}
	v := &solver{rows: partiesOf(grades[split:]), columns: partiesOf(grades[:split]), losses: make([][]float64, Attack(squad)+1)}
	cells := len(v.rows.list) * len(v.columns.list)
	v.before, v.after = make([]float64, cells), make([]float64, cells)
	v.before[cells-1] = 1
	return v
}

func (s Ship) solve(ctx context.Context, squad []int) (Outlook, error) {
	v, outlook := newSolver(squad), newOutlook(s.Decks, len(squad))
	for i, survivors := range outlook.Decks {
		// Who is in a hopeless party no longer matters, so one party of each such size stands for all.
		hopeless := s.hopeless(squad, i+1)
		for deaths := v.count(s, i+1, survivors, hopeless); deaths >= 0; deaths-- {
			if err := ctx.Err(); err != nil {
				return Outlook{}, err
			}
			if v.admit(deaths, hopeless+deaths+1); deaths > 0 {
				v.killOne()
			}
		}
		for size, chance := range survivors[:hopeless+1] {
			inRow := min(size, v.rows.largest())
			v.row(v.after, v.rows.from(inRow))[v.columns.from(size-inRow)] = chance
		}
		v.before, v.after = v.after, v.before
		clear(v.after)
	}
	return outlook, ctx.Err()
}

// count adds up how many survive a deck, whoever they are. It returns the most deaths that leave any hope, or −1.
func (v *solver) count(s Ship, deck int, survivors Survivors, hopeless int) (mostDeaths int) {
	levels := len(v.losses)
	bySizeAndAttack := make([]float64, len(survivors)*levels)
	for r, row := range v.rows.list {
		for c, chance := range v.row(v.before, r) {
			column := &v.columns.list[c]
			bySizeAndAttack[(row.size+column.size)*levels+row.attack+column.attack] += chance
		}
	}
	clear(v.losses)
	mostDeaths = -1
	for i, chance := range bySizeAndAttack {
		if chance == 0 {
			continue
		}
		size, attack := i/levels, i%levels
		if v.losses[attack] == nil {
			v.losses[attack] = s.losses(deck, attack)
		}
		for deaths, loss := range v.losses[attack] {
			if loss > 0 {
				survivors[max(size-deaths, 0)] += float64(chance * loss)
				mostDeaths = max(mostDeaths, min(deaths, size-hopeless-1))
			}
		}
	}
	return mostDeaths
}

// admit brings in the parties of at least some size that are to lose so many marines. As in Horner's rule,
// those with the most to lose come first, and each round of killOne then serves all that have come in.
func (v *solver) admit(deaths, size int) {
	for r, row := range v.rows.list {
		before, after := v.row(v.before, r), v.row(v.after, r)
		for c := v.columns.from(size - row.size); c < len(before); c++ {
			if before[c] != 0 {
				after[c] += float64(before[c] * v.losses[row.attack+v.columns.list[c].attack][deaths])
			}
		}
	}
}

// killOne takes a marine from every party. It can work in place, since a death leads to an earlier row or column.
func (v *solver) killOne() {
	buffer := make([]float64, len(v.columns.list))
	for r, row := range v.rows.list {
		after := v.row(v.after, r)
		first, end := 0, len(after) // only parties of a few sizes are in play, and those stand together
		for first < end && after[first] == 0 {
			first++
		}
		for first < end && after[end-1] == 0 {
			end--
		}
		shares := buffer[first:end] // a share is a party's chance, for each unit of its exposure
		for i := range shares {
			column := &v.columns.list[first+i]
			share := after[first+i] / (row.exposure + column.exposure)
			shares[i], after[first+i] = share, 0
			for _, d := range column.deaths {
				after[d.leaves] += float64(share * d.exposure)
			}
		}
		for _, d := range row.deaths {
			lower := v.row(v.after, d.leaves)[first:][:len(shares)]
			for i, share := range shares {
				lower[i] += float64(share * d.exposure)
			}
		}
	}
}

func (v *solver) row(grid []float64, r int) []float64 {
	return grid[r*len(v.columns.list) : (r+1)*len(v.columns.list)]
}
