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

// mostFilmed is the cells of all of a film's frames. It keeps the document within what a server sends.
const mostFilmed = 750_000

type watchInput struct {
	Entries op.File  `json:"entries" arg:"[ENTRIES]"`
	World   string   `json:"world" help:"watch a game of this WORLD: small, medium or large"`
	Game    int      `json:"game" help:"watch that world's game N"`
	Seed    lab.Seed `json:"seed" help:"the contest's seed is this NUMBER"`
	Week    *int     `json:"week" help:"show week N (default: 11 weeks, spread over the game)"`
	Every   *int     `json:"every" help:"go on from there, or from the start, in steps of N weeks"`
	Frames  *int     `json:"frames" help:"show N weeks, as far as the game and the map's size allow"`
	textOptions
}

func watchOp() op.Op {
	return op.Define(op.About{
		Name:    "watch",
		Summary: "Follow one game of a contest through its weeks",
		Help: `It deals the game that "goblins tournament" does from the same ENTRIES and seed, and plays that alone.
With --json, each week has its map and every tribe's numbers. For a file from a replays folder, use "goblins play".`,
		Example: `ludoprobe goblins watch --world large --game 7 --out game.gif
ludoprobe goblins watch entries.xlsx --seed 2013 --week 300 --out week300.png`,
		HasKernels: true,
		Output:     op.Output{Help: "draw it up to the last week shown in a FILE, .gif or .png; or save its game file, .json", Formats: []string{"gif", "png", "json"}},
	}, watchInput{World: "small", Game: 1, Seed: 1}, runWatch)
}

func runWatch(ctx context.Context, env op.Env, in watchInput) (*film, error) {
	if strings.EqualFold(path.Ext(in.Entries.Name), ".json") {
		return nil, fault.Atf(in.Entries.Name, 0, `watch takes a contest's entry list; give a game file to "goblins play"`)
	}
	entries, err := in.readField(env, in.Entries)
	if err != nil {
		return nil, err
	}
	world, game, err := goblins.Contest{Entries: entries, Seed: in.Seed}.Deal(in.World, in.Game-1)
	if err := errors.Join(err, positive("game", &in.Game), positive("frames", in.Frames), positive("every", in.Every)); err != nil {
		return nil, err
	}
	if in.Week != nil && (*in.Week < 0 || *in.Week > game.Weeks) {
		return nil, fault.Newf("week is %d; this game has weeks 0 to %d", *in.Week, game.Weeks)
	}
	f := &film{World: world.Name, Goal: world.Goal, Game: in.Game, Seed: in.Seed, Width: game.Width, Height: game.Height, Weeks: game.Weeks, game: game}
	for i, tribe := range game.Tribes {
		f.Tribes = append(f.Tribes, colouredTribe{tribe, colourOf(i)})
	}
	f.Frames, err = replay.Film(ctx, world, game, options(env, "Playing weeks"), in.weeksOf(game))
	return f, err
}

func (in watchInput) weeksOf(game goblins.Game) (weeks []int) {
	room := mostFilmed / (game.Width * game.Height)
	first, step, frames := 0, 1, 11
	if in.Every != nil {
		step, frames = min(*in.Every, game.Weeks), room
	} else if in.Week != nil {
		frames = 1
	}
	op.Override(&first, in.Week)
	op.Override(&frames, in.Frames)
	if frames = min(frames, room); in.Week == nil && in.Every == nil {
		return replay.Spread(game.Weeks, frames-1)
	}
	for i := range frames {
		weeks = append(weeks, min(first+i*step, game.Weeks))
	}
	return slices.Compact(weeks)
}

type film struct {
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

// colourOf gives a tribe the colour that it has in pictures of its games.
func colourOf(tribe int) string { return render.Hex(render.Series(tribe)) }

func (f *film) Text() string {
	table := render.NewTable("Week", "Tribes left", "<Leader", "Population", "Cells", "Civil points", "Military points")
	for _, frame := range f.Frames {
		left := slices.DeleteFunc(slices.Clone(frame.Tribes), func(t replay.Progress) bool { return t.Cells == 0 })
		t := slices.MaxFunc(frame.Tribes, func(a, b replay.Progress) int { return cmp.Compare(a.Score, b.Score) })
		if slices.ContainsFunc(frame.Tribes, func(other replay.Progress) bool { return other.Score == t.Score && other.Name != t.Name }) {
			table.Add(frame.Week, len(left), "(a tie)", "", "", "", "")
			continue
		}
		table.Add(frame.Week, len(left), t.Name, render.Number(t.Population, 2), render.Number(t.Cells, 0),
			render.Number(t.CivilPoints, 2), render.Number(t.MilitaryPoints, 2))
	}
	return fmt.Sprintf("Game %d of the %s world, seed %d: %d × %d cells, won by %s\n\n%s", f.Game, f.World, f.Seed, f.Width, f.Height, f.Goal, table)
}

func (f *film) Save(ctx context.Context, env op.Env, format string, w io.Writer) error {
	if format == "json" {
		_, err := w.Write(replay.Encode(f.game))
		return err
	}
	shown := f.game
	shown.Weeks = max(f.Frames[len(f.Frames)-1].Week, 1)
	return draw(ctx, env, shown, format, w)
}
