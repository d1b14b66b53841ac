package boarding

import (
	"cmp"
	"slices"
)

// A skillGroup is the marines of a squad who have the same skill.
type skillGroup struct{ skill, count int }

func groupBySkill(squad []int) (groups []skillGroup) {
	for _, skill := range sortedBestFirst(squad) {
		if len(groups) == 0 || groups[len(groups)-1].skill != skill {
			groups = append(groups, skillGroup{skill: skill})
		}
		groups[len(groups)-1].count++
	}
	return groups
}

// A subsquad is a subset of a squad: the marines who may still be alive at some point. Marines of equal skill
// are interchangeable, so a subsquad is identified by how many it has from each skill group.
type subsquad struct {
	size, attack int
	deathWeight  float64      // the sum over its marines
	transitions  []transition // one for each skill that it contains
}

// A transition is the death of one marine of a certain skill.
type transition struct {
	to     int     // the index of the subsquad that remains
	weight float64 // the sum of the death weights of the marines with that skill
}

// countSubsquads returns a float64, because the count may overflow an int.
func countSubsquads(groups []skillGroup) float64 {
	count := 1.0
	for _, g := range groups {
		count *= float64(g.count + 1)
	}
	return count
}

// A subsquadTable lists every subsquad of some skill groups, sorted by size.
type subsquadTable struct {
	list   []subsquad
	starts []int // the index of the first subsquad of each size, followed by len(list)
}

func newSubsquadTable(groups []skillGroup) subsquadTable {
	// Until the list is sorted, a subsquad's index is a mixed-radix number whose digits are its
	// counts from each group. A death therefore lowers the index by the stride of that group's digit.
	all := []subsquad{{}}
	for _, g := range groups {
		stride := len(all)
		for index := stride; index < stride*(g.count+1); index++ {
			count := index / stride
			rest := all[index%stride] // the marines from earlier groups
			groupWeight := float64(count * deathWeight(g.skill))
			s := subsquad{
				size:        rest.size + count,
				attack:      rest.attack + count*g.skill,
				deathWeight: rest.deathWeight + groupWeight,
				transitions: []transition{{to: index - stride, weight: groupWeight}},
			}
			for _, t := range rest.transitions {
				s.transitions = append(s.transitions, transition{to: t.to + count*stride, weight: t.weight})
			}
			all = append(all, s)
		}
	}
	return sortBySize(all)
}

// sortBySize sorts subsquads, and renumbers their transitions to match.
func sortBySize(all []subsquad) (table subsquadTable) {
	order := make([]int, len(all))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(all[i].size, all[j].size) })

	newIndex := make([]int, len(all))
	for index, oldIndex := range order {
		newIndex[oldIndex] = index
		s := all[oldIndex]
		if s.size == len(table.starts) {
			table.starts = append(table.starts, index)
		}
		for i, t := range s.transitions {
			s.transitions[i].to = newIndex[t.to] // the target is smaller, so it already has its new index
		}
		table.list = append(table.list, s)
	}
	table.starts = append(table.starts, len(all))
	return table
}

// firstOfSize returns the index of the first subsquad that has at least size marines.
func (t subsquadTable) firstOfSize(size int) int { return t.starts[min(max(size, 0), len(t.starts)-1)] }

func (t subsquadTable) maxSize() int { return len(t.starts) - 2 }
