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
)

// A descent goes down a strip, one vector wide.
type descent struct {
	set  instructionSet
	fate func(count) vector

	from, to     reg.Register // the strip's first row in each generation
	stride, rows reg.Register
	table        Mem
}

// stepStrip writes one of the kernel's functions of that type.
func stepStrip(rule string, set instructionSet, fate func(count) vector) {
	Implement(rule + set.name())
	d := descent{
		set: set, fate: fate,
		from: Load(Param("from").Base(), GP64()), to: Load(Param("to").Base(), GP64()),
		stride: Load(Param("stride"), GP64()), rows: Load(Param("rows"), GP64()),
		table: Mem{Base: Load(Param("rule"), GP64())},
	}
	at, watched := Load(Param("at"), GP64()), Mem{Base: Load(Param("watched"), GP64())}
	LEAQ(Mem{Base: d.from, Index: at, Scale: wordBytes}, d.from)
	LEAQ(Mem{Base: d.to, Index: at, Scale: wordBytes}, d.to)
	SHLQ(U8(3), d.stride)

	changed := GP8()
	XORB(changed, changed)
	for column := 0; column < stripBytes; column += int(set.vector().Size()) {
		set.overlap(d.descend(column), watched.Offset(column))
		here := GP8()
		SETNE(here)
		ORB(here, changed)
	}
	Store(changed, Return("changed"))
	VZEROUPPER()
	RET()
}

// A row is the sums of each cell's two sides, and of those with the cell itself.
type row struct{ sides, three sum }

// descend steps the column at an offset in bytes, and returns the cells that changed in any row.
func (d descent) descend(column int) vector {
	set := d.set
	loop, done := fmt.Sprint("row", column), fmt.Sprint("done", column)
	from, to, left := Mem{Base: GP64(), Disp: column}, Mem{Base: GP64(), Disp: column}, GP64()
	MOVQ(d.from, from.Base)
	MOVQ(d.to, to.Base)
	MOVQ(d.rows, left)

	SUBQ(d.stride, from.Base)
	above := d.sumRow(from).three
	ADDQ(d.stride, from.Base)
	top := d.sumRow(from)
	changes := set.xor(above.ones, above.ones)

	Label(loop)
	// Several rows a turn, so that the sums seldom have to be moved to their registers for the next.
	upper, here := above, top
	for range 4 {
		if column == 0 {
			prefetch(from)
			prefetch(to)
		}
		below := d.sumRow(from.Idx(d.stride, 1))
		next := d.fate(count{
			self:  from,
			low:   set.add(upper.ones, here.sides.ones, below.three.ones),
			high:  set.add(upper.twos, here.sides.twos, below.three.twos),
			table: d.table,
		})
		set.noteChanges(changes, next, to)
		set.move(next, to)
		ADDQ(d.stride, from.Base)
		ADDQ(d.stride, to.Base)
		DECQ(left)
		JZ(LabelRef(done))
		upper, here = here.three, below
	}
	d.move(upper, above)
	d.move(here.sides, top.sides)
	d.move(here.three, top.three)
	JMP(LabelRef(loop))
	Label(done)
	return changes
}

// prefetch asks for a later strip's part of a row, since the processor does not foresee a descent.
func prefetch(row Mem) { PREFETCHT0(row.Offset(2 * stripBytes)) }

func (d descent) sumRow(at Mem) row {
	set := d.set
	self := load(set, at)
	// Adding shifts left too, and more of the processor's ports can do it.
	west := set.or(apply(set, VPADDQ, self, self), apply(set, VPSRLQ, load(set, at.Offset(-wordBytes)), U8(63)))
	east := set.or(apply(set, VPSRLQ, self, U8(1)), apply(set, VPSLLQ, load(set, at.Offset(wordBytes)), U8(63)))
	sides := sum{set.xor(west, east), set.and(west, east)}
	return row{sides, sum{set.xor(sides.ones, self), set.orBoth(sides.twos, sides.ones, self)}}
}

func (d descent) move(from, to sum) {
	d.set.move(from.ones, to.ones)
	d.set.move(from.twos, to.twos)
}
