package nature

import "github.com/ludoprobe/ludoprobe/games/nature/genome"

// looks gives what a bug sees in a cell. A bug hides the tree that it stands on from others.
var looks = [8]genome.State{hasTree: genome.Food, hasRock: genome.Blocked, hasBug: genome.Bug, hasBug | hasTree: genome.Bug}

// An eye is a layout made ready for one map. A situation's code is a sum, with a term for each cell in sight.
type eye struct {
	sight []genome.Offset
	terms [9][len(looks)]int32 // by the cell's place in sight, and what it has
}

func (m *Map) newEye() *eye {
	e := &eye{sight: m.world.senses.Sight()}
	for i := range e.sight {
		var seen [len(e.terms)]genome.State
		for has := range cell(len(looks)) {
			if seen[i] = looks[has]; i == 0 {
				seen[i] = looks[has&hasTree] // a bug does not see itself
			}
			e.terms[i][has] = int32(m.world.senses.Code(seen[:]))
		}
	}
	return e
}

// look gives the code of each bug's situation. Away from the edges it needs no wrapping.
func (m *Map) look(bugs []bug, e *eye, codes []int32) {
	cells, width, height, terms := m.cells, m.plan.Width, m.held.Rows, &e.terms
	for i := range bugs {
		x, y := int(bugs[i].x), int(bugs[i].y)
		if x == 0 || y == 0 || x == width-1 || y == height-1 {
			codes[i] = m.lookPlainly(x, y, e)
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

func (m *Map) lookPlainly(x, y int, e *eye) (code int32) {
	for i, offset := range e.sight {
		code += e.terms[i][m.cells[m.index(x+offset.X, y+offset.Y)]%8]
	}
	return code
}
