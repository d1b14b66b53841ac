package playtest

import (
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/render"
)

// maxOptionsShown limits the rows for one choice in a terminal. The most and the least taken options are kept.
const maxOptionsShown = 12

// Text lays the report out for a terminal.
func (r Report) Text() string {
	parts := []string{render.Paragraph("Is a seat favoured? " + r.Verdicts.Seats)}
	if len(r.Seats) > 0 {
		table := render.NewTable("Seat", "Wins", "95% interval", "Mean score", "<Verdict")
		for _, s := range r.Seats {
			table.Add(s.Seat, percent(s.Win), percentInterval(s.Interval), render.Number(s.Score, 3), s.Verdict)
		}
		parts = append(parts, table.String())
	}
	parts = append(parts, render.Paragraph("Does skill matter? "+r.Verdicts.Ladder))
	if len(r.Ladder) > 0 {
		table := render.NewTable("<Bot", "<Against", "Wins", "95% interval", "If equal", "Games")
		for _, rung := range r.Ladder {
			table.Add(rung.Bot, rung.Against, percent(rung.Win), percentInterval(rung.Interval), percent(rung.Even),
				render.Number(rung.Games, 0))
		}
		parts = append(parts, table.String())
	}
	parts = append(parts,
		render.Paragraph("How long is a game? "+r.Verdicts.Length),
		render.Paragraph("Is every option used? "+r.Verdicts.Options))
	for _, choice := range r.Options {
		parts = append(parts, choice.table())
	}
	return strings.Join(parts, "\n")
}

func (c Choice) table() string {
	table := render.NewTable("<Option at "+c.Where, "Offered", "Taken", "95% interval", "<")
	leftOut := len(c.Options) - maxOptionsShown
	for i, o := range c.Options {
		switch fromMiddle := i - maxOptionsShown/2; {
		case fromMiddle < 0 || fromMiddle >= leftOut:
			table.Add(o.Option, render.Number(o.Offered, 0), percent(o.Share), percentInterval(o.Interval), o.Verdict)
		case fromMiddle == 0:
			table.Add("("+render.Count(leftOut, "more option")+")", "", "", "", "")
		}
	}
	return table.String()
}
