package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

type avx2 struct{}

func (avx2) name() string     { return "AVX2" }
func (avx2) vector() vector   { return YMM() }
func (avx2) move(from, to Op) { VMOVDQU(from, to) }

func (s avx2) and(a vector, b Op) vector { return s.gate(VPAND, a, b) }
func (s avx2) or(a vector, b Op) vector  { return s.gate(VPOR, a, b) }
func (s avx2) xor(a vector, b Op) vector { return s.gate(VPXOR, a, b) }

func (avx2) gate(instruction func(b, a, result Op), a vector, b Op) vector {
	result := YMM()
	instruction(b, a, result)
	return result
}

func (s avx2) orBoth(a, b, c vector) vector { return s.or(a, s.and(b, c)) }

func (s avx2) choose(by, ifClear, ifSet vector) vector {
	return s.xor(ifClear, s.and(by, s.xor(ifClear, ifSet)))
}

func (s avx2) add(a, b, c vector) sum {
	either, both := s.xor(a, b), s.and(a, b)
	return sum{s.xor(either, c), s.orBoth(both, either, c)}
}

// conway wants exactly one two, for 2 or 3 neighbours, and then a one or a live cell.
func (s avx2) conway(c count) vector {
	oneTwo := s.gate(VPANDN, c.high.twos, s.xor(c.low.twos, c.high.ones))
	return s.and(oneTwo, s.or(c.low.ones, c.self))
}

func (s avx2) noteChanges(changes, a vector, b Mem) { VPOR(s.xor(a, b), changes, changes) }

func (avx2) overlap(a vector, b Mem) { VPTEST(b, a) }
