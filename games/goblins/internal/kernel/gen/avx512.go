package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

type avx512 struct{}

func (avx512) name() string { return "AVX512" }

func (avx512) keepAtLeast(a vector, least Op) vector {
	holds, kept := K(), YMM()
	VCMPPD(atLeast, least, a, holds)
	VMOVAPD_Z(a, holds, kept)
	return kept
}

func (avx512) addBoth(to, a vector, b Op) {
	const firstOrBothOthers = 0xF0 | 0xCC&0xAA
	VPTERNLOGD(U8(firstOrBothOthers), b, a, to)
}

func (avx512) nonzero(bytes vector) reg.GPVirtual {
	holds, mask := K(), GP64()
	VPTESTMB(bytes, bytes, holds)
	KMOVD(holds, mask.As32())
	return mask
}

func (avx512) pick(mask reg.GPVirtual, first vector) vector {
	chosen, picked := K(), YMM()
	KMOVB(mask.As32(), chosen)
	VPCOMPRESSD_Z(apply(VPADDD, first, table("zeroToSeven", 1<<32, 3<<32|2, 5<<32|4, 7<<32|6)), chosen, picked)
	return picked
}
