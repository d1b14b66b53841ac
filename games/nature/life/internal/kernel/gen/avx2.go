package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

type avx2 struct{}

func (avx2) name() string     { return "AVX2" }
func (avx2) vector() vector   { return YMM() }
func (avx2) move(from, to Op) { VMOVDQU(from, to) }

func (s avx2) and(a vector, b Op) vector { return s.apply(VPAND, a, b) }
func (s avx2) or(a vector, b Op) vector  { return s.apply(VPOR, a, b) }
func (s avx2) xor(a vector, b Op) vector { return s.apply(VPXOR, a, b) }

func (avx2) apply(instruction func(b, a, result Op), a vector, b Op) vector {
	result := YMM()
	instruction(b, a, result)
	return result
}

func (s avx2) orAnd(a, b, c vector) vector { return s.or(a, s.and(b, c)) }

func (s avx2) blend(mask, ifClear, ifSet vector) vector {
	return s.xor(ifClear, s.and(mask, s.xor(ifClear, ifSet)))
}

func (s avx2) add(a, b, c vector) sum {
	either := s.xor(a, b)
	both := s.and(a, b)
	return sum{s.xor(either, c), s.orAnd(both, either, c)}
}

// conway applies B3/S23. A cell has 2 or 3 neighbours if the twos add up to exactly one.
// It then lives if the ones bit is set (3 neighbours) or if it is already alive.
func (s avx2) conway(c neighbourCount) vector {
	twoOrThree := s.apply(VPANDN, c.high.twos, s.xor(c.low.twos, c.high.ones))
	return s.and(twoOrThree, s.or(c.low.ones, c.self))
}

func (s avx2) accumulateChanges(changes, a vector, b Mem) { VPOR(s.xor(a, b), changes, changes) }

func (avx2) testBits(a vector, b Mem) { VPTEST(b, a) }
