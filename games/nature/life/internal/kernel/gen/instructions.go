package main

import (
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

type vector = reg.VecVirtual

// A sum holds a number from 0 to 3 for each cell, as two bit planes.
type sum struct{ ones, twos vector }

// A neighbourCount is the input of a rule for one vector of cells. Each cell has low + 2×high neighbours.
type neighbourCount struct {
	self      Mem
	low, high sum
	table     Mem // the rule's lookup table
}

// An instructionSet emits the operations in which AVX2 and AVX-512 differ. A result is always a new vector.
type instructionSet interface {
	name() string
	vector() vector
	move(from, to Op)

	and(a vector, b Op) vector
	or(a vector, b Op) vector
	xor(a vector, b Op) vector
	// orAnd returns the bits that are in a, or in both b and c.
	orAnd(a, b, c vector) vector
	// blend takes each bit from ifSet where mask has a 1, and from ifClear elsewhere.
	blend(mask, ifClear, ifSet vector) vector
	// add is a full adder.
	add(a, b, c vector) sum
	conway(c neighbourCount) vector

	// accumulateChanges sets in changes each bit in which a and b differ.
	accumulateChanges(changes, a vector, b Mem)
	// testBits clears the zero flag if a and b have a bit in common, and sets it otherwise.
	testBits(a vector, b Mem)
}

// apply emits a two-operand instruction on a and b, and returns the result.
// Go's assembler takes the operands in reverse order.
func apply(set instructionSet, instruction func(...Op), a, b Op) vector {
	result := set.vector()
	instruction(b, a, result)
	return result
}

func load(set instructionSet, from Op) vector {
	v := set.vector()
	set.move(from, v)
	return v
}
