package bugs

import (
	"fmt"

	"github.com/ludoprobe/ludoprobe/games/nature/training"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

// A checkpoint summarises the scores of the populations that remain after a generation.
type checkpoint struct {
	Generation   int        `json:"generation"`
	Populations  int        `json:"populations"`
	Best         float64    `json:"best"`
	BestInterval [2]float64 `json:"best_interval"`
	Median       float64    `json:"median"`
}

type history []checkpoint

func historyOf(result training.Result) (h history) {
	for _, c := range result.History {
		n, best := len(c.Scores), c.Scores[0]
		median := (c.Scores[(n-1)/2].Value + c.Scores[n/2].Value) / 2
		h = append(h, checkpoint{c.Generation, n, best.Value, [2]float64{best.Low, best.High}, median})
	}
	return h
}

// table shows about ten checkpoints, and always the last.
func (h history) table(ceiling int) string {
	const barWidth = 30
	table := render.NewTable("Generation", "Populations", "Best", "<95%", "<")
	for i, s := range h {
		if (len(h)-1-i)%((len(h)+9)/10) == 0 {
			table.Add(render.Number(s.Generation, 0), s.Populations, render.Number(s.Best, 1),
				fmt.Sprintf("± %.1f", s.BestInterval[1]-s.Best), render.Bar(max(s.Best, 0)/float64(ceiling), barWidth))
		}
	}
	return table.String()
}

func (h history) chart(title string) render.Chart {
	var generations, best, low, high, median []float64
	var cuts []render.Mark
	for i, s := range h {
		generations = append(generations, float64(s.Generation))
		median = append(median, s.Median)
		best = append(best, s.Best)
		low = append(low, s.BestInterval[0])
		high = append(high, s.BestInterval[1])
		if i > 0 && s.Populations < h[i-1].Populations {
			cuts = append(cuts, render.Mark{X: generations[i-1], Label: fmt.Sprint(s.Populations, " go on")})
		}
	}
	return render.Chart{
		Title: title, Marks: cuts,
		X: render.Axis{Label: "Generation", Whole: true}, Y: render.Axis{Label: "Mean score"},
		Lines: []render.Line{
			{Name: "best population", X: generations, Y: best, Low: low, High: high},
			{Name: "median population", X: generations, Y: median},
		},
	}
}
