package boarding

import (
	"context"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/ludoprobe/ludoprobe/games/boarding"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/internal/render/distribution"
)

func (r *raid) Text() string {
	prose := fmt.Sprintf("A squad of %s reaches the bridge of %s %s.", aSquad(r.Squad), aShip(r.Ship), r.scenarios[0].odds())
	if len(r.scenarios) > 1 {
		prose += fmt.Sprintf(" That is if the ship's own marines stand to the end. If they fall on the first deck, it gets there %s.", r.scenarios[1].odds())
	}
	prose += " Taking the ship needs more: the last fight, hacking the core, and a hull that holds." +
		" Those rules are known only in part, so no chance of capture is given."
	if r.Sampled != nil {
		prose += " " + r.Sampled.String()
	}
	view := distribution.View{Label: "Alive at the bridge"}
	for _, s := range r.scenarios {
		view.Names, view.Summaries = append(view.Names, s.name), append(view.Summaries, distribution.Of(s.Bridge().Outcomes()))
	}
	return strings.Join([]string{render.Paragraph(prose), view.Table(), r.deckTable()}, "\n")
}

func (s scenario) odds() string {
	chance, mean := s.Bridge().AtLeast(1), render.Number(s.Bridge().Mean(), 1)
	if s.Runs > 0 {
		low, high := outwards(s.MeanInterval(), 1)
		mean = fmt.Sprintf("%.2f (%.2f to %.2f)", s.Bridge().Mean(), low, high)
	}
	return fmt.Sprintf("in %s of raids; counting every raid, %s survive on average", chanceIn(s.Outlook, chance), mean)
}

// chanceIn writes one of an outlook's chances, with its interval if it was sampled.
func chanceIn(outlook boarding.Outlook, chance float64) string {
	if outlook.Runs == 0 {
		return render.Percent(chance, 1)
	}
	low, high := outwards(outlook.Interval(chance), 100)
	return fmt.Sprintf("%.2f%% (%.2f%% to %.2f%%)", 100*chance, low, high)
}

// outwards scales an interval and widens it to two decimals, so that a narrow one does not read as certainty.
func outwards(interval [2]float64, scale float64) (low, high float64) {
	return math.Floor(interval[0]*scale*100) / 100, math.Ceil(interval[1]*scale*100) / 100
}

func (s sample) String() string {
	return fmt.Sprintf("This squad has too many states to be solved, so %s were sampled, with seed %d."+
		" Brackets hold 95%% intervals; any other chance is good to %.1f points.",
		render.Count(s.Runs, "raid"), s.Seed, 100*(boarding.Outlook{Runs: s.Runs}.Interval(0.5)[1]-0.5))
}

func (r *raid) deckTable() string {
	table := render.NewTable("<", "Deck", "Defence", "Alive after it, on average", "Anyone alive")
	for _, s := range r.scenarios {
		for i, f := range s.fights() {
			label := ""
			if i == 0 && len(r.scenarios) > 1 {
				label = s.name
			}
			table.Add(label, i+1, render.Number(f.Defence, 0), render.Number(f.Expected, 1), render.Percent(f.AtLeast[1], 1))
		}
	}
	return table.String()
}

func (r *raid) Save(_ context.Context, _ op.Env, format string, w io.Writer) error {
	chart := render.Chart{
		Title: fmt.Sprintf("%s on %s", aSquad(r.Squad), aShip(r.Ship)),
		X:     render.Axis{Names: []string{"Boarded"}},
		Y:     render.Axis{Label: "Marines alive: the mean, and the middle half of raids", Whole: true, FromZero: true},
	}
	for deck := range r.Ship.Decks {
		chart.X.Names = append(chart.X.Names, fmt.Sprint("Deck ", deck+1))
	}
	all := float64(len(r.Squad))
	for _, s := range r.scenarios {
		line := render.Line{Name: s.name, X: []float64{0}, Y: []float64{all}, Low: []float64{all}, High: []float64{all}}
		for i, survivors := range s.Decks {
			alive := distribution.Of(survivors.Outcomes())
			line.X, line.Y = append(line.X, float64(i+1)), append(line.Y, alive.Mean)
			line.Low, line.High = append(line.Low, alive.Quartiles[0]), append(line.High, alive.Quartiles[2])
		}
		chart.Lines = append(chart.Lines, line)
	}
	return chart.Save(w, format)
}
