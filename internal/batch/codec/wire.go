// Package codec is the form in which specs and results travel and are stored: CBOR (RFC 8949).
//
// Unlike JSON, it keeps every bit of a float and tells 1 from 1.0. Unlike gob, it keeps −0 and a
// pointer to 0, and gives equal values equal bytes. Like JSON, it follows json tags, and leaves
// unexported fields out.
package codec

import (
	"math"
	"reflect"
	"sync"

	"github.com/fxamacker/cbor/v2"
)

// Raw is a value that is encoded already, as part of another.
type Raw = cbor.RawMessage

var encoding = sync.OnceValues(cbor.EncOptions{
	Sort: cbor.SortBytewiseLexical, NaNConvert: cbor.NaNConvertNone, InfConvert: cbor.InfConvertNone,
}.EncMode)

var decoding = sync.OnceValues(cbor.DecOptions{
	MaxArrayElements: math.MaxInt32, MaxMapPairs: math.MaxInt32, IntDec: cbor.IntDecConvertSignedOrFail, UTF8: cbor.UTF8DecodeInvalid,
}.DecMode)

// Encode returns a value's bytes.
func Encode(value any) ([]byte, error) {
	mode, err := encoding()
	if err != nil {
		return nil, err
	}
	return mode.Marshal(value)
}

// Decode fills in what into points to. A whole number in an interface becomes an int.
func Decode(data []byte, into any) error {
	mode, err := decoding()
	if err == nil {
		err = mode.Unmarshal(data, into)
	}
	if err == nil {
		restoreInts(reflect.ValueOf(into))
	}
	return err
}

// Decoder is Decode for one piece of data, as a lab.Job and a lab.AnyKind ask for it.
func Decoder(data []byte) func(into any) error {
	return func(into any) error { return Decode(data, into) }
}

// restoreInts undoes the library's choice of int64, since parameters and scripts' tables hold ints.
func restoreInts(v reflect.Value) {
	switch v.Kind() {
	case reflect.Interface:
		if v.Elem().Kind() == reflect.Int64 && v.CanSet() {
			v.Set(reflect.ValueOf(int(v.Elem().Int())))
		}
	case reflect.Pointer:
		restoreInts(v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			restoreInts(v.Field(i))
		}
	case reflect.Slice, reflect.Array:
		if isNumber := v.Type().Elem().Kind() <= reflect.Complex128; !isNumber {
			for i := range v.Len() {
				restoreInts(v.Index(i))
			}
		}
	case reflect.Map:
		for key, value := range v.Seq2() {
			settable := reflect.New(value.Type()).Elem()
			settable.Set(value)
			restoreInts(settable)
			v.SetMapIndex(key, settable)
		}
	}
}
