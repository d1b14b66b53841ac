package nature

import "github.com/ludoprobe/ludoprobe/games/nature/genome"

// habits are a copy of a bug's genes for the commonest situations, four bits each. They lie in the
// bug itself, since its genome is seldom in the cache.
type habits [habitCount / 16]uint64

const habitCount = 48

func (h *habits) action(habit uint8) genome.Action {
	return genome.Action(h[min(int(habit/16), len(h)-1)] >> (habit % 16 * 4) & 15)
}

// senses are a layout, and which of its situations are habits: those with the fewest things in sight.
type senses struct {
	*genome.Layout
	habitual []int   // the code of each habit
	habitOf  []uint8 // by code; habitCount for none
}

func newSenses(layout *genome.Layout) senses {
	s := senses{Layout: layout, habitOf: make([]uint8, layout.Genes())}
	states := layout.States()
	for code := range s.habitOf {
		s.habitOf[code] = habitCount
	}
	for things := 0; len(s.habitual) < habitCount; things++ {
		for code := 0; code < layout.Genes() && len(s.habitual) < habitCount; code++ {
			if here := genome.State(code % states); here <= genome.Food && thingsIn(code, states) == things {
				s.habitOf[code], s.habitual = uint8(len(s.habitual)), append(s.habitual, code)
			}
		}
	}
	return s
}

// thingsIn counts the cells of a situation that are not empty.
func thingsIn(code, states int) (things int) {
	for ; code > 0; code /= states {
		things += min(code%states, 1)
	}
	return things
}

// endow gives a bug a genome, and the habits that follow from it.
func (s *senses) endow(b *bug, g *genome.Genome) {
	b.genome, b.habits = g, habits{}
	for i, code := range s.habitual {
		b.habits[i/16] |= uint64(g.Action(code)) << (i % 16 * 4)
	}
}
