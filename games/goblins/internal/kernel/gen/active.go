package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// emitFindActive emits the function that lists the groups that depend on a changed cell, and returns
// how many there are. It tests one block at a time, with one byte of a vector for each group.
func emitFindActive(set instructionSet) {
	Implement("findActive" + set.name())
	Attributes(NOSPLIT)
	b := loadBoard()
	origin := b.load("origin")
	blocks := b.load("blocks")
	flags := b.load("flags")
	active := b.load("active")
	ADDQ(origin, flags)
	rows := newRowOffsets(b.load("stride"))

	deps := structPointer{typeName: "dependencies", register: GP64()}
	IMUL3Q(U8(sizeOf("dependencies")/vectorSize), origin, deps.register)
	ADDQ(b.field("dependencies"), deps.register)

	base := YMM() // the index of the first of the next eight groups, in every 32-bit lane
	eight := load(broadcastBits(8<<32 | 8))
	VPBROADCASTD(b.field("origin"), base)
	count := GP64()
	XORL(count.As32(), count.As32())

	Label("block")
	own := load(Mem{Base: flags})
	changed := apply(VANDPD, own, deps.field("own"))
	addChanges := func(from Mem, mask Op) { set.orAnd(changed, load(from), mask) }

	Comment("A supporter matters only to a cell that is below its cap.",
		"Lane 0 is supported by lane 3 of the group to the west, and lane 3 by lane 0 of the group to the east.")
	addAdjacentChanges := func(from Mem, direction string, belowCap vector) {
		mask := load(deps.field(direction))
		supporters := apply(VPSRLW, apply(VANDPD, mask, belowCap), U8(1))
		addChanges(from, apply(VORPD, mask, supporters))
	}
	north, south := rows.around(flags)
	addAdjacentChanges(Mem{Base: flags, Disp: -1}, "west", apply(VPSLLW, own, U8(2*3)))
	addAdjacentChanges(Mem{Base: flags, Disp: 1}, "east", apply(VPSRLW, own, U8(2*3)))
	addAdjacentChanges(north[0], "north", own)
	addAdjacentChanges(south[0], "south", own)
	for i := 1; i < len(north); i++ {
		addChanges(north[i], deps.field("north").Offset(i*vectorSize))
		addChanges(south[i], deps.field("south").Offset(i*vectorSize))
	}

	Comment("Append the active groups eight at a time, without branches.")
	mask := set.nonzeroMask(apply(VANDPD, changed, broadcastBits(uintConstant(kernel, "changedBits"))))
	for range vectorSize / 8 {
		low := GP64()
		MOVBLZX(mask.As8(), low.As32())
		VMOVDQU(set.compressIndexes(low, base), Mem{Base: active, Index: count, Scale: 4})
		POPCNTL(low.As32(), low.As32())
		ADDQ(low, count)
		VPADDD(eight, base, base)
		SHRL(U8(8), mask.As32())
	}

	ADDQ(U8(vectorSize), flags)
	ADDQ(U32(sizeOf("dependencies")), deps.register)
	DECQ(blocks)
	JNZ(LabelRef("block"))

	VZEROUPPER()
	Store(count, ReturnIndex(0))
	RET()
}
