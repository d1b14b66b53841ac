package codec

import (
	"bytes"
	"fmt"
	"math"
	"reflect"
	"testing"

	"pgregory.net/rapid"
)

func travel[T any](t interface{ Fatal(...any) }, value T) (arrived T) {
	data, err := Encode(value)
	if err == nil {
		err = Decode(data, &arrived)
	}
	if err != nil {
		t.Fatal(err)
	}
	return arrived
}

func TestFloatsKeepEveryBit(t *testing.T) {
	const negativeZero, infinity, signalling, quiet = 1 << 63, 0x7ff << 52, 0x7ff<<52 | 1, 0xfff8<<48 | 12345
	rapid.Check(t, func(t *rapid.T) {
		for _, bits := range []uint64{rapid.Uint64().Draw(t, "bits"), 0, 1, negativeZero, infinity, infinity | negativeZero, signalling, quiet} {
			x := math.Float64frombits(bits)
			got := travel(t, struct {
				Field   float64
				Pointer *float64
				Any     any
			}{x, &x, x})
			for _, y := range []float64{got.Field, *got.Pointer, got.Any.(float64)} {
				if math.Float64bits(y) != bits {
					t.Fatalf("%016x became %016x", bits, math.Float64bits(y))
				}
			}
		}
	})
}

func TestValuesKeepTheirTypes(t *testing.T) {
	type spec struct {
		Seed   uint64
		Points []map[string]any
		Rows   [][]any
		None   []int
		Many   []int
	}
	want := spec{
		Seed: math.MaxUint64, Points: []map[string]any{{"whole": 1, "number": 1.0, "text": "\xff"}},
		Rows: [][]any{{-3, nil, true}, {}}, Many: make([]int, 200_000),
	}
	if got := travel(t, want); !reflect.DeepEqual(got, want) {
		t.Errorf("got %#v and %#v", got.Points, got.Rows)
	}
}

func TestEqualMapsHaveEqualBytes(t *testing.T) {
	values := map[string]int{}
	for i := range 50 {
		values[fmt.Sprint(i)] = i
	}
	first, _ := Encode(values)
	if second, err := Encode(values); err != nil || !bytes.Equal(first, second) {
		t.Errorf("they differ, with error %v", err)
	}
}
