package main

import (
	"fmt"
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	lanes      = 4
	vectorSize = 32
)

type vector = reg.VecVirtual

// Predicates of VCMPPD.
const (
	less     = U8(0x11)
	atMost   = U8(0x12)
	notEqual = U8(0x0C)
	atLeast  = U8(0x1D)
	greater  = U8(0x1E)
)

// An instructionSet is what AVX2 and AVX-512 do differently. Both work on 256 bits: wider runs
// would hold more sleeping cells, and cross a cache line with every sideways load.
type instructionSet interface {
	name() string
	// keepAtLeast returns a with every lane below least set to 0.
	keepAtLeast(a vector, least Op) vector
	// addBoth sets in to each bit that is in both a and b.
	addBoth(to, a vector, b Op)
	// nonzero returns a mask with a bit for each byte that is not 0.
	nonzero(bytes vector) reg.GPVirtual
	// pick returns, packed low, first + i for each bit i in the mask's low byte. All first's lanes are equal.
	pick(mask reg.GPVirtual, first vector) vector
}

func load(from Mem) vector {
	v := YMM()
	VMOVUPD(from, v)
	return v
}

// apply returns a new vector that is a ∘ b. Go's assembler takes the operands the other way round.
func apply(instruction func(...Op), a vector, b Op) vector {
	result := YMM()
	instruction(b, a, result)
	return result
}

// where returns a vector of all ones in the lanes where a is to b as the predicate says, and of zeros elsewhere.
func where(a vector, predicate U8, b Op) vector {
	holds := YMM()
	VCMPPD(predicate, b, a, holds)
	return holds
}

var tables = map[string]Mem{}

// table returns read-only data, which is written once however often it is asked for.
func table(name string, words ...uint64) Mem {
	if _, written := tables[name]; !written {
		tables[name] = GLOBL(name, RODATA|NOPTR)
		for i, word := range words {
			DATA(8*i, U64(word))
		}
	}
	return tables[name]
}

// everyLane returns a vector in memory that has the same 64 bits in each lane.
func everyLane(word uint64) Mem {
	return table(fmt.Sprintf("every%016x", word), word, word, word, word)
}

func number(x float64) Mem { return everyLane(math.Float64bits(x)) }
