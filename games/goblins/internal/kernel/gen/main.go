// Command gen generates the kernel's assembly with avo. Run it with go generate.
//
// It emits the three functions of ../portable.go, which is the easiest way to learn what they do:
// copySideGhosts once, and findActive and step for each instruction set.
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
	loadScopes()
	Package(".")
	ConstraintExpr("!purego")
	emitCopySideGhosts()
	for _, set := range []instructionSet{avx2{}, avx512{}} {
		emitFindActive(set)
		emitStep(set)
	}
	Generate()
}
