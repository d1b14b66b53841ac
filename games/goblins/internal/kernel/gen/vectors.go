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
	vectorSize = 32 // in bytes
)

type vector = reg.VecVirtual

// Predicates of VCMPPD.
const (
	less           = U8(0x11)
	lessOrEqual    = U8(0x12)
	notEqual       = U8(0x0C)
	greaterOrEqual = U8(0x1D)
	greater        = U8(0x1E)
)

func load(from Mem) vector {
	v := YMM()
	VMOVUPD(from, v)
	return v
}

// apply emits "a op b", and returns the result in a new vector. Go's assembler takes the operands in reverse order.
func apply(instruction func(...Op), a vector, b Op) vector {
	result := YMM()
	instruction(b, a, result)
	return result
}

// compare returns a vector with all bits set in the lanes where "a predicate b" is true, and zeros elsewhere.
func compare(a vector, predicate U8, b Op) vector {
	result := YMM()
	VCMPPD(predicate, b, a, result)
	return result
}

var tables = map[string]Mem{}

// table returns the address of read-only data. The data is emitted only the first time that a name is used.
func table(name string, words ...uint64) Mem {
	if _, written := tables[name]; !written {
		tables[name] = GLOBL(name, RODATA|NOPTR)
		for i, word := range words {
			DATA(8*i, U64(word))
		}
	}
	return tables[name]
}

// broadcastBits returns a vector in memory that has the same 64 bits in each lane.
func broadcastBits(word uint64) Mem {
	return table(fmt.Sprintf("every%016x", word), word, word, word, word)
}

// broadcastFloat returns a vector in memory that has x in each lane.
func broadcastFloat(x float64) Mem { return broadcastBits(math.Float64bits(x)) }
