// Command gen writes the kernel's assembly. Run it with go generate.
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
		stepStrip("conway", set, set.conway)
		stepStrip("anyRule", set, func(c count) vector { return lookUp(set, c) })
	}
	Generate()
}
