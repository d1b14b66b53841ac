package catan

import (
	"fmt"
	"strings"

	"github.com/ludoprobe/ludoprobe/games/catan"
	"github.com/ludoprobe/ludoprobe/internal/ops/catan/picture"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

func (s *scoredBoard) Text() string {
	return strings.Join([]string{
		s.title() + "\n", picture.Text(s.board), s.standingsText(), s.cornersText(), s.suppliesText(), s.draftText(), s.sharingText(),
	}, "\n")
}

func (s *scoredBoard) standingsText() string {
	table := render.NewTable("<Measure", "Score", "Fairer than", "95% interval", "Deviations", "<It rises when")
	for m, standing := range s.why.Standings {
		interval := render.Number(100*standing.Interval[0], 2) + " to " + render.Number(100*standing.Interval[1], 2)
		table.Add(measures[m].name, render.Number(s.why.Scores[m], measures[m].decimals), fairerThan(standing),
			interval, fmt.Sprintf("%+.1f", standing.Deviations), measures[m].meaning)
	}
	rules := "The board keeps the house rules."
	if len(s.BrokenRules) > 0 {
		rules = `Of the house rules, the board breaks "` + strings.Join(s.BrokenRules, `" and "`) + `".`
	}
	return table.String() + render.Paragraph(fmt.Sprintf(
		"Lower is fairer, and each score is set against %s shuffled boards. All three are proxies: none has been shown to equalise wins. %s",
		render.Number(catan.Yardstick, 0), rules))
}

func (s *scoredBoard) cornersText() string {
	table := render.NewTable("<Corner", "<Touches", "<Hexes", "Pips", "Worth")
	add := func(name string, c catan.Corner) {
		table.Add(name, s.touches(c), strings.Trim(fmt.Sprint(c.Hexes), "[]"), c.Pips, render.Number(c.Total, 3))
	}
	add("best", s.BestCorner)
	add("worst", s.WorstCorner)
	return table.String() + "A corner is worth its tiles' weighted numbers, plus the mean of the corners two roads away.\n"
}

// touches names a corner as players do, by its tiles.
func (s *scoredBoard) touches(c catan.Corner) string {
	var names []string
	tiles := s.board.Tiles()
	for _, hex := range c.Hexes {
		names = append(names, strings.Replace(tiles[hex-1].String(), ":", " ", 1))
	}
	return strings.Join(names, ", ")
}

func (s *scoredBoard) suppliesText() string {
	// A resource within this much of its share is not felt to be short.
	const enough = 0.9
	table := render.NewTable("<Resource", "Tiles", "Pips", "Fair share")
	for _, supply := range s.Resources {
		table.Add(supply.Resource, supply.Tiles, supply.Pips, render.Number(supply.FairPips, 1))
	}
	least, verdict := s.why.Starved, "The starved resource is %s, with %s of its fair share.\n"
	share := float64(least.Pips) / least.FairPips
	if share >= enough {
		verdict = "No resource is starved: the scarcest, %s, has %s of its fair share.\n"
	}
	return table.String() + fmt.Sprintf(verdict, least.Resource, render.Percent(share, 0))
}

func (s *scoredBoard) draftText() string {
	table := render.NewTable("Seat", "<First settlement", "<Second settlement", "Pips", "Worth")
	for i, seat := range s.Seats {
		first, second := seat.Picks[0], seat.Picks[1]
		table.Add(i+1, s.touches(first), s.touches(second), first.Pips+second.Pips, render.Number(seat.Total, 3))
	}
	return table.String() + "In this draft each seat, in snake order, takes the free corner that is worth the most.\n"
}

func (s *scoredBoard) sharingText() string {
	return "Share code: " + s.Code + "\n" + render.Paragraph("As text: "+s.Board)
}
