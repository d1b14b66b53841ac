package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// mirrorSides writes the function that copies the pushes and news at each end of every row to the
// ghosts beyond the other end. Both paths use it.
func mirrorSides() {
	Implement("mirrorSides")
	Attributes(NOSPLIT)
	b := loadBoard()
	width, rowsLeft, stride, first := b.get("width"), b.get("height"), b.get("stride"), b.get("origin")
	INCQ(first)
	push, news := b.get("push"), b.get("news")
	ADDQ(first, news)
	SHLQ(shift(vectorSize), first)
	ADDQ(first, push)

	Comment("A row's last run has 1 to 4 lanes on the map. The others are ghosts. News has two bits a lane.")
	used := GP64()
	LEAQ(Mem{Base: width, Disp: -1}, used)
	ANDL(U8(lanes-1), used.As32())
	INCL(used.As32())
	ADDL(used.As32(), used.As32())
	west := func(runs int) Mem { return Mem{Base: news, Disp: runs} }
	east := func(runs int) Mem { return Mem{Base: news, Index: stride, Scale: 1, Disp: runs - 3} }

	Label("row")
	end := Mem{Base: push, Index: width, Scale: 8}
	VMOVUPD(load(Mem{Base: push}), end)
	VMOVUPD(load(end.Offset(-vectorSize)), Mem{Base: push, Disp: -vectorSize})

	head, tail, before := GP32(), GP32(), GP32()
	MOVBLZX(west(0), head)
	MOVBLZX(east(0), tail)
	MOVBLZX(east(-1), before)
	BZHIL(used.As32(), tail, tail)

	Comment("The first four lanes go past the end.")
	SHLXL(used.As32(), head, head)
	ORL(tail, head)
	MOVW(head.As16(), east(0))

	Comment("The last four go before the start.")
	SHLL(U8(8), tail)
	ORL(before, tail)
	SHRXL(used.As32(), tail, tail)
	MOVB(tail.As8(), west(-1))

	ADDQ(stride, news)
	IMUL3Q(U8(vectorSize), stride, first)
	ADDQ(first, push)
	DECQ(rowsLeft)
	JNZ(LabelRef("row"))
	VZEROUPPER()
	RET()
}
