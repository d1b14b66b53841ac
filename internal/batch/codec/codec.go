// Package codec encodes batch specs and results as CBOR (RFC 8949), to send them to workers and to store them.
//
// Unlike JSON, CBOR preserves every bit of a float and distinguishes 1 from 1.0. Unlike gob, it preserves −0 and
// a pointer to 0, and it encodes equal values as equal bytes, which the resume key relies on. As with JSON, json
// tags apply and unexported fields are left out.
package codec

import (
	"math"
	"reflect"
	"sync"

	"github.com/fxamacker/cbor/v2"
)

// Raw is an already encoded value that is embedded in another.
type Raw = cbor.RawMessage

var encodeMode = sync.OnceValues(cbor.EncOptions{
	Sort:       cbor.SortBytewiseLexical,
	NaNConvert: cbor.NaNConvertNone,
	InfConvert: cbor.InfConvertNone,
}.EncMode)

var decodeMode = sync.OnceValues(cbor.DecOptions{
	MaxArrayElements: math.MaxInt32,
	MaxMapPairs:      math.MaxInt32,
	IntDec:           cbor.IntDecConvertSignedOrFail,
	UTF8:             cbor.UTF8DecodeInvalid,
}.DecMode)

// Encode returns the CBOR encoding of a value.
func Encode(value any) ([]byte, error) {
	mode, err := encodeMode()
	if err != nil {
		return nil, err
	}
	return mode.Marshal(value)
}

// Decode decodes data into the value that target points to. An integer in an interface becomes an int.
func Decode(data []byte, target any) error {
	mode, err := decodeMode()
	if err != nil {
		return err
	}
	if err := mode.Unmarshal(data, target); err != nil {
		return err
	}
	restoreInts(reflect.ValueOf(target))
	return nil
}

// Decoder returns a function that decodes data, in the form that lab.Job and lab.AnyKind expect.
func Decoder(data []byte) func(target any) error {
	return func(target any) error { return Decode(data, target) }
}

// restoreInts converts each int64 in an interface to an int. The library decodes integers as int64, but
// parameters and script tables hold ints.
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
