package nature

import "github.com/ludoprobe/ludoprobe/games/nature/genome"

// looks gives what a bug sees in a cell. A bug hides the tree that it stands on from others.
var looks = [8]genome.State{hasTree: genome.Food, hasRock: genome.Blocked, hasBug: genome.Bug, hasBug | hasTree: genome.Bug}

// An eye is a layout made ready for one map. A situation's code is a sum, with a term for each cell in sight.
type eye []facet

type facet struct {
	genome.Offset
	ahead int      // the same offset, in cells
	terms [8]int32 // by what the cell has
}

func (m *Map) newEye() eye {
	layout := m.world.layout
	var e eye
	for i, offset := range layout.Sight() {
		f := facet{Offset: offset, ahead: offset.Y*m.plan.Width + offset.X}
		var seen [9]genome.State
		for has := range cell(len(looks)) {
			if seen[i] = looks[has]; i == 0 {
				seen[i] = looks[has&hasTree] // a bug does not see itself
			}
			f.terms[has] = int32(layout.Code(seen[:]))
		}
		e = append(e, f)
	}
	return e
}

// look returns the code of a bug's situation.
func (m *Map) look(b *bug, e eye) int {
	x, y, code := int(b.x), int(b.y), int32(0)
	if inland := x > 0 && y > 0 && x < m.plan.Width-1 && y < m.plan.Height-1; inland {
		at := m.cellOf(b.place)
		for i := range e {
			code += e[i].terms[m.cells[at+e[i].ahead]%8]
		}
		return int(code)
	}
	for _, f := range e {
		code += f.terms[m.cells[m.index(x+f.X, y+f.Y)]%8]
	}
	return int(code)
}
