package main

import (
	"go/constant"
	"go/types"
	"log"
	"math/bits"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
	"golang.org/x/tools/go/packages"
)

// Offsets and constants are read from the Go source, so that the assembly cannot drift from it.
var (
	kernel, rules *types.Scope
	sizes         = types.SizesFor("gc", "amd64")
)

func loadKernel() {
	load := func(path string) *types.Scope {
		// Syntax makes it check the source, which has the unexported names too.
		mode := packages.NeedTypes | packages.NeedSyntax | packages.NeedImports
		loaded, err := packages.Load(&packages.Config{Mode: mode}, path)
		if err != nil {
			log.Fatal(err)
		}
		return loaded[0].Types.Scope()
	}
	kernel, rules = load("."), load("../rules")
}

func value(scope *types.Scope, name string) float64 {
	v, _ := constant.Float64Val(scope.Lookup(name).(*types.Const).Val())
	return v
}

func word(scope *types.Scope, name string) uint64 {
	v, _ := constant.Uint64Val(scope.Lookup(name).(*types.Const).Val())
	return v
}

func sizeOf(typeName string) int {
	return int(sizes.Sizeof(kernel.Lookup(typeName).Type()))
}

// shift is the shift that multiplies an index by a size.
func shift(size int) Constant {
	if bits.OnesCount(uint(size)) != 1 {
		log.Fatalf("a size of %d bytes is no power of two", size)
	}
	return U8(bits.TrailingZeros(uint(size)))
}

// A record is one of the kernel's structs, behind a pointer in a register.
type record struct {
	typeName string
	pointer  reg.Register
}

func loadBoard() record { return record{"board", Load(Param("b"), GP64())} }

// at is where a field is. For a slice, that is where the pointer to its first element is.
func (r record) at(name string) Mem {
	var fields []*types.Var
	for field := range kernel.Lookup(r.typeName).Type().Underlying().(*types.Struct).Fields() {
		if fields = append(fields, field); field.Name() == name {
			return Mem{Base: r.pointer, Disp: int(sizes.Offsetsof(fields)[len(fields)-1])}
		}
	}
	panic(r.typeName + " has no field " + name)
}

// get loads a field that is an int, or a slice's pointer.
func (r record) get(name string) reg.GPVirtual {
	value := GP64()
	MOVQ(r.at(name), value)
	return value
}
