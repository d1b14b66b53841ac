package goblins

import (
	"context"
	"errors"
	"fmt"

	"github.com/ludoprobe/ludoprobe/games/goblins/internal/rules"
	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// Limits on a game.
const (
	MaxCells = 4_000_000
	MaxWeeks = 100_000

	minSide = 3
	maxSide = 65_536
)

// A Game is a map size, a number of weeks and the tribes' starting cells.
// Playing it involves no randomness, so a Game also serves as its own replay.
type Game struct {
	Width  int     `json:"width"`
	Height int     `json:"height"`
	Weeks  int     `json:"weeks"`
	Tribes []Tribe `json:"tribes"`
}

// A Tribe is an entry and the cell of its first village. X and Y count from 0.
type Tribe struct {
	Entry
	X int `json:"x"`
	Y int `json:"y"`
}

// Check returns every error in the game, without allocating its map.
// Each message starts with the JSON path of the wrong value in a game file, such as "tribes[2].x: ".
func (g Game) Check() error {
	var errs []error
	failf := func(path, format string, args ...any) {
		errs = append(errs, fault.AtPath(path, fmt.Sprintf(format, args...)))
	}
	checkRange := func(path string, value, low, high int) bool {
		if value < low || value > high {
			failf(path, "it is %d, and must be %d to %d", value, low, high)
			return false
		}
		return true
	}
	widthOK := checkRange("width", g.Width, minSide, maxSide)
	heightOK := checkRange("height", g.Height, minSide, maxSide)
	sidesOK := widthOK && heightOK
	if cells := int64(g.Width) * int64(g.Height); sidesOK && cells > MaxCells {
		failf("height", "%d × %d is %d cells; the maximum is %d", g.Width, g.Height, cells, MaxCells)
	}
	checkRange("weeks", g.Weeks, 1, MaxWeeks)
	if len(g.Tribes) < 1 || len(g.Tribes) > MaxTribes {
		failf("tribes", "there are %d; a game needs 1 to %d", len(g.Tribes), MaxTribes)
		return errors.Join(errs...)
	}

	entries := make([]Entry, len(g.Tribes))
	nameAt := map[[2]int]string{}
	for i, t := range g.Tribes {
		entries[i] = t.Entry
		if sidesOK {
			checkRange(fmt.Sprintf("tribes[%d].x", i), t.X, 0, g.Width-1)
			checkRange(fmt.Sprintf("tribes[%d].y", i), t.Y, 0, g.Height-1)
		}
		start := [2]int{t.X, t.Y}
		if other, taken := nameAt[start]; taken {
			failf(fmt.Sprintf("tribes[%d]", i), "tribe %s already starts at (%d, %d); each tribe needs its own cell",
				fault.Quote(other), t.X, t.Y)
		}
		nameAt[start] = t.Name
	}
	for _, remark := range Review(entries) {
		if !remark.Warning {
			failf(fmt.Sprintf("tribes[%d]", remark.Entry), "%s", remark.Text)
		}
	}
	return errors.Join(errs...)
}

// Play plays the game to its end. It returns one result for each tribe, in the order of g.Tribes.
func (g Game) Play(ctx context.Context, options Options) ([]Result, error) {
	match, err := g.Start(options)
	if err != nil {
		return nil, err
	}
	const progressSteps = 100
	for i := 1; i <= progressSteps; i++ {
		if err := match.PlayUntil(ctx, g.Weeks*i/progressSteps); err != nil {
			return nil, err
		}
		options.reportProgress(match.week, g.Weeks)
	}
	return match.Results(), nil
}

// Start checks the game, and returns a match in which no week has been played yet.
func (g Game) Start(options Options) (*Match, error) {
	if err := g.Check(); err != nil {
		return nil, err
	}
	engine, err := newEngine(options.Kernel)
	if err != nil {
		return nil, err
	}
	return g.startOn(engine), nil
}

// startOn starts the game without checking it. Any earlier match on the same engine becomes invalid.
func (g Game) startOn(engine engine) *Match {
	tribes := make([]rules.Tribe, len(g.Tribes))
	for i, t := range g.Tribes {
		tribes[i] = rules.Tribe{
			X:          t.X,
			Y:          t.Y,
			Shares:     rules.Shares{Tech: t.Tech, Exp: t.Exp, Eco: t.Eco},
			NewShares:  rules.Shares{Tech: t.NewTech, Exp: t.NewExp, Eco: t.NewEco},
			SwitchWeek: t.SwitchWeek,
		}
	}
	engine.Start(g.Width, g.Height, tribes)
	return &Match{game: g, engine: engine, tribes: tribes}
}

// A Match is a game in progress.
type Match struct {
	game   Game
	week   int // the number of weeks played
	engine engine
	tribes []rules.Tribe // the engine updates their science points and levels
}

// PlayUntil plays to the end of the given week, or to the end of the game if that comes first.
func (m *Match) PlayUntil(ctx context.Context, week int) error {
	for ; m.week < min(week, m.game.Weeks); m.week++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		m.engine.PlayWeek()
	}
	return nil
}

// Cell returns the cell at (x, y). The map is a torus, so coordinates outside it wrap around.
func (m *Match) Cell(x, y int) Cell {
	width, height := m.game.Width, m.game.Height
	tribe, population := m.engine.Cell(rules.Wrap(x%width, width), rules.Wrap(y%height, height))
	return Cell{Tribe: tribe, Population: population}
}

// Results returns each tribe's current totals, in the order of the game's tribes.
func (m *Match) Results() []Result {
	results := make([]Result, len(m.tribes))
	for i, t := range m.tribes {
		results[i] = Result{
			Name:           m.game.Tribes[i].Name,
			CivilPoints:    t.Civil.Points,
			MilitaryPoints: t.Military.Points,
			CivilLevel:     t.Civil.Level,
			MilitaryLevel:  t.Military.Level,
		}
	}
	for y := range m.game.Height {
		for x := range m.game.Width {
			if tribe, population := m.engine.Cell(x, y); tribe != rules.Nobody {
				results[tribe].Population += population
				results[tribe].Cells++
			}
		}
	}
	return results
}

// A Cell is one square of the map.
type Cell struct {
	Tribe      int // the owner's index among the game's tribes, or -1 if the cell is empty
	Population float64
}

// Village reports whether the cell is large enough to have a budget. A smaller owned cell is a colony.
func (c Cell) Village() bool { return rules.IsVillage(c.Population) }

// A Result is a tribe's totals at the end of some week. A destroyed tribe has no cells, but keeps its points.
type Result struct {
	Name           string  `json:"name"`
	Population     float64 `json:"population"` // of villages and colonies
	CivilPoints    float64 `json:"civil_points"`
	MilitaryPoints float64 `json:"military_points"`
	CivilLevel     int     `json:"civil_level"`
	MilitaryLevel  int     `json:"military_level"`
	Cells          int     `json:"cells"`
}

// Cap returns the maximum population of one of the tribe's cells.
func (r Result) Cap() float64 { return r.asRulesTribe().Cap() }

// Reach returns how many cells away the tribe can attack: 1 by melee, 2 with archers, 3 with catapults.
func (r Result) Reach() int { return r.asRulesTribe().Reach() }

// asRulesTribe returns a tribe that has only the result's levels set.
func (r Result) asRulesTribe() *rules.Tribe {
	return &rules.Tribe{
		Civil:    rules.Science{Level: r.CivilLevel},
		Military: rules.Science{Level: r.MilitaryLevel},
	}
}
