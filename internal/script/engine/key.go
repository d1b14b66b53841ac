package engine

import (
	"errors"
	"fmt"
	"strconv"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"

	"github.com/ludoprobe/ludoprobe/lab"
)

// longestKey bounds a state that nests or grows without end.
const longestKey = 10_000

// appendKey writes a value so that equal texts mean equal values. The text is also how it is shown.
// Unlike Starlark's hashes, it is the same in every process. Only values that cannot change have one.
func appendKey(key []byte, value starlark.Value) (_ []byte, err error) {
	if len(key) > longestKey {
		return key, tooLargef("a state or outcome takes over %d characters to write down; does it grow without end?", longestKey)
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
			key, err = appendKey(append(append(appendComma(key, i), name...), '='), field)
		}
		return append(key, ')'), err
	case *distribution:
		return key, errors.New("a distribution is not an outcome; call roll on it first")
	}
	return key, fmt.Errorf("a %s cannot be part of a state or an outcome; use numbers, text, tuples, structs and decks", value.Type())
}

func appendComma(key []byte, item int) []byte {
	if item > 0 {
		return append(key, ", "...)
	}
	return key
}

// show writes any value for a person, cut short if it is long.
func show(value starlark.Value) string {
	key, err := appendKey(nil, value)
	if err != nil && !errors.Is(err, lab.ErrTooLarge) {
		return Printable(value.String())
	}
	return Printable(string(key))
}

// A valueSet numbers distinct values in the order in which they come.
type valueSet struct {
	values  []starlark.Value
	numbers map[string]int
	key     []byte
}

func (s *valueSet) number(value starlark.Value) (number int, err error) {
	if s.key, err = appendKey(s.key[:0], value); err != nil {
		return 0, err
	}
	number, known := s.numbers[string(s.key)]
	if !known {
		if s.numbers == nil {
			s.numbers = map[string]int{}
		}
		number = len(s.values)
		s.numbers[string(s.key)], s.values = number, append(s.values, value)
	}
	return number, nil
}
