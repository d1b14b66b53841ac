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
	loadKernel()
	Package(".")
	ConstraintExpr("!purego")
	mirrorSides()
	for _, set := range []instructionSet{avx2{}, avx512{}} {
		wake(set)
		step(set)
	}
	Generate()
}
