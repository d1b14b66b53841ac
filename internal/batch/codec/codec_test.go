package codec

import (
	"bytes"
	"fmt"
	"math"
	"reflect"
	"testing"

	"pgregory.net/rapid"
)

func roundTrip[T any](t interface{ Fatal(...any) }, value T) (decoded T) {
	data, err := Encode(value)
	if err == nil {
		err = Decode(data, &decoded)
	}
	if err != nil {
		t.Fatal(err)
	}
	return decoded
}

func TestFloatsKeepEveryBit(t *testing.T) {
	const (
		negativeZero  = 1 << 63
		infinity      = 0x7ff << 52
		signallingNaN = 0x7ff<<52 | 1
		quietNaN      = 0xfff8<<48 | 12345
	)
	special := []uint64{0, 1, negativeZero, infinity, infinity | negativeZero, signallingNaN, quietNaN}
	rapid.Check(t, func(t *rapid.T) {
		for _, bits := range append(special, rapid.Uint64().Draw(t, "bits")) {
			x := math.Float64frombits(bits)
			got := roundTrip(t, struct {
				Field   float64
				Pointer *float64
				Any     any
			}{Field: x, Pointer: &x, Any: x})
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
		Seed:   math.MaxUint64,
		Points: []map[string]any{{"whole": 1, "number": 1.0, "text": "\xff"}},
		Rows:   [][]any{{-3, nil, true}, {}},
		Many:   make([]int, 200_000),
	}
	if got := roundTrip(t, want); !reflect.DeepEqual(got, want) {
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
		t.Errorf("the encodings differ, with error %v", err)
	}
}
