// Package kernel computes the next generation of a vertical strip of Life cells. It is bit-sliced: each cell is one
// bit, and neighbours are counted with adders made of bitwise operations.
//
// It goes down the strip. Each cell is added to its west and east neighbours only once, and that sum is reused
// for the row above, the row itself and the row below.
//
// The module in gen writes the assembly, and portable.go does the same work in Go.
package kernel

//go:generate go run -C gen . -out kernel_amd64.s

// Words is the width of a strip: one cache line, and the widest vector.
const Words = 8

// Cells is one row of a strip.
type Cells [Words]uint64

// A Stepper computes the next generation of the strip that starts at from[at], and writes it at the same place in to.
// It reads one word beyond each side and one row beyond each end. It reports whether it changed any cell of to in the
// columns that the mask watched selects.
type Stepper func(to, from []uint64, at, rows int, watched *Cells) (changed bool)

// A Path is the implementation of the kernel for one instruction set.
type Path struct {
	Name            string
	conway, anyRule stripFunc
}

type stripFunc func(to, from []uint64, at, stride, rows int, watched *Cells, rule *table) (changed bool)

// A table holds a rule as rows of all ones or all zeros. For each number of neighbours it says
// whether a dead cell is born, and whether a live cell's next state is the opposite.
type table [9]struct{ born, opposite Cells }

// Stepper returns the kernel for a life.Rule, and for rows that lie stride words apart.
func (p Path) Stepper(rule uint32, stride int) Stepper {
	const conway = 1<<3 | (1<<2|1<<3)<<9
	step, ruleTable := p.anyRule, new(table)
	if rule == conway {
		step = p.conway
	}
	for n := range ruleTable {
		born, survives := uint64(rule>>n&1), uint64(rule>>(9+n)&1)
		for i := range Words {
			ruleTable[n].born[i], ruleTable[n].opposite[i] = -born, -(born ^ survives)
		}
	}
	return func(to, from []uint64, at, rows int, watched *Cells) bool {
		return step(to, from, at, stride, rows, watched, ruleTable)
	}
}
