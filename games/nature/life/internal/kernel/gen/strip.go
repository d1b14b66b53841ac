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
	// rowsATurn are unrolled, so that the sums seldom have to be moved to the registers where a turn expects them.
	rowsATurn = 4
)

// A strip is a kernel's arguments, and what it has found so far.
type strip struct {
	set  instructionSet
	fate func(count) vector

	from, to       reg.Register // its first row in each generation
	stride, rows   reg.Register
	table, watched Mem
	changed        reg.Register
}

// stepStrip writes one of the kernel's functions of that type.
func stepStrip(rule string, set instructionSet, fate func(count) vector) {
	Implement(rule + set.name())
	pointer := func(name string) Mem { return Mem{Base: Load(Param(name), GP64())} }
	s := strip{
		set: set, fate: fate,
		from: Load(Param("from").Base(), GP64()), to: Load(Param("to").Base(), GP64()),
		stride: Load(Param("stride"), GP64()), rows: Load(Param("rows"), GP64()),
		table: pointer("rule"), watched: pointer("watched"), changed: GP8(),
	}
	at := Load(Param("at"), GP64())
	LEAQ(Mem{Base: s.from, Index: at, Scale: wordBytes}, s.from)
	LEAQ(Mem{Base: s.to, Index: at, Scale: wordBytes}, s.to)
	SHLQ(U8(3), s.stride)
	MOVB(U8(0), s.changed)
	for column := 0; column < stripBytes; column += int(set.vector().Size()) {
		s.descend(column)
	}
	Store(s.changed, Return("changed"))
	VZEROUPPER()
	RET()
}

// A descent goes down a strip, one vector wide.
type descent struct {
	strip
	source, target Mem
	rowsLeft       reg.Register
	above          sum
	here           row
}

// A row is the sums of each cell's two sides, and of those with the cell itself.
type row struct{ sides, three sum }

// descend steps the column at an offset in bytes. It looks for a change only until it has seen one.
func (s strip) descend(column int) {
	label := func(name string) string { return fmt.Sprint(name, column) }
	d := descent{strip: s, source: Mem{Base: GP64(), Disp: column}, target: Mem{Base: GP64(), Disp: column}, rowsLeft: GP64()}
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
	s.note(changes, column)
	Label(label("choose"))
	TESTB(s.changed, s.changed)
	JZ(LabelRef(label("watch")))

	Label(label("hurry"))
	d.stepRows(nil, label("done"))
	JMP(LabelRef(label("hurry")))

	Label(label("done"))
	s.note(changes, column)
}

func (s strip) note(changes vector, column int) {
	seen := GP8()
	s.set.overlap(changes, s.watched.Offset(column))
	SETNE(seen)
	ORB(seen, s.changed)
}

// stepRows steps a few rows, or leaves for done after the last. It adds to changes, unless that is nil.
func (d descent) stepRows(changes vector, done string) {
	set, above, here := d.set, d.above, d.here
	for range rowsATurn {
		if d.source.Disp == 0 {
			prefetch(d.source)
			prefetch(d.target)
		}
		below := d.sumRow(d.source.Idx(d.stride, 1))
		next := d.fate(count{
			self:  d.source,
			low:   set.add(above.ones, here.sides.ones, below.three.ones),
			high:  set.add(above.twos, here.sides.twos, below.three.twos),
			table: d.table,
		})
		if changes != nil {
			set.noteChanges(changes, next, d.target)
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

// prefetch asks for a later strip's part of a row, since the processor does not foresee a descent.
func prefetch(row Mem) { PREFETCHT0(row.Offset(2 * stripBytes)) }

func (s strip) sumRow(at Mem) row {
	set := s.set
	self := load(set, at)
	// Adding shifts left too, and more of the processor's ports can do it.
	west := set.or(apply(set, VPADDQ, self, self), apply(set, VPSRLQ, load(set, at.Offset(-wordBytes)), U8(63)))
	east := set.or(apply(set, VPSRLQ, self, U8(1)), apply(set, VPSLLQ, load(set, at.Offset(wordBytes)), U8(63)))
	sides := sum{set.xor(west, east), set.and(west, east)}
	return row{sides, sum{set.xor(sides.ones, self), set.orBoth(sides.twos, sides.ones, self)}}
}

func (s strip) move(from, to sum) {
	s.set.move(from.ones, to.ones)
	s.set.move(from.twos, to.twos)
}
