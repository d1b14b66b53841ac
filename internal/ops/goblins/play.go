package goblins

import (
	"context"
	"fmt"
	"io"

	"github.com/ludoprobe/ludoprobe/games/goblins"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/ops/goblins/replay"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

type playInput struct {
	Game op.File `json:"game" arg:"GAME.json"`
	Week *int    `json:"week" help:"stop after week N (default: the game's last)"`
}

func playOp() op.Op {
	return op.Define(op.About{
		Name:    "play",
		Summary: "Play one game, and show its results or draw it",
		Help: `GAME.json is a file from a contest's replays folder, or one of your own:

  {"width": 9, "height": 9, "weeks": 200, "tribes": [
    {"name": "Alone", "x": 4, "y": 4, "tech": 0, "exp": 50, "eco": 50,
     "switch_week": 100, "new_tech": 30, "new_exp": 30, "new_eco": 40}]}`,
		Example: `ludoprobe goblins play results/replays/large-001.json --out game.gif
ludoprobe goblins play results/replays/small-007.json --week 300 --out week300.png`,
		HasKernels: true,
		Output: op.Output{
			Help:    "draw it in a FILE: .gif for an animation, .png for a picture",
			Formats: []string{"gif", "png"},
		},
	}, playInput{}, runPlay)
}

func runPlay(ctx context.Context, env op.Env, in playInput) (*playResult, error) {
	game, err := replay.Read(in.Game)
	if err != nil {
		return nil, err
	}
	if err := checkGuestLimit(env, "the number of cells", game.Width*game.Height, maxGuestCells); err != nil {
		return nil, fault.InField("game", fault.InFile(in.Game.Name, err))
	}
	if err := requireGameMemory(env, game); err != nil {
		return nil, fault.InField("game", fault.InFile(in.Game.Name, err))
	}
	if in.Week != nil {
		if *in.Week < 1 || *in.Week > game.Weeks {
			return nil, fault.Newf("%s is %d; this game has weeks 1 to %d", fault.Input("week"), *in.Week, game.Weeks)
		}
		game.Weeks = *in.Week
	}
	results, err := game.Play(ctx, playOptions(env, "Playing weeks"))
	return &playResult{game.Weeks, results, game}, err
}

type playResult struct {
	Week   int              `json:"week"`
	Tribes []goblins.Result `json:"tribes"`

	game goblins.Game
}

func (p *playResult) Text() string {
	table := render.NewTable("No.", "<Tribe",
		"Population", "Cells", "Civil points", "Level", "Military points", "Level")
	for i, t := range p.Tribes {
		table.Add(i+1, t.Name, render.Number(t.Population, 2), render.Number(t.Cells, 0),
			render.Number(t.CivilPoints, 2), t.CivilLevel, render.Number(t.MilitaryPoints, 2), t.MilitaryLevel)
	}
	return fmt.Sprintf("After %s on %d × %d cells\n\n%s",
		render.Count(p.Week, "week"), p.game.Width, p.game.Height, table)
}

func (p *playResult) Save(ctx context.Context, env op.Env, format string, w io.Writer) error {
	return draw(ctx, env, p.game, format, w)
}

func draw(ctx context.Context, env op.Env, game goblins.Game, format string, w io.Writer) error {
	if format == "gif" {
		return replay.GIF(ctx, game, playOptions(env, "Drawing weeks"), w)
	}
	return replay.PNG(ctx, game, playOptions(env, "Drawing weeks"), w)
}
