package play

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/lab"
)

// Rules are a game whose parameters are not set yet.
type Rules interface {
	// Schema lists the parameters, and the metrics that the game's states append as a [Measurer].
	Schema() lab.Schema
	// Bind returns the game with the given values. Each worker calls it for itself.
	Bind(lab.Values) (Game, error)
}

// A Model is a game that is played by bots, as a lab.Model. Its metrics are, in order:
//
//   - score_0, score_1 and so on, for each seat, and then win_0, win_1 and so on. A seat that a game lacks has NaN.
//   - the metrics of the Rules.
//   - if Rotate is set, "score of NAME" and then "win of NAME", for each different name in Bots.
//   - "simulations run", which counts the work of the search bots.
type Model struct {
	Rules Rules
	// Seats is the most players that any game of the study has, or 0 to leave out the seats' metrics.
	Seats int
	// Bots names the bot in each seat, or one bot for all; see [NewBot]. A game with fewer players uses the first ones.
	Bots []string
	// Rotate makes a trial play its seed once for each seat, and move every bot on by one seat each time.
	// The trial's metrics are the means of those games, except that the simulations are added up.
	Rotate bool
}

// Schema implements lab.Model.
func (m Model) Schema() lab.Schema {
	schema := m.Rules.Schema()
	var metrics []lab.Metric
	add := func(format string, arg any) {
		metrics = append(metrics, lab.Metric{Name: fmt.Sprintf(format, arg)})
	}
	for _, format := range []string{"score_%d", "win_%d"} {
		for seat := range m.Seats {
			add(format, seat)
		}
	}
	metrics = append(metrics, schema.Metrics...)
	for _, name := range m.rotatedBots() {
		add("score of %s", name)
		add("win of %s", name)
	}
	metrics = append(metrics, lab.Metric{Name: "simulations run"})
	schema.Metrics = metrics
	return schema
}

// rotatedBots returns the different names in Bots, or nil unless Rotate is set.
func (m Model) rotatedBots() (names []string) {
	for _, name := range m.Bots {
		if m.Rotate && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// Bind implements lab.Model.
func (m Model) Bind(values lab.Values) (lab.Trial, error) {
	game, err := m.Rules.Bind(values)
	if err != nil {
		return nil, err
	}
	players := game.Players()
	if m.Seats > 0 && players > m.Seats {
		return nil, fault.Newf("this game has %d players, but the study has only %d seats", players, m.Seats)
	}
	names := m.Bots
	if len(names) == 1 {
		names = slices.Repeat(names, players)
	} else if len(names) > players && len(names) <= m.Seats {
		names = names[:players]
	}
	match, err := NewMatch(game, names)
	if err != nil {
		return nil, err
	}
	t := &trial{model: m, match: match, names: slices.Clone(names), reported: m.rotatedBots()}
	return t.play, nil
}

type trial struct {
	model    Model
	match    *Match
	names    []string // of the bot in each seat
	reported []string // the bots that have metrics
	row      []float64
}

func (t *trial) play(ctx context.Context, seed lab.Seed, metrics []float64) error {
	games := 1
	if t.model.Rotate {
		games = len(t.names)
	}
	clear(metrics)
	simulationsBefore := t.match.Simulations()
	for range games {
		end, err := t.match.Play(ctx, seed)
		if err == nil {
			err = t.measure(end)
		}
		if err != nil {
			return err
		}
		for i, x := range t.row {
			metrics[i] += x
		}
		if t.model.Rotate {
			rotate(t.match.Bots)
			rotate(t.names)
		}
	}
	for i := range t.row {
		metrics[i] /= float64(games)
	}
	metrics[len(t.row)] = float64(t.match.Simulations() - simulationsBefore)
	return nil
}

// measure sets row to one game's metrics, without the simulations.
func (t *trial) measure(end State) (err error) {
	scores := end.Scores()
	t.row = t.row[:0]
	for _, metric := range []func([]float64, int) float64{scoreOf, WinShare} {
		for seat := range t.model.Seats {
			if seat < len(scores) {
				t.row = append(t.row, metric(scores, seat))
			} else {
				t.row = append(t.row, math.NaN())
			}
		}
	}
	if measurer, ok := end.(Measurer); ok {
		t.row, err = measurer.AppendMetrics(t.row)
	}
	for _, name := range t.reported {
		var score, win, seats float64
		for seat := range scores {
			if t.names[seat] == name {
				score += scores[seat]
				win += WinShare(scores, seat)
				seats++
			}
		}
		t.row = append(t.row, score/seats, win/seats)
	}
	return err
}

// rotate moves each item to the next place, and the last to the first.
func rotate[T any](items []T) {
	last := items[len(items)-1]
	copy(items[1:], items)
	items[0] = last
}
