package main

import (
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

type vector = reg.VecVirtual

// A sum is a number from 0 to 3 at each bit.
type sum struct{ ones, twos vector }

// A count is what decides the fates of some cells: they have low + 2×high neighbours.
type count struct {
	self      Mem
	low, high sum
	table     Mem // the rule
}

// An instructionSet is what AVX2 and AVX-512 do differently. A result is always a new vector.
type instructionSet interface {
	name() string
	vector() vector
	move(from, to Op)

	and(a vector, b Op) vector
	or(a vector, b Op) vector
	xor(a vector, b Op) vector
	// orBoth returns the bits that are in a, or in both b and c.
	orBoth(a, b, c vector) vector
	// choose takes each bit from ifClear or from ifSet, as that bit of by is.
	choose(by, ifClear, ifSet vector) vector
	add(a, b, c vector) sum
	conway(c count) vector

	// noteChanges sets in changes each bit in which a and b differ.
	noteChanges(changes, a vector, b Mem)
	// overlap clears the zero flag if a and b have a bit in common, and sets it otherwise.
	overlap(a vector, b Mem)
}

// apply returns a new vector that is a ∘ b. Go's assembler takes the operands the other way round.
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
