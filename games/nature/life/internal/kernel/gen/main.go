// Command gen writes the kernel's AVX2 and AVX-512 assembly with avo. Run it with go generate.
//
// The kernel is bit-sliced: each bit of a vector is one cell, and neighbours are counted with adders made of
// bitwise operations. strip.go emits the loops, and an instructionSet supplies the operations.
package main

import (
	"log"
	"os"

	. "github.com/mmcloughlin/avo/build"
)

func main() {
	if err := os.Chdir(".."); err != nil {
		log.Fatal(err)
	}
	Package(".")
	ConstraintExpr("!purego")
	for _, set := range []instructionSet{avx2{}, avx512{}} {
		emitStripFunc("conway", set, set.conway)
		emitStripFunc("anyRule", set, func(c neighbourCount) vector { return lookUpRule(set, c) })
	}
	Generate()
}
