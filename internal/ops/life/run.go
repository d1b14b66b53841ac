// Package life is the operation that plays a Life pattern, and saves or draws what becomes of it.
package life

import (
	"context"
	"fmt"
	"image"
	"io"

	"github.com/ludoprobe/ludoprobe/games/nature/life"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

type input struct {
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
			Help: `PATTERN is a file in RLE, plaintext (.cells), Life 1.05, Life 1.06 or macrocell, gzipped or not.
It starts in the middle of the torus.`,
			Example: example + "\nludoprobe life run breeder.lif --size 4096x2048 --generations 5000 --out end.rle",
			Costly:  true, Parallel: true, Tuned: true,
			Output: op.Output{Help: "save a FILE: .rle or .png of the end, or .gif of the whole run", Formats: []string{"rle", "png", "gif"}},
		}, input{Generations: 100}, run)},
	}
}

func run(ctx context.Context, env op.Env, in input) (*result, error) {
	if in.Generations < 0 {
		return nil, fault.Newf("generations is %d; it must be 0 or more", in.Generations)
	}
	game, err := setUp(in)
	if err != nil {
		return nil, err
	}
	r := &result{Generations: in.Generations, Width: game.size.X, Height: game.size.Y, Rule: game.rule.String(), game: game}
	err = game.watch(ctx, env, "Playing generations", func(generation int, grid *life.Grid) {
		if generation == 0 {
			r.StartPopulation = grid.Population()
		}
		last := generation == game.generations
		if env.Format == "gif" || env.Format == "png" && last {
			r.seen = r.seen.Union(liveArea(grid))
		}
		if last {
			r.Population, r.end = grid.Population(), grid
		}
	})
	return r, err
}

type result struct {
	Population      int    `json:"population"`
	StartPopulation int    `json:"start_population"`
	Generations     int    `json:"generations"`
	Width           int    `json:"width"`
	Height          int    `json:"height"`
	Rule            string `json:"rule"`

	game game
	end  *life.Grid
	seen image.Rectangle // around every live cell that is to be drawn
}

func (r *result) Text() string {
	return fmt.Sprintf("Population %s after %s, from %s\n%s\n",
		render.Number(r.Population, 0), render.Count(r.Generations, "generation"), render.Number(r.StartPopulation, 0), r.game)
}

func (r *result) Save(ctx context.Context, env op.Env, format string, w io.Writer) error {
	w = stoppable{ctx, w}
	switch format {
	case "rle":
		return r.end.WriteRLE(w)
	case "png":
		return newPicture(r.game, r.seen).png(r.end, w)
	}
	return newPicture(r.game, r.seen).gif(ctx, env, w)
}

// A stoppable writer lets Ctrl-C end an encoder that knows of no context.
type stoppable struct {
	ctx context.Context
	w   io.Writer
}

func (s stoppable) Write(data []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	return s.w.Write(data)
}
