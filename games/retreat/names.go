package retreat

import (
	"slices"
	"strings"
	"unicode"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// An index finds values by name, ignoring letter case, punctuation and plural endings.
type index[T any] struct {
	names     []string // in the game's order
	values    []T
	positions map[string]int
}

func (x *index[T]) add(name string, value T) {
	if x.positions == nil {
		x.positions = map[string]int{}
	}
	stem := strings.TrimSuffix(name, "s")
	forms := []string{name, stem, stem + "es", name + "s", name + "es", Plural(name), strings.TrimSuffix(name, "y") + "ies"}
	for _, form := range forms {
		x.positions[normalize(form)] = len(x.names)
	}
	x.names = append(x.names, name)
	x.values = append(x.values, value)
}

// find returns the position of a name. If it is unknown, the error suggests names that contain or resemble it.
func (x *index[T]) find(what, name string) (int, error) {
	if position, known := x.positions[normalize(name)]; known {
		return position, nil
	}
	const minPartLength = 4 // such as "sack"
	if part := normalize(name); len(part) >= minPartLength {
		matches := slices.DeleteFunc(slices.Clone(x.names), func(known string) bool {
			return !strings.Contains(normalize(known), part)
		})
		if len(matches) > 0 {
			suggestions := strings.Join(matches, `" or "`)
			return 0, fault.Newf(`unknown %s %s; did you mean "%s"?`, what, fault.Quote(name), suggestions)
		}
	}
	return 0, fault.Unknown(what, name, x.names)
}

// get returns the value for a name that is known to be valid, and the game's spelling of that name.
func (x *index[T]) get(name string) (T, string) {
	position := x.positions[normalize(name)]
	return x.values[position], x.names[position]
}

func normalize(name string) string {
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

// A Glossary lists every name that a Battle may use, in the game's order.
type Glossary struct {
	Creatures    []Creature `json:"creatures"`
	Artifacts    []Artifact `json:"artifacts"`
	Spells       []string   `json:"spells"`
	Difficulties []string   `json:"difficulties"`
	MaxStacks    int        `json:"max_stacks"` // in an army
}

// A Creature is a kind of unit.
type Creature struct {
	Name    string `json:"name"`
	Plural  string `json:"plural"`
	Faction string `json:"faction"`
}

// An Artifact is an item that a hero carries. The computer flees only to save valuable ones.
type Artifact struct {
	Name  string `json:"name"`
	Worth int    `json:"worth"`
}

// Names returns the glossary.
func Names() Glossary {
	t := tables()
	g := Glossary{
		Spells:       slices.Clone(t.spells.names),
		Difficulties: slices.Clone(difficulties().names),
		MaxStacks:    maxStacks,
	}
	for i, name := range t.creatures.names {
		g.Creatures = append(g.Creatures, Creature{name, Plural(name), t.creatures.values[i].faction})
	}
	for i, name := range t.artifacts.names {
		g.Artifacts = append(g.Artifacts, Artifact{name, t.artifacts.values[i]})
	}
	return g
}
