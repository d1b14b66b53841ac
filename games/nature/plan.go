package nature

import (
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ludoprobe/ludoprobe/games/nature/genome"
	"github.com/ludoprobe/ludoprobe/games/nature/life"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/lab"
)

// The bounds of a map's width and height.
const (
	MinSide = 8 // so that the mate range never wraps round to the bug itself
	MaxSide = 16384
)

const (
	maxMaps       = 16
	maxCells      = 2 * MaxSide * MaxSide
	maxNameLength = 40 // letters, for a map or a player
	maxBugs       = 24_000_000
)

// A Plan holds everything that is needed to create a world.
type Plan struct {
	Seed lab.Seed  `json:"seed"`
	Rule life.Rule `json:"rule"`
	Maps []MapPlan `json:"maps"`
	// Stock is the genome of every founder. If it is nil, each has a random one.
	Stock *genome.Genome `json:"-"`
}

// A MapPlan describes one map.
type MapPlan struct {
	Name     string   `json:"name"`
	Width    int      `json:"width"`
	Height   int      `json:"height"`
	Settings Settings `json:"settings"`
}

// NewPlan returns the plan of a world with the named maps, each 500 × 500. With no names it is the
// default world, of "meadow" and "highland". Any map but the highland starts with the meadow's settings.
func NewPlan(seed lab.Seed, names ...string) Plan {
	if len(names) == 0 {
		names = []string{"meadow", "highland"}
	}
	plan := Plan{Seed: seed, Rule: life.Conway}
	for _, name := range names {
		settings, _ := parseSettings() // the defaults are valid
		if strings.EqualFold(name, "highland") {
			settings.Rocks, settings.Boulder = 0.1, 24
		}
		plan.Maps = append(plan.Maps, MapPlan{name, 500, 500, settings})
	}
	return plan
}

// Set changes a setting of every map, as in "lifespan=500", or of one, as in "highland.rocks=0.2".
func (p *Plan) Set(text string) error {
	maps := p.Maps
	key, _, _ := strings.Cut(text, "=")
	if name, _, hasMap := strings.Cut(key, "."); hasMap {
		i, err := p.mapIndex(strings.TrimSpace(name))
		if err != nil {
			return err
		}
		maps, text = maps[i:i+1], text[len(name)+1:]
	}
	for i := range maps {
		changed, err := parseSettings(append(maps[i].Settings.Texts(), text)...)
		if err != nil {
			return err
		}
		maps[i].Settings = changed
	}
	return nil
}

// mapIndex returns the index of the first map with a name, in any letter case.
func (p *Plan) mapIndex(name string) (int, error) {
	var names []string
	for i, m := range p.Maps {
		if strings.EqualFold(m.Name, name) {
			return i, nil
		}
		names = append(names, m.Name)
	}
	return 0, fault.Unknown("map", name, names)
}

// Check reports every problem with the plan, without building anything.
func (p *Plan) Check() error {
	if len(p.Maps) < 1 || len(p.Maps) > maxMaps {
		return fault.Newf("there are %d maps; a world has 1 to %d", len(p.Maps), maxMaps)
	}
	var faults []error
	var cells, founders float64
	for i, m := range p.Maps {
		faults = append(faults, m.check())
		if first, _ := p.mapIndex(m.Name); first != i {
			faults = append(faults, fault.Newf("two maps are named %s", fault.Quote(m.Name)))
		}
		area := float64(float64(m.Width) * float64(m.Height))
		cells += area
		founders += float64(area * m.Settings.Founders)
	}
	switch err := errors.Join(faults...); {
	case err != nil:
		return err
	case cells > maxCells:
		return fault.Newf("the maps have %.0f cells in all; the most is %d, or two maps of the largest size",
			cells, maxCells)
	case founders > maxBugs:
		return fault.Newf("there would be %.0f founders; the most is %d, so lower the setting founders",
			founders, maxBugs)
	}
	return nil
}

// isMapName reports whether a name is valid. It excludes the punctuation that settings and lists of maps use.
func isMapName(name string) bool {
	isForbidden := func(r rune) bool {
		return !unicode.In(r, unicode.L, unicode.M, unicode.N) && !strings.ContainsRune(" -_", r)
	}
	return name != "" && name == strings.TrimSpace(name) &&
		utf8.RuneCountInString(name) <= maxNameLength && !strings.ContainsFunc(name, isForbidden)
}

func (m MapPlan) check() error {
	if !isMapName(m.Name) {
		return fault.Newf("a map is named %s; a name is 1 to %d letters, digits, spaces, hyphens and underscores",
			fault.Quote(m.Name), maxNameLength)
	}
	if min(m.Width, m.Height) < MinSide || max(m.Width, m.Height) > MaxSide {
		return fault.Newf("map %q is %d × %d; each side must be %d to %d", m.Name, m.Width, m.Height, MinSide, MaxSide)
	}
	_, err := parseSettings(m.Settings.Texts()...)
	return err
}

func (p *Plan) clone() Plan {
	other := *p
	other.Maps = slices.Clone(p.Maps)
	return other
}
