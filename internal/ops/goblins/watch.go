package goblins

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/ludoprobe/ludoprobe/games/goblins"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/ops/goblins/replay"
	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/lab"
)

// maxFrameCells limits the total cells in all frames, so that the JSON stays small enough for a server to send.
const maxFrameCells = 750_000

type watchInput struct {
	Entries op.File  `json:"entries" arg:"[ENTRIES]"`
	World   string   `json:"world" help:"watch a game of this WORLD: small, medium or large"`
	Game    int      `json:"game" help:"watch that world's game N"`
	Seed    lab.Seed `json:"seed" help:"use the contest that has this seed NUMBER"`
	Week    *int     `json:"week" help:"show week N (default: 11 weeks, spread over the game)"`
	Every   *int     `json:"every" help:"show one week in every N, from the chosen week or from the start"`
	Frames  *int     `json:"frames" help:"show at most N weeks; a large map allows fewer"`
	encodingOption
}

func watchOp() op.Op {
	return op.Define(op.About{
		Name:    "watch",
		Summary: "Follow one game of a contest week by week",
		Help: `This plays one of the games that "goblins tournament" plays with the same ENTRIES and seed.
With --json, each week has its map and every tribe's numbers.
For a file from a replays folder, use "goblins play".`,
		Example: `ludoprobe goblins watch --world large --game 7 --out game.gif
ludoprobe goblins watch entries.xlsx --seed 2013 --week 300 --out week300.png`,
		HasKernels: true,
		Output: op.Output{
			Help:    "save it in a FILE: .gif or .png draws it up to the last week shown, and .json is its game file",
			Formats: []string{"gif", "png", "json"},
		},
	}, watchInput{World: "small", Game: 1, Seed: 1}, runWatch)
}

func runWatch(ctx context.Context, env op.Env, in watchInput) (*watchResult, error) {
	if strings.EqualFold(path.Ext(in.Entries.Name), ".json") {
		err := fault.Atf(in.Entries.Name, 0, `watch takes a contest's entry list; give a game file to "goblins play"`)
		return nil, fault.InField("entries", err)
	}
	entries, err := in.readField(env, in.Entries)
	if err != nil {
		return nil, err
	}
	world, game, err := goblins.Contest{Entries: entries, Seed: in.Seed}.Deal(in.World, in.Game-1)
	err = errors.Join(err,
		checkPositive("game", &in.Game), checkPositive("frames", in.Frames), checkPositive("every", in.Every))
	if err != nil {
		return nil, err
	}
	if in.Week != nil && (*in.Week < 0 || *in.Week > game.Weeks) {
		return nil, fault.Newf("%s is %d; this game has weeks 0 to %d", fault.Input("week"), *in.Week, game.Weeks)
	}
	r := &watchResult{
		World: world.Name, Goal: world.Goal, Game: in.Game, Seed: in.Seed,
		Width: game.Width, Height: game.Height, Weeks: game.Weeks, game: game,
	}
	for i, tribe := range game.Tribes {
		r.Tribes = append(r.Tribes, colouredTribe{tribe, colourOf(i)})
	}
	r.Frames, err = replay.Frames(ctx, world, game, playOptions(env, "Playing weeks"), in.weeksToShow(game))
	return r, err
}

func (in watchInput) weeksToShow(game goblins.Game) (weeks []int) {
	maxFrames := maxFrameCells / (game.Width * game.Height)
	first, step, frames := 0, 1, 11
	if in.Every != nil {
		step = min(*in.Every, game.Weeks)
		frames = maxFrames
	} else if in.Week != nil {
		frames = 1
	}
	op.Override(&first, in.Week)
	op.Override(&frames, in.Frames)
	frames = min(frames, maxFrames)
	if in.Week == nil && in.Every == nil {
		return replay.SampleWeeks(game.Weeks, frames-1)
	}
	for i := range frames {
		weeks = append(weeks, min(first+i*step, game.Weeks))
	}
	return slices.Compact(weeks)
}

type watchResult struct {
	World  string          `json:"world"`
	Goal   string          `json:"goal"`
	Game   int             `json:"game"`
	Seed   lab.Seed        `json:"seed"`
	Width  int             `json:"width"`
	Height int             `json:"height"`
	Weeks  int             `json:"weeks"`
	Tribes []colouredTribe `json:"tribes"`
	Frames []replay.Frame  `json:"frames"`

	game goblins.Game
}

type colouredTribe struct {
	goblins.Tribe
	Colour string `json:"colour"`
}

// colourOf returns the colour that a tribe has in pictures of its games.
func colourOf(tribe int) string { return render.Hex(render.Series(tribe)) }

func (r *watchResult) Text() string {
	table := render.NewTable("Week", "Tribes left", "<Leader", "Population", "Cells", "Civil points", "Military points")
	for _, frame := range r.Frames {
		leader := slices.MaxFunc(frame.Tribes, func(a, b replay.TribeState) int { return cmp.Compare(a.Score, b.Score) })
		survivors, leaders := 0, 0
		for _, tribe := range frame.Tribes {
			if tribe.Cells > 0 {
				survivors++
			}
			if tribe.Score == leader.Score {
				leaders++
			}
		}
		if leaders > 1 {
			table.Add(frame.Week, survivors, "(a tie)", "", "", "", "")
			continue
		}
		table.Add(frame.Week, survivors, leader.Name,
			render.Number(leader.Population, 2), render.Number(leader.Cells, 0),
			render.Number(leader.CivilPoints, 2), render.Number(leader.MilitaryPoints, 2))
	}
	return fmt.Sprintf("Game %d of the %s world, seed %d: %d × %d cells, won by %s\n\n%s",
		r.Game, r.World, r.Seed, r.Width, r.Height, r.Goal, table)
}

func (r *watchResult) Save(ctx context.Context, env op.Env, format string, w io.Writer) error {
	if format == "json" {
		_, err := w.Write(replay.Encode(r.game))
		return err
	}
	shown := r.game
	shown.Weeks = max(r.Frames[len(r.Frames)-1].Week, 1)
	return draw(ctx, env, shown, format, w)
}
