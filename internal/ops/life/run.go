// Package life holds the operation that runs a Life pattern, and saves or draws the result.
package life

import (
	"context"
	"fmt"
	"image"
	"io"
	"runtime"

	"github.com/ludoprobe/ludoprobe/games/nature/life"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

type runInput struct {
	Pattern     op.File `json:"pattern" arg:"PATTERN" mib:"512"`
	Size        *string `json:"size" help:"play on a torus of this SIZE, such as 640x480 (default: the file's, or 512x512)"`
	Generations int     `json:"generations" help:"play N generations"`
	Rule        *string `json:"rule" help:"play by this RULE, such as B36/S23 (default: the file's, or B3/S23)"`
}

// Topic lists the operation.
func Topic() op.Topic {
	const example = "echo 'b2o$2o$bo!' | ludoprobe life run - --generations 120 --out pentomino.gif"
	return op.Topic{
		Name: "life", Summary: "Play Conway's Life, and other B/S rules", Example: example,
		Ops: []op.Op{op.Define(op.About{
			Name:    "run",
			Summary: "Play a pattern on a torus, and count or draw what is left",
			Help: `PATTERN is a file in RLE, plaintext (.cells), Life 1.05, Life 1.06, MCell or macrocell, gzipped or not.
It starts in the middle of the torus.`,
			Example:  example + "\nludoprobe life run breeder.lif --size 4096x2048 --generations 5000 --out end.rle",
			HostOnly: true, Parallel: true, HasKernels: true,
			Output: op.Output{
				Help:    "save a FILE: .rle or .png of the end, or .gif of the whole run",
				Formats: []string{"rle", "png", "gif"},
			},
		}, runInput{Generations: 100}, run)},
	}
}

func run(ctx context.Context, env op.Env, in runInput) (*runResult, error) {
	if in.Generations < 0 {
		return nil, fault.Newf("%s is %d; it must be 0 or more", fault.Input("generations"), in.Generations)
	}
	game, err := newRunSpec(in)
	if err != nil {
		return nil, err
	}
	if err := game.requireMemory(env.Format); err != nil {
		return nil, err
	}
	r := &runResult{
		Generations: in.Generations,
		Width:       game.size.X,
		Height:      game.size.Y,
		Rule:        game.rule.String(),
		spec:        game,
	}
	game.warnsOfWrapping = game.pattern.TorusWidth == 0 // r.spec, which draws the GIF, does not warn again
	err = game.play(ctx, env, "Playing generations", func(generation int, grid *life.Grid) {
		if generation == 0 {
			r.StartPopulation = grid.Population()
		}
		last := generation == game.generations
		if env.Format == "gif" || env.Format == "png" && last {
			r.liveArea = r.liveArea.Union(liveArea(grid))
		}
		if last {
			r.Population, r.end = grid.Population(), grid
		}
	})
	return r, err
}

type runResult struct {
	Population      int    `json:"population"`
	StartPopulation int    `json:"start_population"`
	Generations     int    `json:"generations"`
	Width           int    `json:"width"`
	Height          int    `json:"height"`
	Rule            string `json:"rule"`

	spec     runSpec
	end      *life.Grid
	liveArea image.Rectangle // around every live cell that is to be drawn
}

func (r *runResult) Text() string {
	return fmt.Sprintf("Population %s after %s, from %s\n%s\n",
		render.Number(r.Population, 0), render.Count(r.Generations, "generation"),
		render.Number(r.StartPopulation, 0), r.spec)
}

func (r *runResult) Save(ctx context.Context, env op.Env, format string, w io.Writer) error {
	w = op.CancellableWriter(ctx, w)
	switch format {
	case "rle":
		return r.end.WriteRLE(w)
	case "png":
		return newPicture(r.spec, r.liveArea).writePNG(r.end, w)
	}
	// A GIF plays the run again on a new grid, so this one's memory is freed first.
	r.end = nil
	runtime.GC()
	return newPicture(r.spec, r.liveArea).writeGIF(ctx, env, w)
}
