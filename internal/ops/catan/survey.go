package catan

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/ludoprobe/ludoprobe/games/catan"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/lab"
)

type surveyInput struct {
	Boards  int           `json:"boards" help:"shuffle N boards"`
	Measure string        `json:"measure" help:"score them on this MEASURE: variance, balance or draft"`
	Mark    op.TextOrFile `json:"mark" help:"show where this BOARD stands: a share code, its text or a file"`
	Seed    lab.Seed      `json:"seed" help:"shuffle from this NUMBER"`
	tableInput
}

func surveyOp() op.Op {
	return op.Define(op.About{
		Name:    "survey",
		Summary: "Shuffle many boards, and show how their scores are spread",
		Help:    "The shuffles keep no house rules. The fairest and the least fair of them are given as share codes.",
		Example: `ludoprobe catan survey --out histogram.svg
ludoprobe catan survey --measure draft --boards 1000000 --mark tonight.txt --out histogram.png`,
		Parallel: true, Batched: true,
		Output: op.Output{Help: "draw the histogram in a FILE, .png or .svg", Formats: render.DrawingFormats()},
	}, surveyInput{Boards: 80_000, Measure: "variance", Seed: 1, tableInput: usualTable}, runSurvey)
}

func runSurvey(ctx context.Context, env op.Env, in surveyInput) (*survey, error) {
	measure, measureErr := catan.ParseMeasure(in.Measure)
	m, marked, err := in.mapAndMark(env)
	if err = errors.Join(measureErr, err); err != nil {
		return nil, err
	}
	judge, err := in.judge(ctx, env, m)
	if err != nil {
		return nil, err
	}
	found, err := judge.Survey(ctx, catan.Survey{Seed: in.Seed, Boards: in.Boards, Measure: measure}, options(env, "Shuffling boards"))
	if err != nil {
		return nil, err
	}

	layout := m.Layout()
	s := &survey{Map: layout.Name, Boards: in.Boards, Seed: in.Seed, Divisors: layout.Divisors, measure: measure, found: found}
	var spreads [len(measures)]*spread
	spreads[measure] = &spread{
		Mean: found.Mean.Value, MeanInterval: [2]float64{found.Mean.Low, found.Mean.High},
		SD: found.SD.Value, SDInterval: [2]float64{found.SD.Low, found.SD.High},
	}
	s.Variance, s.Balance, s.DraftGap = spreads[catan.Variance], spreads[catan.Balance], spreads[catan.DraftGap]
	var bestErr, worstErr error
	s.Best, bestErr = explain(judge, found.Best, pictureInput{})
	s.Worst, worstErr = explain(judge, found.Worst, pictureInput{})
	if marked != nil {
		s.Marked, err = explain(judge, marked, pictureInput{})
	}
	return s, errors.Join(bestErr, worstErr, err)
}

// mapAndMark lets the marked board, if there is one, pick the map.
func (in surveyInput) mapAndMark(env op.Env) (*catan.Map, *catan.Board, error) {
	if !in.Mark.Given() {
		m, err := in.chosenMap(env)
		return m, nil, err
	}
	board, err := in.readBoard(env, in.Mark)
	if err != nil {
		return nil, nil, err
	}
	return board.Map(), board, nil
}

type survey struct {
	Map    string   `json:"map"`
	Boards int      `json:"boards"`
	Seed   lab.Seed `json:"seed"`

	Variance *spread `json:"variance,omitempty"`
	Balance  *spread `json:"balance,omitempty"`
	DraftGap *spread `json:"draft_gap,omitempty"`

	Divisors []float64    `json:"divisors"`
	Best     *scoredBoard `json:"best"`
	Worst    *scoredBoard `json:"worst"`
	Marked   *scoredBoard `json:"marked,omitempty"`

	measure catan.Measure
	found   *catan.Findings
}

type spread struct {
	Mean         float64    `json:"mean"`
	MeanInterval [2]float64 `json:"mean_interval"`
	SD           float64    `json:"sd"`
	SDInterval   [2]float64 `json:"sd_interval"`
}

func (s *survey) title() string {
	return fmt.Sprintf("The %s of %s shuffled boards (%s map, seed %d)", measures[s.measure].name, render.Number(s.Boards, 0), s.Map, s.Seed)
}

func (s *survey) number(score float64) string {
	return render.Number(score, measures[s.measure].decimals)
}

func (s *survey) Text() string {
	figures := render.NewTable("<Figure", "Value", "95% interval")
	addFigure := func(name string, e lab.Estimate) {
		figures.Add(name, s.number(e.Value), s.number(e.Low)+" to "+s.number(e.High))
	}
	addFigure("mean", s.found.Mean)
	addFigure("deviation", s.found.SD)

	boards := render.NewTable("<Board", "Score", "Fairer than", "Deviations", "<Share code")
	for i, board := range []*scoredBoard{s.Best, s.Worst, s.Marked} {
		if board != nil {
			standing := board.why.Standings[s.measure]
			boards.Add([]string{"fairest", "least fair", "marked"}[i], s.number(board.why.Scores[s.measure]),
				fairerThan(standing), fmt.Sprintf("%+.1f", standing.Deviations), board.Code)
		}
	}
	return fmt.Sprintf("%s\n\n%s\n%s\nLower is fairer. To see a board, give its code to \"ludoprobe catan score\".\n", s.title(), figures, boards)
}

func (s *survey) Save(_ context.Context, _ op.Env, format string, w io.Writer) error {
	var bars render.Line
	for bin, boards := range s.found.Histogram {
		bars.X = append(bars.X, (float64(bin)+0.5)*s.found.BinWidth)
		bars.Y = append(bars.Y, float64(boards)/float64(s.Boards))
	}
	chart := render.Chart{
		Title: s.title(), Bars: true, Lines: []render.Line{bars},
		X: render.Axis{Label: measures[s.measure].name + " (lower is fairer)"}, Y: render.Axis{Label: "share of boards", Percent: true},
	}
	if s.Marked != nil {
		score := s.Marked.why.Scores[s.measure]
		label := fmt.Sprintf("this board: %s, fairer than %s", s.number(score), fairerThan(s.Marked.why.Standings[s.measure]))
		chart.Marks = append(chart.Marks, render.Mark{X: score, Label: label})
	}
	chart.Marks = append(chart.Marks, render.Mark{X: s.found.Mean.Value, Label: "mean: " + s.number(s.found.Mean.Value)})
	return chart.Save(w, format)
}
