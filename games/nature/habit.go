package nature

import "github.com/ludoprobe/ludoprobe/games/nature/genome"

// geneCache are a copy of a bug's genes for the commonest situations, four bits each. They lie in the
// bug itself, since its genome is seldom in the cache.
type geneCache [geneCacheSize / 16]uint64

const geneCacheSize = 48

func (h *geneCache) action(habit uint8) genome.Action {
	return genome.Action(h[min(int(habit/16), len(h)-1)] >> (habit % 16 * 4) & 15)
}

// cacheLayout are a layout, and which of its situations are habits: those with the fewest things in sight.
type cacheLayout struct {
	*genome.Layout
	cachedCodes []int   // the code of each habit
	slotOf      []uint8 // by code; geneCacheSize for none
}

func newCacheLayout(layout *genome.Layout) cacheLayout {
	s := cacheLayout{Layout: layout, slotOf: make([]uint8, layout.Genes())}
	states := layout.States()
	for code := range s.slotOf {
		s.slotOf[code] = geneCacheSize
	}
	for things := 0; len(s.cachedCodes) < geneCacheSize; things++ {
		for code := 0; code < layout.Genes() && len(s.cachedCodes) < geneCacheSize; code++ {
			if here := genome.State(code % states); here <= genome.Food && nonEmptyCells(code, states) == things {
				s.slotOf[code], s.cachedCodes = uint8(len(s.cachedCodes)), append(s.cachedCodes, code)
			}
		}
	}
	return s
}

// nonEmptyCells counts the cells of a situation that are not empty.
func nonEmptyCells(code, states int) (things int) {
	for ; code > 0; code /= states {
		things += min(code%states, 1)
	}
	return things
}

// setGenome gives a bug a genome, and the habits that follow from it.
func (s *cacheLayout) setGenome(b *bug, g *genome.Genome) {
	b.genome, b.cache = g, geneCache{}
	for i, code := range s.cachedCodes {
		b.cache[i/16] |= uint64(g.Action(code)) << (i % 16 * 4)
	}
}
