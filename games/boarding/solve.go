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
	rows, columns []party
	before, after []float64   // a deck's fight
	losses        [][]float64 // the chance of so many deaths on this deck, for each level of attack
}

func (s Ship) solve(ctx context.Context, squad []int) (Outlook, error) {
	grades := gradesOf(squad)
	split := 0
	for split < len(grades) && countParties(grades[:split]) < countParties(grades[split:]) {
		split++
	}
	v := solver{rows: partiesOf(grades[split:]), columns: partiesOf(grades[:split])}
	v.before, v.after = make([]float64, len(v.rows)*len(v.columns)), make([]float64, len(v.rows)*len(v.columns))
	v.before[len(v.before)-1] = 1

	outlook, wipedOut := newOutlook(s.Decks, len(squad)), 0.0
	for i, survivors := range outlook.Decks {
		v.losses = make([][]float64, Attack(squad)+1)
		survivors[0] = wipedOut
		mostDeaths := v.count(s, i+1, survivors)
		if wipedOut = survivors[0]; i+1 == s.Decks {
			break
		}
		for deaths := mostDeaths; deaths >= 0; deaths-- {
			if err := ctx.Err(); err != nil {
				return Outlook{}, err
			}
			v.admit(deaths)
			if deaths > 0 {
				v.killOne()
			}
		}
		v.before, v.after = v.after, v.before
		clear(v.after)
	}
	return outlook, ctx.Err()
}

// count adds up how many survive a deck, whoever they are. It returns the most deaths that leave anyone alive.
func (v *solver) count(s Ship, deck int, survivors Survivors) (mostDeaths int) {
	for r, row := range v.rows {
		for c, chance := range v.row(v.before, r) {
			if chance == 0 {
				continue
			}
			size, attack := row.size+v.columns[c].size, row.attack+v.columns[c].attack
			if v.losses[attack] == nil {
				v.losses[attack] = s.losses(deck, attack)
			}
			for deaths, loss := range v.losses[attack] {
				if loss > 0 {
					survivors[max(size-deaths, 0)] += float64(chance * loss)
					mostDeaths = max(mostDeaths, min(deaths, size-1))
				}
			}
		}
	}
	return mostDeaths
}

// admit brings in the parties that are to lose so many marines. As in Horner's rule, those with the most
// to lose come first, and each round of killOne then serves all that have come in.
func (v *solver) admit(deaths int) {
	for r, row := range v.rows {
		after := v.row(v.after, r)
		for c, chance := range v.row(v.before, r) {
			if column := &v.columns[c]; chance != 0 && row.size+column.size > deaths {
				after[c] += float64(chance * v.losses[row.attack+column.attack][deaths])
			}
		}
	}
}

// killOne takes one marine from every party. It can work in place, since a death leads to a lower number.
func (v *solver) killOne() {
	shares := make([]float64, len(v.columns)) // a party's chance, for each unit of its exposure
	for r, row := range v.rows {
		after, anyone := v.row(v.after, r), false
		clear(shares)
		for c, chance := range after {
			if chance == 0 {
				continue
			}
			column := &v.columns[c]
			share := chance / (row.exposure + column.exposure)
			shares[c], after[c], anyone = share, 0, true
			for _, d := range column.deaths {
				after[c-d.stride] += float64(share * d.exposure)
			}
		}
		if !anyone {
			continue
		}
		for _, d := range row.deaths {
			lower := v.row(v.after, r-d.stride)[:len(shares)]
			for c, share := range shares {
				lower[c] += float64(share * d.exposure)
			}
		}
	}
}

func (v *solver) row(grid []float64, r int) []float64 {
	return grid[r*len(v.columns) : (r+1)*len(v.columns)]
}
