package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// wake writes the function that lists the runs that hear any news, and returns how many there are.
// It takes a block at a time, with a byte for each run.
func wake(set instructionSet) {
	Implement("wake" + set.name())
	Attributes(NOSPLIT)
	b := loadBoard()
	origin, blocks := b.get("origin"), b.get("blocks")
	news, awake := b.get("news"), b.get("awake")
	ADDQ(origin, news)
	rows := newRows(b.get("stride"))

	ears := record{"ears", GP64()}
	IMUL3Q(U8(sizeOf("ears")/vectorSize), origin, ears.pointer)
	ADDQ(b.at("ears"), ears.pointer)

	first, eight := YMM(), load(everyLane(8<<32|8))
	VPBROADCASTD(b.at("origin"), first)
	count := GP64()
	XORL(count.As32(), count.As32())

	Label("block")
	own := load(Mem{Base: news})
	heard := apply(VANDPD, own, ears.at("own"))
	hear := func(from Mem, ear Op) { set.addBoth(heard, load(from), ear) }

	Comment("Feeders are heard only by hungry cells. Sideways, lane 0 is fed by a lane 3, and lane 3 by a lane 0.")
	hearAdjacent := func(from Mem, name string, hungry vector) {
		ear := load(ears.at(name))
		hear(from, apply(VORPD, ear, apply(VPSRLW, apply(VANDPD, ear, hungry), U8(1))))
	}
	north, south := rows.around(news)
	hearAdjacent(Mem{Base: news, Disp: -1}, "west", apply(VPSLLW, own, U8(2*3)))
	hearAdjacent(Mem{Base: news, Disp: 1}, "east", apply(VPSRLW, own, U8(2*3)))
	hearAdjacent(north[0], "north", own)
	hearAdjacent(south[0], "south", own)
	for i := 1; i < len(north); i++ {
		hear(north[i], ears.at("north").Offset(i*vectorSize))
		hear(south[i], ears.at("south").Offset(i*vectorSize))
	}

	Comment("Append them eight at a time, with no branch to mispredict.")
	mask := set.nonzero(apply(VANDPD, heard, everyLane(word(kernel, "changedBits"))))
	for range vectorSize / 8 {
		low := GP64()
		MOVBLZX(mask.As8(), low.As32())
		VMOVDQU(set.pick(low, first), Mem{Base: awake, Index: count, Scale: 4})
		POPCNTL(low.As32(), low.As32())
		ADDQ(low, count)
		VPADDD(eight, first, first)
		SHRL(U8(8), mask.As32())
	}

	ADDQ(U8(vectorSize), news)
	ADDQ(U32(sizeOf("ears")), ears.pointer)
	DECQ(blocks)
	JNZ(LabelRef("block"))

	VZEROUPPER()
	Store(count, ReturnIndex(0))
	RET()
}

// rows holds the bytes from one row of a plane to the next, and to the third.
type rows struct{ one, three reg.GPVirtual }

func newRows(stride reg.GPVirtual) rows {
	three := GP64()
	LEAQ(Mem{Base: stride, Index: stride, Scale: 2}, three)
	return rows{stride, three}
}

// around returns the places one, two and three rows to the north and south of a pointer.
func (r rows) around(here reg.Register) (north, south [3]Mem) {
	top := GP64()
	MOVQ(here, top)
	SUBQ(r.three, top)
	below := func(base, rows reg.Register, times uint8) Mem { return Mem{Base: base, Index: rows, Scale: times} }
	return [3]Mem{below(top, r.one, 2), below(top, r.one, 1), {Base: top}},
		[3]Mem{below(here, r.one, 1), below(here, r.one, 2), below(here, r.three, 1)}
}
