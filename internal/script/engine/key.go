package engine

import (
	"errors"
	"fmt"
	"strconv"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"

	"github.com/ludoprobe/ludoprobe/lab"
)

// maxKeyLength stops a state that nests or grows without limit.
const maxKeyLength = 10_000

// appendKey appends a value's key: a canonical text that identifies a state or an outcome, and is also shown to
// users. Unlike Starlark's hashes, a key is the same in every process. Only immutable values have keys.
func appendKey(key []byte, value starlark.Value) (_ []byte, err error) {
	if len(key) > maxKeyLength {
		return key, tooLargef("a state or an outcome is longer than %d characters when written out; "+
			"check whether it grows without limit", maxKeyLength)
	}
	switch v := value.(type) {
	case starlark.Int:
		if n, fits := v.Int64(); fits {
			return strconv.AppendInt(key, n, 10), nil
		}
		return append(key, v.String()...), nil
	case starlark.String:
		return strconv.AppendQuote(key, string(v)), nil
	case starlark.Bool, starlark.NoneType, starlark.Float, starlark.Bytes, *deck:
		return append(key, v.String()...), nil
	case starlark.Tuple:
		key = append(key, '(')
		for i := 0; i < len(v) && err == nil; i++ {
			key, err = appendKey(appendComma(key, i), v[i])
		}
		if len(v) == 1 {
			key = append(key, ',')
		}
		return append(key, ')'), err
	case *starlarkstruct.Struct:
		key = append(key, "struct("...)
		for i := 0; i < v.Len() && err == nil; i++ {
			name, field := v.AttrAt(i)
			key = appendComma(key, i)
			key = append(key, name...)
			key = append(key, '=')
			key, err = appendKey(key, field)
		}
		return append(key, ')'), err
	case *distribution:
		return key, errors.New("a distribution is not an outcome; call roll on it first")
	}
	return key, fmt.Errorf("a %s cannot be part of a state or an outcome; use numbers, text, tuples, structs and decks",
		value.Type())
}

// appendComma appends the separator that goes before the item at an index.
func appendComma(key []byte, index int) []byte {
	if index > 0 {
		return append(key, ", "...)
	}
	return key
}

// display formats any value for a message or a trace, and shortens it if it is long.
func display(value starlark.Value) string {
	key, err := appendKey(nil, value)
	if err != nil && !errors.Is(err, lab.ErrTooLarge) {
		return Printable(value.String())
	}
	return Printable(string(key))
}

// label is like display, but writes a string without quotes, as a user would type it.
func label(value starlark.Value) string {
	if text, isString := value.(starlark.String); isString {
		return Printable(string(text))
	}
	return display(value)
}

// A valueSet holds distinct values in insertion order.
type valueSet struct {
	values    []starlark.Value
	indexes   map[string]int // by key
	keyBuffer []byte
}

// add returns the value's index, and adds the value if it is new.
func (s *valueSet) add(value starlark.Value) (index int, err error) {
	s.keyBuffer, err = appendKey(s.keyBuffer[:0], value)
	if err != nil {
		return 0, err
	}
	index, known := s.indexes[string(s.keyBuffer)]
	if !known {
		if s.indexes == nil {
			s.indexes = map[string]int{}
		}
		index = len(s.values)
		s.indexes[string(s.keyBuffer)] = index
		s.values = append(s.values, value)
	}
	return index, nil
}
