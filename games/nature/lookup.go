package nature

import (
	"github.com/ludoprobe/ludoprobe/games/nature/genome"
)

// visibleState gives what a bug sees in a cell. A bug hides the tree that it stands on from others.
var visibleState = [8]genome.State{hasTree: genome.Food, hasRock: genome.Blocked, hasBug: genome.Bug, hasBug | hasTree: genome.Bug}

// An codeTable is a layout made ready for one map. A situation's code is a sum, with a term for each cell in sight.
type codeTable struct {
	sight []genome.Offset
	terms [9][len(visibleState)]int32 // by the cell's place in sight, and what it has
}

func (m *Map) newCodeTable() *codeTable {
	e := &codeTable{sight: m.world.layout.Sight()}
	for i := range e.sight {
		var seen [len(e.terms)]genome.State
		for has := range cell(len(visibleState)) {
			if seen[i] = visibleState[has]; i == 0 {
				seen[i] = visibleState[has&hasTree] // a bug does not see itself
			}
			e.terms[i][has] = int32(m.world.layout.Code(seen[:]))
		}
	}
	return e
}

// situationCodes gives the code of each bug's situation. Away from the edges it needs no wrapping.
func (m *Map) situationCodes(bugs []bug, e *codeTable, codes []int32) {
	cells, width, height, terms := m.cells, m.plan.Width, m.window.Rows, &e.terms
	for i := range bugs {
		x, y := int(bugs[i].x), int(bugs[i].y)
		if x == 0 || y == 0 || x == width-1 || y == height-1 {
			codes[i] = m.situationCodeAt(x, y, e)
			continue
		}
		at := y*width + x
		code := terms[0][cells[at]%8] + terms[1][cells[at-1]%8] + terms[2][cells[at+1]%8] +
			terms[3][cells[at+width]%8] + terms[4][cells[at-width]%8]
		for diagonal := 5; diagonal < len(e.sight); diagonal++ {
			code += terms[diagonal][cells[at+e.sight[diagonal].Y*width+e.sight[diagonal].X]%8]
		}
		codes[i] = code
	}
}

func (m *Map) situationCodeAt(x, y int, e *codeTable) (code int32) {
	for i, offset := range e.sight {
		code += e.terms[i][m.cells[m.index(x+offset.X, y+offset.Y)]%8]
	}
	return code
}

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
