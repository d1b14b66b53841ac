package retreat

import (
	"slices"
	"strings"
	"unicode"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// An index finds things by name, whatever the letter case, punctuation and plural.
type index[T any] struct {
	names  []string // in the game's order
	things []T
	places map[string]int
}

func (x *index[T]) add(name string, thing T) {
	if x.places == nil {
		x.places = map[string]int{}
	}
	stem := strings.TrimSuffix(name, "s")
	for _, form := range []string{name, stem, stem + "es", name + "s", name + "es", Plural(name), strings.TrimSuffix(name, "y") + "ies"} {
		x.places[key(form)] = len(x.names)
	}
	x.names, x.things = append(x.names, name), append(x.things, thing)
}

func (x *index[T]) find(what, name string) (int, error) {
	if place, known := x.places[key(name)]; known {
		return place, nil
	}
	const shortestPart = 4 // such as "sack"
	if part := key(name); len(part) >= shortestPart {
		wholes := slices.DeleteFunc(slices.Clone(x.names), func(whole string) bool { return !strings.Contains(key(whole), part) })
		if len(wholes) > 0 {
			return 0, fault.Newf(`unknown %s %s; did you mean "%s"?`, what, fault.Quote(name), strings.Join(wholes, `" or "`))
		}
	}
	return 0, fault.Unknown(what, name, x.names)
}

// get returns a thing whose name has been checked, and that name as the game has it.
func (x *index[T]) get(name string) (T, string) {
	place := x.places[key(name)]
	return x.things[place], x.names[place]
}

func key(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// Plural returns the plural of a creature's name.
func Plural(name string) string {
	for _, ending := range [][2]string{{"man", "men"}, {"f", "ves"}, {"ps", "pes"}, {"x", "xes"}, {"ry", "ry"}} {
		if stem, found := strings.CutSuffix(name, ending[0]); found {
			return stem + ending[1]
		}
	}
	return name + "s"
}
