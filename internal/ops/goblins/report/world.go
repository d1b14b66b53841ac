package report

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"html/template"
	"image/png"
	"slices"

	"github.com/ludoprobe/ludoprobe/games/goblins"
	"github.com/ludoprobe/ludoprobe/internal/ops/goblins/replay"
	"github.com/ludoprobe/ludoprobe/lab"
)

const (
	mapSide     = 400
	curvePoints = 50
)

// A world is the page's section on one round.
type world struct {
	goblins.World
	Width, Height int
	Rows          []worldRow // the best first
	Typical       int        // the game that is shown, from 1
	Replay        string     // its file
	Maps          []picture
	Charts        []chart
}

type worldRow struct {
	Tribe                     *tribe
	Score, Margin, MeanResult float64
	Wins                      int
	Bar                       bar
}

type picture struct {
	Week   int
	Source template.URL
}

func (r Report) world(
	ctx context.Context, options goblins.Options, round goblins.Round, tribes []*tribe,
) (world, error) {
	typical := typicalGame(round)
	game := r.Game(round, typical)
	w := world{
		World: round.World, Width: game.Width, Height: game.Height,
		Rows: worldRows(round, tribes), Typical: typical + 1,
	}

	// Put the tribes in the standings' order. That changes their numbers and colours, but not the game.
	byName := slices.Clone(game.Tribes)
	for place, t := range tribes {
		game.Tribes[place] = byName[t.index]
	}
	keyWeeks := replay.KeyWeeks(game.Weeks)
	weeks := append(replay.SampleWeeks(game.Weeks, curvePoints), keyWeeks...)
	slices.Sort(weeks)
	weeks = slices.Compact(weeks)
	var history [][]goblins.Result
	err := replay.Watch(ctx, game, options, weeks, func(scene *replay.Scene) {
		history = append(history, scene.Results)
		if slices.Contains(keyWeeks, scene.Week) {
			var file bytes.Buffer
			_ = png.Encode(&file, scene.Map(mapSide)) // cannot fail: this writes to memory, and no map is empty
			source := "data:image/png;base64," + base64.StdEncoding.EncodeToString(file.Bytes())
			w.Maps = append(w.Maps, picture{scene.Week, template.URL(source)})
		}
	})
	if err != nil {
		return w, err
	}
	w.Charts = []chart{
		newChart(capitalise(w.Goal), weeks, history, w.Result),
		newChart("Cells held", weeks, history, func(r goblins.Result) float64 { return float64(r.Cells) }),
	}
	return w, nil
}

func worldRows(round goblins.Round, tribes []*tribe) []worldRow {
	games := float64(len(round.Results))
	rows := make([]worldRow, len(tribes))
	samples := make([]lab.Sample, len(tribes))
	for game, results := range round.Results {
		scores := round.Scores(game)
		for place, t := range tribes {
			samples[place].Add(scores[t.index])
			rows[place].MeanResult += results[t.index] / games
			if scores[t.index] == 100 {
				rows[place].Wins++
			}
		}
	}
	for place, t := range tribes {
		mean := samples[place].Mean(lab.Confidence)
		row := &rows[place]
		row.Tribe = t
		row.Score = t.Worlds[round.World.Name]
		row.Margin = min(mean.Margin(), 100) * games
		row.Bar = newBar(mean.Value, [2]float64{max(mean.Low, 0), min(mean.High, 100)}, 100)
	}
	slices.SortStableFunc(rows, func(a, b worldRow) int { return cmp.Compare(b.Score, a.Score) })
	return rows
}

// typicalGame returns the game whose scores are nearest to the round's means.
func typicalGame(round goblins.Round) int {
	means := make([]float64, len(round.Results[0]))
	for game := range round.Results {
		for tribe, score := range round.Scores(game) {
			means[tribe] += score / float64(len(round.Results))
		}
	}
	distances := make([]float64, len(round.Results))
	for game := range distances {
		for tribe, score := range round.Scores(game) {
			distances[game] += float64((score - means[tribe]) * (score - means[tribe]))
		}
	}
	return slices.Index(distances, slices.Min(distances))
}
