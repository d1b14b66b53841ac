// Package report formats the outcome of a Goblin Wars contest, as plain text and as a self-contained HTML page.
package report

import (
	"fmt"
	"strings"

	"github.com/ludoprobe/ludoprobe/games/goblins"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

// A Report is a contest's outcome, ready to be formatted.
type Report struct {
	*goblins.Outcome
	Example bool // the field is the bundled example
}

// Text returns the standings for a terminal or a forum post.
func (r Report) Text() string {
	titles := []string{"Rank", "<", "<Tribe", "<Player", "Total", "95% interval", "First", "Ranks"}
	for _, round := range r.Rounds {
		titles = append(titles, capitalise(round.World.Name))
	}
	table := render.NewTable(titles...)
	for _, s := range r.Standings {
		row := []any{s.Rank, tieMark(s), s.Name, s.Player, render.Number(s.Total, 1), interval(s), chance(s), ranks(s)}
		for _, round := range r.Rounds {
			row = append(row, render.Number(s.Worlds[round.World.Name], 1))
		}
		table.Add(row...)
	}
	return r.title() + ": " + r.describeSettings() + "\n\n" + render.Paragraph(r.verdict()) + "\n" + table.String() + `
~      its lead over the next tribe may be luck (95% confidence)
First  its chance of first place, if the contest were played again
Ranks  where it would finish in 95% of such contests
`
}

func (r Report) title() string {
	if r.Example {
		return "Goblin Wars, on a made-up example field"
	}
	return "Goblin Wars"
}

func (r Report) describeSettings() string {
	worlds := "each of " + render.Count(len(r.Rounds), "world")
	if len(r.Rounds) == 1 {
		worlds = "the " + r.Rounds[0].World.Name + " world"
	}
	return fmt.Sprintf("%s, %s in %s, seed %d",
		render.Count(len(r.Standings), "tribe"), render.Count(r.Games, "game"), worlds, r.Contest.Seed)
}

// verdict says who won, and how far to trust that.
func (r Report) verdict() string {
	first, second := r.Standings[0], r.Standings[1]
	points := render.Number(first.Total, 1)
	var verdict string
	switch {
	case second.Rank == 1:
		verdict = fmt.Sprintf("First place is shared: %s and %s each have %s points.",
			first.Name, second.Name, points)
	case first.TiedWithNext:
		verdict = fmt.Sprintf("First is %s with %s points, but is not separated from %s: the lead may be luck.",
			first.Name, points, second.Name)
	default:
		verdict = fmt.Sprintf("First is %s with %s points, clear of %s.", first.Name, points, second.Name)
	}

	if top := r.Contest.Settle; top > 0 {
		places := fmt.Sprintf("The top %d places were", top)
		state := "still not settled"
		if top == 1 {
			places = "First place was"
		}
		if r.Settled {
			state = "settled"
		}
		verdict += fmt.Sprintf(" %s %s after %s a world.", places, state, render.Count(r.Games, "game"))
	}
	return verdict
}

func tieMark(s goblins.Standing) string {
	if s.TiedWithNext {
		return "~"
	}
	return ""
}

// chance formats the chance of first place. It is never 0% or 100%, because resampling cannot prove either.
func chance(s goblins.Standing) string {
	return render.Percent(min(max(s.ChanceFirst, 0.001), 0.999), 0)
}

func interval(s goblins.Standing) string {
	return render.Interval(s.Interval, 0)
}

func ranks(s goblins.Standing) string {
	if s.RankRange[0] == s.RankRange[1] {
		return fmt.Sprint(s.RankRange[0])
	}
	return fmt.Sprintf("%d to %d", s.RankRange[0], s.RankRange[1])
}

func capitalise(word string) string { return strings.ToUpper(word[:1]) + word[1:] }
