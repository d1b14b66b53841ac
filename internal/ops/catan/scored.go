package catan

import (
	"context"
	"fmt"
	"io"
	"math"

	"github.com/ludoprobe/ludoprobe/games/catan"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/ops/catan/picture"
	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/lab"
)

// measures say how each catan.Measure is shown.
var measures = [...]struct {
	name, meaning string
	decimals      int
}{
	catan.Variance: {"variance", "corners differ in worth", 5},
	catan.Balance:  {"balance", "resources, numbers and harbours bunch up", 4},
	catan.DraftGap: {"draft gap", "one seat opens better than another", 4},
}

// perMeasure gives each measure its JSON key.
type perMeasure[T any] struct {
	Variance T `json:"variance"`
	Balance  T `json:"balance"`
	DraftGap T `json:"draft_gap"`
}

func byKey[T any](values [len(measures)]T) perMeasure[T] {
	return perMeasure[T]{values[catan.Variance], values[catan.Balance], values[catan.DraftGap]}
}

// A scoredBoard is a board with its explanation.
type scoredBoard struct {
	Board string    `json:"board"`
	Code  string    `json:"code"`
	Map   string    `json:"map"`
	Seed  *lab.Seed `json:"seed,omitempty"`
	perMeasure[float64]
	BalanceParts []float64                  `json:"balance_parts"`
	Standings    perMeasure[catan.Standing] `json:"standings"`
	BestCorner   catan.Corner               `json:"best_corner"`
	WorstCorner  catan.Corner               `json:"worst_corner"`
	Resources    []catan.Supply             `json:"resources"`
	Starved      string                     `json:"starved"`
	Seats        []catan.Seat               `json:"seats"`
	Harbours     []harbour                  `json:"harbours"`
	BrokenRules  []string                   `json:"broken_rules"`
	Hexes        []hex                      `json:"hexes"`
	Corners      []catan.Corner             `json:"corners"`

	board *catan.Board
	why   *catan.Explanation
	heat  bool
}

func explain(judge *catan.Judge, board *catan.Board, in pictureInput) (*scoredBoard, error) {
	why, err := judge.Explain(board)
	if err != nil {
		return nil, err
	}
	return &scoredBoard{
		Board: board.String(), Code: board.Code(), Map: board.Map().Layout().Name,
		perMeasure: byKey(why.Scores), BalanceParts: why.BalanceParts, Standings: byKey(why.Standings),
		BestCorner: why.Best, WorstCorner: why.Worst, Resources: why.Supplies, Starved: why.Starved.Resource, Seats: why.Seats,
		Harbours: placeHarbours(board.Map(), board.Harbours()), BrokenRules: append([]string{}, why.Broken...),
		Hexes: placeTiles(board), Corners: why.Corners, board: board, why: why, heat: in.Heat,
	}, nil
}

func (s *scoredBoard) outsideBestPercent() (names []string) {
	for m, standing := range s.why.Standings {
		if standing.FairerThan < 0.99 {
			names = append(names, measures[m].name)
		}
	}
	return names
}

// fairerThan never says 0% or 100%, which no sample can show.
func fairerThan(standing catan.Standing) string {
	return render.Percent(min(max(standing.FairerThan, math.SmallestNonzeroFloat64), math.Nextafter(1, 0)), 1)
}

func (s *scoredBoard) title() string {
	title := fmt.Sprintf("%s map, %d players", s.Map, len(s.Seats))
	if s.Seed != nil {
		title += fmt.Sprint(", seed ", *s.Seed)
	}
	return "Catan: " + title
}

func (s *scoredBoard) Save(_ context.Context, _ op.Env, format string, w io.Writer) error {
	sheet := picture.Sheet{Board: s.board, Title: s.title()}
	for m, standing := range s.why.Standings {
		sheet.Figures = append(sheet.Figures, picture.Figure{Value: fairerThan(standing), Label: "on " + measures[m].name})
	}
	if s.heat {
		sheet.Heat = s.why
	}
	return sheet.Save(w, format)
}
