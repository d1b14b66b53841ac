package life

import (
	"cmp"
	"context"
	"fmt"
	"image"

	"github.com/ludoprobe/ludoprobe/games/nature/life"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/op"
)

const (
	defaultSide = 512
	// maxFrames bounds a GIF's memory and size, however long the run.
	maxFrames = 120
	// progressInterval is in generations. With a small pattern, a generation is faster than a progress report.
	progressInterval = 16
)

// A runSpec determines a run completely, so that the run can be repeated to draw a GIF.
type runSpec struct {
	pattern     *life.Pattern
	size        image.Point
	rule        life.Rule
	generations int
}

func (g runSpec) String() string {
	return fmt.Sprintf("%s on a torus of %d × %d", g.rule, g.size.X, g.size.Y)
}

func newRunSpec(in runInput) (runSpec, error) {
	p, err := life.Parse(in.Pattern.Data)
	if err != nil {
		return runSpec{}, fault.InFile(in.Pattern.Name, err)
	}
	size := image.Pt(cmp.Or(p.TorusWidth, defaultSide), cmp.Or(p.TorusHeight, defaultSide))
	g := runSpec{pattern: p, size: size, rule: p.Rule, generations: in.Generations}
	if in.Size != nil {
		if g.size.X, g.size.Y, err = op.ParseSize(*in.Size, 1, life.MaxSide); err != nil {
			return runSpec{}, err
		}
	}
	if in.Rule != nil {
		if g.rule, err = life.ParseRule(*in.Rule); err != nil {
			return runSpec{}, err
		}
	}
	if p.Width > g.size.X || p.Height > g.size.Y {
		needed := fmt.Sprintf("%dx%d", max(p.Width, g.size.X), max(p.Height, g.size.Y))
		return runSpec{}, fault.Atf(in.Pattern.Name, 0,
			"the pattern is %d × %d cells, and does not fit a torus of %d × %d; give %s or more",
			p.Width, p.Height, g.size.X, g.size.Y, fault.Input("size").With(needed))
	}
	return g, nil
}

// play runs the pattern. It calls show for the first and last generations, and for evenly spaced ones between.
func (g runSpec) play(ctx context.Context, env op.Env, task string, show func(generation int, grid *life.Grid)) error {
	grid, err := life.NewGrid(g.size.X, g.size.Y, g.rule)
	if err != nil {
		return err
	}
	if err := grid.UseKernel(env.Kernel); err != nil {
		return err
	}
	grid.Stamp(g.pattern, (g.size.X-g.pattern.Width)/2, (g.size.Y-g.pattern.Height)/2)
	stride := max(g.generations-1, 0)/maxFrames + 1
	for generation := range g.generations {
		if generation%stride == 0 {
			show(generation, grid)
		}
		if generation%progressInterval == 0 {
			env.Progress(task, generation, g.generations)
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		grid.Step(env.Workers)
	}
	show(g.generations, grid)
	return nil
}
