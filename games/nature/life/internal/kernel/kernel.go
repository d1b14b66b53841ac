// Package kernel steps a strip of Life cells, a bit each, by adding up neighbours with logic gates.
//
// It goes down the strip. Each row's cells are summed with those to their west and east just once,
// and that sum serves the row above, the row itself and the row below.
//
// The module in gen writes the assembly, and portable.go does the same work in Go.
package kernel

//go:generate go run -C gen . -out kernel_amd64.s

// Words is the width of a strip: one cache line, and the widest vector.
const Words = 8

// Cells is one row of a strip.
type Cells [Words]uint64

// A Stepper writes into to the next generation of the strip that starts at from[at]. It reads a word
// beyond each side and a row beyond each end, and reports whether it changed a watched cell of to.
type Stepper func(to, from []uint64, at, rows int, watched *Cells) (changed bool)

// A Path is the kernel built for one instruction set.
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
