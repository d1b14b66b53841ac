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

// Offsets and constants are read from the Go source, so that the assembly always matches it.
var (
	kernel, rules *types.Scope
	sizes         = types.SizesFor("gc", "amd64")
)

func loadScopes() {
	load := func(path string) *types.Scope {
		// NeedSyntax type-checks the source, which gives the unexported names too.
		mode := packages.NeedTypes | packages.NeedSyntax | packages.NeedImports
		loaded, err := packages.Load(&packages.Config{Mode: mode}, path)
		if err != nil {
			log.Fatal(err)
		}
		return loaded[0].Types.Scope()
	}
	kernel = load(".")
	rules = load("../rules")
}

func floatConstant(scope *types.Scope, name string) float64 {
	v, _ := constant.Float64Val(scope.Lookup(name).(*types.Const).Val())
	return v
}

func uintConstant(scope *types.Scope, name string) uint64 {
	v, _ := constant.Uint64Val(scope.Lookup(name).(*types.Const).Val())
	return v
}

func sizeOf(typeName string) int {
	return int(sizes.Sizeof(kernel.Lookup(typeName).Type()))
}

// log2 returns the shift count that multiplies an index by size.
func log2(size int) Constant {
	if bits.OnesCount(uint(size)) != 1 {
		log.Fatalf("a size of %d bytes is not a power of two", size)
	}
	return U8(bits.TrailingZeros(uint(size)))
}

// A structPointer is a register that points to one of the kernel's structs.
type structPointer struct {
	typeName string
	register reg.Register
}

func loadBoard() structPointer {
	return structPointer{typeName: "board", register: Load(Param("b"), GP64())}
}

// field returns a field's address. For a slice, that address holds the pointer to its first element.
func (p structPointer) field(name string) Mem {
	var fields []*types.Var
	for field := range kernel.Lookup(p.typeName).Type().Underlying().(*types.Struct).Fields() {
		fields = append(fields, field)
		if field.Name() == name {
			return Mem{Base: p.register, Disp: int(sizes.Offsetsof(fields)[len(fields)-1])}
		}
	}
	panic(p.typeName + " has no field " + name)
}

// load loads an int field, or the data pointer of a slice field, into a new register.
func (p structPointer) load(name string) reg.GPVirtual {
	value := GP64()
	MOVQ(p.field(name), value)
	return value
}

// rowOffsets holds the sizes in bytes of one row and of three rows of a grid.
type rowOffsets struct{ one, three reg.GPVirtual }

func newRowOffsets(stride reg.GPVirtual) rowOffsets {
	three := GP64()
	LEAQ(Mem{Base: stride, Index: stride, Scale: 2}, three)
	return rowOffsets{one: stride, three: three}
}

// around returns the addresses one, two and three rows to the north and south of a pointer.
func (r rowOffsets) around(here reg.Register) (north, south [3]Mem) {
	top := GP64()
	MOVQ(here, top)
	SUBQ(r.three, top)
	below := func(base, rows reg.Register, times uint8) Mem { return Mem{Base: base, Index: rows, Scale: times} }
	north = [3]Mem{below(top, r.one, 2), below(top, r.one, 1), {Base: top}}
	south = [3]Mem{below(here, r.one, 1), below(here, r.one, 2), below(here, r.three, 1)}
	return north, south
}
