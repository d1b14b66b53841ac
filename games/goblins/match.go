package goblins

import (
	"context"

	"github.com/ludoprobe/ludoprobe/games/goblins/internal/rules"
)

// A Result is where a tribe stands. A destroyed tribe has no cells, and keeps its points.
type Result struct {
	Name           string  `json:"name"`
	Population     float64 `json:"population"` // of villages and colonies
	CivilPoints    float64 `json:"civil_points"`
	MilitaryPoints float64 `json:"military_points"`
	CivilLevel     int     `json:"civil_level"`
	MilitaryLevel  int     `json:"military_level"`
	Cells          int     `json:"cells"`
}

// Cap returns the largest population that one of the tribe's cells can have.
func (r Result) Cap() float64 { return r.levels().Cap() }

// Reach returns how many cells away the tribe can hit: 1 by melee, 2 with archers, 3 with catapults.
func (r Result) Reach() int { return r.levels().Reach() }

func (r Result) levels() *rules.Tribe {
	return &rules.Tribe{Civil: rules.Science{Level: r.CivilLevel}, Military: rules.Science{Level: r.MilitaryLevel}}
}

// A Cell is one place on the map.
type Cell struct {
	Tribe      int // its owner's index among the game's tribes, or -1 if it is empty
	Population float64
}

// Village reports whether the cell is large enough to have a budget. A smaller one is a colony.
func (c Cell) Village() bool { return rules.IsVillage(c.Population) }

// A Match is a game in play.
type Match struct {
	game   Game
	week   int
	engine engine
	tribes []rules.Tribe
}

// Play plays the game to its end, and returns a result for each of its tribes, in their order.
func (g Game) Play(ctx context.Context, options Options) ([]Result, error) {
	match, err := g.Start(options)
	if err != nil {
		return nil, err
	}
	const reports = 100
	for i := 1; i <= reports; i++ {
		if err := match.PlayUntil(ctx, g.Weeks*i/reports); err != nil {
			return nil, err
		}
		options.report(match.week, g.Weeks)
	}
	return match.Results(), nil
}

// Start checks the game, and returns it as it is before its first week.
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

func (g Game) startOn(engine engine) *Match {
	tribes := make([]rules.Tribe, len(g.Tribes))
	for i, t := range g.Tribes {
		tribes[i] = rules.Tribe{
			X: t.X, Y: t.Y, SwitchWeek: t.SwitchWeek,
			Shares:    rules.Shares{Tech: t.Tech, Exp: t.Exp, Eco: t.Eco},
			NewShares: rules.Shares{Tech: t.NewTech, Exp: t.NewExp, Eco: t.NewEco},
		}
	}
	engine.Start(g.Width, g.Height, tribes)
	return &Match{game: g, engine: engine, tribes: tribes}
}

// PlayUntil plays on to the end of the given week, or of the game if that comes first.
func (m *Match) PlayUntil(ctx context.Context, week int) error {
	for ; m.week < min(week, m.game.Weeks); m.week++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		m.engine.PlayWeek()
	}
	return nil
}

// Cell returns the cell at (x, y). The map is a torus, so any coordinates will do.
func (m *Match) Cell(x, y int) Cell {
	width, height := m.game.Width, m.game.Height
	tribe, population := m.engine.Cell(rules.Wrap(x%width, width), rules.Wrap(y%height, height))
	return Cell{Tribe: tribe, Population: population}
}

// Results returns where each tribe stands now, in the game's order.
func (m *Match) Results() []Result {
	results := make([]Result, len(m.tribes))
	for i, t := range m.tribes {
		results[i] = Result{
			Name:        m.game.Tribes[i].Name,
			CivilPoints: t.Civil.Points, MilitaryPoints: t.Military.Points,
			CivilLevel: t.Civil.Level, MilitaryLevel: t.Military.Level,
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
