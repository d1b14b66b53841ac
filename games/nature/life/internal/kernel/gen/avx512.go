package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

type avx512 struct{}

// The truth tables of VPTERNLOG's three operands. A bitwise expression of them gives its immediate byte.
const (
	first  U8 = 0xF0
	second U8 = 0xCC
	third  U8 = 0xAA
)

func (avx512) name() string     { return "AVX512" }
func (avx512) vector() vector   { return ZMM() }
func (avx512) move(from, to Op) { VMOVDQU64(from, to) }

func (s avx512) and(a vector, b Op) vector { return apply(s, VPANDQ, a, b) }
func (s avx512) or(a vector, b Op) vector  { return apply(s, VPORQ, a, b) }
func (s avx512) xor(a vector, b Op) vector { return apply(s, VPXORQ, a, b) }

func (s avx512) ternary(formula U8, a, b vector, c Op) vector {
	result := load(s, a)
	VPTERNLOGQ(formula, c, b, result)
	return result
}

func (s avx512) orAnd(a, b, c vector) vector { return s.ternary(first|second&third, a, b, c) }

func (s avx512) blend(mask, ifClear, ifSet vector) vector {
	return s.ternary(second&^first|third&first, mask, ifClear, ifSet)
}

func (s avx512) add(a, b, c vector) sum {
	ones := s.ternary(first^second^third, a, b, c)
	twos := s.ternary(first&second|(first^second)&third, a, b, c)
	return sum{ones, twos}
}

func (s avx512) conway(c neighbourCount) vector {
	twoOrThree := s.ternary((first^second)&^third, c.low.twos, c.high.ones, c.high.twos)
	return s.ternary(first&(second|third), twoOrThree, c.low.ones, c.self)
}

func (avx512) accumulateChanges(changes, a vector, b Mem) {
	VPTERNLOGQ(first|(second^third), b, a, changes)
}

func (avx512) testBits(a vector, b Mem) {
	common := K()
	VPTESTMQ(b, a, common)
	KORTESTW(common, common)
}
