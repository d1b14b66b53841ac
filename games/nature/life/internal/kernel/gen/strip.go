package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	wordBytes  = 8
	stripBytes = 64
	// unrollRows is the unrolling factor. The running sums move back to their registers only once per iteration.
	unrollRows = 4
)

// A strip holds the registers of a kernel function: its arguments and its result.
type strip struct {
	set       instructionSet
	nextState func(neighbourCount) vector

	from, to       reg.Register // the strip's first row in the current and the next generation
	stride, rows   reg.Register
	table, watched Mem
	changed        reg.Register
}

// emitStripFunc emits one function of the kernel's type stripFunc.
func emitStripFunc(rule string, set instructionSet, nextState func(neighbourCount) vector) {
	Implement(rule + set.name())
	pointer := func(name string) Mem { return Mem{Base: Load(Param(name), GP64())} }
	s := strip{
		set:       set,
		nextState: nextState,
		from:      Load(Param("from").Base(), GP64()),
		to:        Load(Param("to").Base(), GP64()),
		stride:    Load(Param("stride"), GP64()),
		rows:      Load(Param("rows"), GP64()),
		table:     pointer("rule"),
		watched:   pointer("watched"),
		changed:   GP8(),
	}
	at := Load(Param("at"), GP64())
	LEAQ(Mem{Base: s.from, Index: at, Scale: wordBytes}, s.from)
	LEAQ(Mem{Base: s.to, Index: at, Scale: wordBytes}, s.to)
	SHLQ(U8(3), s.stride)
	MOVB(U8(0), s.changed)
	for column := 0; column < stripBytes; column += int(set.vector().Size()) {
		s.stepColumn(column)
	}
	Store(s.changed, Return("changed"))
	VZEROUPPER()
	RET()
}

// A columnLoop holds the registers of the loop over one column of a strip. A column is one vector wide.
type columnLoop struct {
	strip
	source, target Mem
	rowsLeft       reg.Register
	above          sum
	here           row
}

// A row holds two sums for each cell: west + east, and west + self + east.
type row struct{ sides, three sum }

// stepColumn emits the code for the column at a byte offset. There are two loops: "watch" compares the new cells
// with the old, and "hurry" skips the comparison once a change has been found.
func (s strip) stepColumn(column int) {
	label := func(name string) string { return fmt.Sprint(name, column) }
	d := columnLoop{
		strip:    s,
		source:   Mem{Base: GP64(), Disp: column},
		target:   Mem{Base: GP64(), Disp: column},
		rowsLeft: GP64(),
	}
	MOVQ(s.from, d.source.Base)
	MOVQ(s.to, d.target.Base)
	MOVQ(s.rows, d.rowsLeft)
	SUBQ(s.stride, d.source.Base)
	d.above = s.sumRow(d.source).three
	ADDQ(s.stride, d.source.Base)
	d.here = s.sumRow(d.source)
	changes := s.set.xor(d.above.ones, d.above.ones)
	JMP(LabelRef(label("choose")))

	Label(label("watch"))
	d.stepRows(changes, label("done"))
	s.recordChanges(changes, column)
	Label(label("choose"))
	TESTB(s.changed, s.changed)
	JZ(LabelRef(label("watch")))

	Label(label("hurry"))
	d.stepRows(nil, label("done"))
	JMP(LabelRef(label("hurry")))

	Label(label("done"))
	s.recordChanges(changes, column)
}

func (s strip) recordChanges(changes vector, column int) {
	seen := GP8()
	s.set.testBits(changes, s.watched.Offset(column))
	SETNE(seen)
	ORB(seen, s.changed)
}

// stepRows emits one unrolled iteration, which jumps to the label done after the last row.
// It accumulates the changed bits in changes, unless that is nil.
func (d columnLoop) stepRows(changes vector, done string) {
	set, above, here := d.set, d.above, d.here
	for range unrollRows {
		if d.source.Disp == 0 {
			prefetch(d.source)
			prefetch(d.target)
		}
		below := d.sumRow(d.source.Idx(d.stride, 1))
		next := d.nextState(neighbourCount{
			self:  d.source,
			low:   set.add(above.ones, here.sides.ones, below.three.ones),
			high:  set.add(above.twos, here.sides.twos, below.three.twos),
			table: d.table,
		})
		if changes != nil {
			set.accumulateChanges(changes, next, d.target)
		}
		set.move(next, d.target)
		ADDQ(d.stride, d.source.Base)
		ADDQ(d.stride, d.target.Base)
		DECQ(d.rowsLeft)
		JZ(LabelRef(done))
		above, here = here.three, below
	}
	d.move(above, d.above)
	d.move(here.sides, d.here.sides)
	d.move(here.three, d.here.three)
}

// prefetch loads a later strip's part of a row, because the hardware prefetcher does not predict this access pattern.
func prefetch(row Mem) { PREFETCHT0(row.Offset(2 * stripBytes)) }

func (s strip) sumRow(at Mem) row {
	set := s.set
	self := load(set, at)
	// x + x is a left shift by one, and more execution ports can add than shift.
	west := set.or(apply(set, VPADDQ, self, self), apply(set, VPSRLQ, load(set, at.Offset(-wordBytes)), U8(63)))
	east := set.or(apply(set, VPSRLQ, self, U8(1)), apply(set, VPSLLQ, load(set, at.Offset(wordBytes)), U8(63)))
	sides := sum{set.xor(west, east), set.and(west, east)}
	return row{sides, sum{set.xor(sides.ones, self), set.orAnd(sides.twos, sides.ones, self)}}
}

func (s strip) move(from, to sum) {
	s.set.move(from.ones, to.ones)
	s.set.move(from.twos, to.twos)
}

// lookUpRule reads the cells' next states from the rule's table.
// It is a tree of multiplexers, with one level for each binary digit of the neighbour count.
func lookUpRule(set instructionSet, c neighbourCount) vector {
	carry := set.and(c.low.twos, c.high.ones)
	digits := []vector{c.low.ones, set.xor(c.low.twos, c.high.ones), set.xor(c.high.twos, carry)}
	eights := set.and(c.high.twos, carry)

	// nextState selects among the counts from n to n + 2^lowest - 1.
	var nextState func(n, lowest int) vector
	nextState = func(n, lowest int) vector {
		if lowest > 0 {
			return set.blend(digits[lowest-1], nextState(n, lowest-1), nextState(n+1<<(lowest-1), lowest-1))
		}
		entry := c.table.Offset(2 * stripBytes * n)
		return set.xor(set.and(load(set, c.self), entry.Offset(stripBytes)), entry)
	}
	return set.blend(eights, nextState(0, len(digits)), nextState(8, 0))
}
