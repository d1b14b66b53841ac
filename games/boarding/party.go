package boarding

import (
	"cmp"
	"slices"
)

// A party is some living marines. Those of equal skill are alike, so a party is known by how many of each skill it has.
type party struct {
	size, attack int
	exposure     float64
	deaths       []death
}

type death struct {
	leaves   int     // the place of the party that is left
	exposure float64 // of all its marines who have that skill
}

// A grade is the marines of one skill.
type grade struct{ skill, count int }

func gradesOf(squad []int) (grades []grade) {
	for _, skill := range bestFirst(squad) {
		if len(grades) == 0 || grades[len(grades)-1].skill != skill {
			grades = append(grades, grade{skill: skill})
		}
		grades[len(grades)-1].count++
	}
	return grades
}

// countParties is a float, since it may be vast.
func countParties(grades []grade) float64 {
	parties := 1.0
	for _, g := range grades {
		parties *= float64(g.count + 1)
	}
	return parties
}

// parties are all those that some grades can make up, from the smallest.
type parties struct {
	list   []party
	starts []int // the place of the first of each size, and then the list's length
}

func partiesOf(grades []grade) parties {
	// At first a party's counts are the digits of its place, so a death lowers that by the digit's stride.
	byDigits := []party{{}}
	for _, g := range grades {
		stride := len(byDigits)
		for place := stride; place < stride*(g.count+1); place++ {
			count, rest := place/stride, byDigits[place%stride]
			joined := death{place - stride, float64(count * exposure(g.skill))}
			p := party{rest.size + count, rest.attack + count*g.skill, rest.exposure + joined.exposure, []death{joined}}
			for _, d := range rest.deaths {
				p.deaths = append(p.deaths, death{d.leaves + count*stride, d.exposure})
			}
			byDigits = append(byDigits, p)
		}
	}
	return bySize(byDigits)
}

func bySize(all []party) (sorted parties) {
	order, places := make([]int, len(all)), make([]int, len(all))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(all[i].size, all[j].size) })
	for place, i := range order {
		if places[i] = place; all[i].size == len(sorted.starts) {
			sorted.starts = append(sorted.starts, place)
		}
		for d, death := range all[i].deaths {
			all[i].deaths[d].leaves = places[death.leaves] // which is smaller, and so has its place by now
		}
		sorted.list = append(sorted.list, all[i])
	}
	sorted.starts = append(sorted.starts, len(all))
	return sorted
}

// from returns the place of the first party that has at least so many marines.
func (p parties) from(size int) int { return p.starts[min(max(size, 0), len(p.starts)-1)] }

func (p parties) largest() int { return len(p.starts) - 2 }
