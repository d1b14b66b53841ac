package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// emitCopySideGhosts emits the function that copies the pushes and flags at each end of every row to the
// ghosts beyond the other end. Both assembly backends use it.
func emitCopySideGhosts() {
	Implement("copySideGhosts")
	Attributes(NOSPLIT)
	b := loadBoard()
	width := b.load("width")
	rowsLeft := b.load("height")
	stride := b.load("stride")
	first := b.load("origin")
	INCQ(first)
	push := b.load("push")
	flags := b.load("flags")
	ADDQ(first, flags)
	SHLQ(log2(vectorSize), first)
	ADDQ(first, push)

	Comment("A row's last group has 1 to 4 lanes on the map, and the rest are ghosts. Each lane has two flag bits.")
	usedBits := GP64()
	LEAQ(Mem{Base: width, Disp: -1}, usedBits)
	ANDL(U8(lanes-1), usedBits.As32())
	INCL(usedBits.As32())
	ADDL(usedBits.As32(), usedBits.As32())
	fromFirst := func(groups int) Mem { return Mem{Base: flags, Disp: groups} }
	fromLast := func(groups int) Mem { return Mem{Base: flags, Index: stride, Scale: 1, Disp: groups - 3} }

	Label("row")
	end := Mem{Base: push, Index: width, Scale: 8}
	VMOVUPD(load(Mem{Base: push}), end)
	VMOVUPD(load(end.Offset(-vectorSize)), Mem{Base: push, Disp: -vectorSize})

	head, tail, beforeTail := GP32(), GP32(), GP32()
	MOVBLZX(fromFirst(0), head)
	MOVBLZX(fromLast(0), tail)
	MOVBLZX(fromLast(-1), beforeTail)
	BZHIL(usedBits.As32(), tail, tail)

	Comment("Copy the row's first four lanes past its end.")
	SHLXL(usedBits.As32(), head, head)
	ORL(tail, head)
	MOVW(head.As16(), fromLast(0))

	Comment("Copy the row's last four lanes beforeTail its start.")
	SHLL(U8(8), tail)
	ORL(beforeTail, tail)
	SHRXL(usedBits.As32(), tail, tail)
	MOVB(tail.As8(), fromFirst(-1))

	ADDQ(stride, flags)
	rowBytes := first // reuses the register
	IMUL3Q(U8(vectorSize), stride, rowBytes)
	ADDQ(rowBytes, push)
	DECQ(rowsLeft)
	JNZ(LabelRef("row"))
	VZEROUPPER()
	RET()
}
