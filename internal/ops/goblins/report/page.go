package report

import (
	"bytes"
	"context"
	"embed"
	"html/template"
	"slices"
	"strings"

	"github.com/ludoprobe/ludoprobe/games/goblins"
	"github.com/ludoprobe/ludoprobe/internal/ops/goblins/replay"
	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/internal/version"
)

//go:embed page.html page.css
var files embed.FS

// A page is what the template shows.
type page struct {
	Title, Settings, Verdict, Version string
	Example                           bool
	Games, MaxTotal, Ties             int
	Tribes                            []*tribe // in the standings' order
	Players                           []player
	Worlds                            []world
}

// A tribe is one row of the standings. Its place decides its number and colour throughout the page.
type tribe struct {
	goblins.Standing
	Entry goblins.Entry
	Place int // from 0
	Bar   bar
	index int // among the contest's entries
}

// A bar is an estimate with its interval, in percent of an axis that starts at 0.
type bar struct{ Value, Low, Width float64 }

func newBar(value float64, interval [2]float64, axis float64) bar {
	scale := 100 / max(axis, 1)
	return bar{value * scale, interval[0] * scale, (interval[1] - interval[0]) * scale}
}

type player struct {
	Name   string
	Tribes []*tribe // the best first
}

// HTML returns a self-contained page. replayName returns the path of a game's file, relative to the page.
func (r Report) HTML(
	ctx context.Context, options goblins.Options, replayName func(goblins.Round, int) string,
) ([]byte, error) {
	p := page{
		Title: r.title(), Settings: r.describeSettings(), Verdict: r.verdict(), Version: version.Number,
		Example: r.Example, Games: r.Games, MaxTotal: 100 * r.Games * len(r.Rounds), Tribes: r.tribes(),
	}
	p.Players = playersOf(p.Tribes)
	for _, t := range p.Tribes {
		if t.TiedWithNext {
			p.Ties++
		}
	}
	for _, round := range r.Rounds {
		w, err := r.world(ctx, options, round, p.Tribes)
		if err != nil {
			return nil, err
		}
		w.Replay = replayName(round, w.Typical-1)
		p.Worlds = append(p.Worlds, w)
	}

	layout, err := template.New("page.html").Funcs(template.FuncMap{
		"integer": render.Number[int], "number": render.Number[float64], "chance": chance, "count": render.Count,
		"capitalise": capitalise, "interval": interval, "ranks": ranks, "add": func(a, b int) int { return a + b },
		"colour":     func(place int) string { return render.Hex(render.Series(place)) },
		"ink":        func(place int) string { return render.Hex(render.InkOn(render.Series(place))) },
		"scorched":   func() string { return render.Hex(replay.Scorched) },
		"wilderness": func() string { return render.Hex(replay.Wilderness) },
	}).ParseFS(files, "*")
	if err != nil {
		return nil, err
	}
	var html bytes.Buffer
	err = layout.Execute(&html, p)
	return html.Bytes(), err
}

func (r Report) tribes() []*tribe {
	var axis float64
	for _, s := range r.Standings {
		axis = max(axis, s.Interval[1])
	}
	var tribes []*tribe
	for place, s := range r.Standings {
		index := slices.IndexFunc(r.Contest.Entries, func(e goblins.Entry) bool { return e.Name == s.Name })
		tribes = append(tribes, &tribe{s, r.Contest.Entries[index], place, newBar(s.Total, s.Interval, axis), index})
	}
	return tribes
}

// playersOf groups the tribes by player, in the order of each player's best tribe.
func playersOf(tribes []*tribe) (players []player) {
	for _, t := range tribes {
		if t.Player == "" {
			continue
		}
		i := slices.IndexFunc(players, func(p player) bool { return strings.EqualFold(p.Name, t.Player) })
		if i < 0 {
			i = len(players)
			players = append(players, player{Name: t.Player})
		}
		players[i].Tribes = append(players[i].Tribes, t)
	}
	return players
}
