package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

type avx2 struct{}

func (avx2) name() string { return "AVX2" }

func (avx2) keepAtLeast(a vector, least Op) vector {
	return apply(VANDPD, a, where(a, atLeast, least))
}

func (avx2) addBoth(to, a vector, b Op) {
	VORPD(apply(VANDPD, a, b), to, to)
}

func (avx2) nonzero(bytes vector) reg.GPVirtual {
	zero, mask := YMM(), GP64()
	VPXOR(bytes, bytes, zero)
	VPMOVMSKB(apply(VPCMPEQB, bytes, zero), mask.As32())
	NOTL(mask.As32())
	return mask
}

// pick looks the bits' positions up, a byte for each.
func (avx2) pick(mask reg.GPVirtual, first vector) vector {
	var positions [256]uint64
	for bits := range positions {
		for bit := 7; bit >= 0; bit-- {
			if bits>>bit&1 == 1 {
				positions[bits] = positions[bits]<<8 | uint64(bit)
			}
		}
	}
	start, picked := GP64(), YMM()
	LEAQ(table("positions", positions[:]...), start)
	VPMOVZXBD(Mem{Base: start, Index: mask, Scale: 8}, picked)
	return apply(VPADDD, picked, first)
}
