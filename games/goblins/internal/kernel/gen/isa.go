package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// An instructionSet emits the operations that differ between AVX2 and AVX-512. Both use 256-bit vectors:
// wider groups would include more unchanged cells, and every sideways load would cross a cache line.
type instructionSet interface {
	name() string
	// zeroBelow returns a copy of a in which every lane below the threshold is 0.
	zeroBelow(a vector, threshold Op) vector
	// orAnd computes dst |= a & b.
	orAnd(dst, a vector, b Op)
	// nonzeroMask returns a mask with one bit set for each byte that is not 0.
	nonzeroMask(bytes vector) reg.GPVirtual
	// compressIndexes returns base + i for each bit i that is set in the mask's low byte,
	// packed into the low 32-bit lanes. All lanes of base must be equal.
	compressIndexes(mask reg.GPVirtual, base vector) vector
}

type avx2 struct{}

func (avx2) name() string { return "AVX2" }

func (avx2) zeroBelow(a vector, threshold Op) vector {
	return apply(VANDPD, a, compare(a, greaterOrEqual, threshold))
}

func (avx2) orAnd(dst, a vector, b Op) {
	VORPD(apply(VANDPD, a, b), dst, dst)
}

func (avx2) nonzeroMask(bytes vector) reg.GPVirtual {
	zero, mask := YMM(), GP64()
	VPXOR(bytes, bytes, zero)
	VPMOVMSKB(apply(VPCMPEQB, bytes, zero), mask.As32())
	NOTL(mask.As32())
	return mask
}

// compressIndexes uses a lookup table, which has the positions of each mask's set bits, one in each byte.
func (avx2) compressIndexes(mask reg.GPVirtual, base vector) vector {
	var positions [256]uint64
	for bits := range positions {
		for bit := 7; bit >= 0; bit-- {
			if bits>>bit&1 == 1 {
				positions[bits] = positions[bits]<<8 | uint64(bit)
			}
		}
	}
	start, offsets := GP64(), YMM()
	LEAQ(table("positions", positions[:]...), start)
	VPMOVZXBD(Mem{Base: start, Index: mask, Scale: 8}, offsets)
	return apply(VPADDD, offsets, base)
}

type avx512 struct{}

func (avx512) name() string { return "AVX512" }

func (avx512) zeroBelow(a vector, threshold Op) vector {
	keep, result := K(), YMM()
	VCMPPD(greaterOrEqual, threshold, a, keep)
	VMOVAPD_Z(a, keep, result)
	return result
}

func (avx512) orAnd(dst, a vector, b Op) {
	const truthTable = 0xF0 | 0xCC&0xAA // dst | a & b
	VPTERNLOGD(U8(truthTable), b, a, dst)
}

func (avx512) nonzeroMask(bytes vector) reg.GPVirtual {
	nonzero, mask := K(), GP64()
	VPTESTMB(bytes, bytes, nonzero)
	KMOVD(nonzero, mask.As32())
	return mask
}

func (avx512) compressIndexes(mask reg.GPVirtual, base vector) vector {
	selected, result := K(), YMM()
	KMOVB(mask.As32(), selected)
	zeroToSeven := table("zeroToSeven", 1<<32, 3<<32|2, 5<<32|4, 7<<32|6)
	VPCOMPRESSD_Z(apply(VPADDD, base, zeroToSeven), selected, result)
	return result
}
