package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

type avx512 struct{}

// A formula of these is its own truth table, as VPTERNLOG wants it.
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

func (s avx512) orBoth(a, b, c vector) vector { return s.ternary(first|second&third, a, b, c) }

func (s avx512) choose(by, ifClear, ifSet vector) vector {
	return s.ternary(second&^first|third&first, by, ifClear, ifSet)
}

func (s avx512) add(a, b, c vector) sum {
	return sum{s.ternary(first^second^third, a, b, c), s.ternary(first&second|(first^second)&third, a, b, c)}
}

func (s avx512) conway(c count) vector {
	oneTwo := s.ternary((first^second)&^third, c.low.twos, c.high.ones, c.high.twos)
	return s.ternary(first&(second|third), oneTwo, c.low.ones, c.self)
}

func (avx512) noteChanges(changes, a vector, b Mem) { VPTERNLOGQ(first|(second^third), b, a, changes) }

func (avx512) overlap(a vector, b Mem) {
	common := K()
	VPTESTMQ(b, a, common)
	KORTESTW(common, common)
}
