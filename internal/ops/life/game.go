package life

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"image"

	"github.com/ludoprobe/ludoprobe/games/nature/life"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/op/memory"
)

const (
	defaultSide = 512
	maxFileSize = 512 << 20 // packed or not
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

	warnsOfWrapping bool
}

func (g runSpec) String() string {
	return fmt.Sprintf("%s on a torus of %d × %d", g.rule, g.size.X, g.size.Y)
}

// readPattern parses the file, and replaces its rule if another is given.
func readPattern(in runInput) (*life.Pattern, error) {
	if in.Rule == nil {
		p, err := life.Parse(in.Pattern.Data)
		if refusal, refused := errors.AsType[*fault.Fault](err); refused {
			if _, cellsErr := life.ParseCells(in.Pattern.Data); cellsErr == nil {
				err = fault.Atf("", refusal.Line, "%s; to play these cells anyway, give %s",
					refusal.Problem, fault.Input("rule").With(life.Conway))
			}
		}
		return p, fault.InFile(in.Pattern.Name, err)
	}
	p, err := life.ParseCells(in.Pattern.Data)
	if err != nil {
		return nil, fault.InFile(in.Pattern.Name, err)
	}
	return p, fault.InField("rule", p.SetRule(*in.Rule))
}

func newRunSpec(in runInput) (runSpec, error) {
	if err := memory.Require(readingBytes(in.Pattern.Data), "reading this file"); err != nil {
		return runSpec{}, fault.InFile(in.Pattern.Name, err)
	}
	p, err := readPattern(in)
	if err != nil {
		return runSpec{}, err
	}
	size := image.Pt(cmp.Or(p.TorusWidth, defaultSide), cmp.Or(p.TorusHeight, defaultSide))
	g := runSpec{pattern: p, size: size, rule: p.Rule, generations: in.Generations}
	if in.Size != nil {
		if g.size.X, g.size.Y, err = op.ParseSize(*in.Size, 1, life.MaxSide); err != nil {
			return runSpec{}, err
		}
	}
	if p.Width > g.size.X || p.Height > g.size.Y {
		return runSpec{}, fault.Atf(in.Pattern.Name, 0,
			"the pattern is %d × %d cells, and does not fit a torus of %d × %d; give %s or more",
			p.Width, p.Height, g.size.X, g.size.Y, g.suggestedSize())
	}
	return g, nil
}

// readingBytes estimates the memory for reading a file: the file, its text, and the cells of a random pattern.
func readingBytes(file []byte) int64 {
	const gzipSizeBytes = 4 // a gzip file ends with the size of its contents
	size := int64(len(file))
	if !bytes.HasPrefix(file, []byte("\x1f\x8b")) || size < gzipSizeBytes {
		return 3 * size
	}
	// A larger size means a damaged or oversized file, which the parser reports.
	if unpacked := int64(binary.LittleEndian.Uint32(file[size-gzipSizeBytes:])); unpacked <= maxFileSize {
		return size + 3*unpacked
	}
	return size
}

// requireMemory returns an input error if the torus does not fit in memory beside the pattern.
func (g runSpec) requireMemory(format string) error {
	const cellsPerByte, rowPadding, gifBytes = 4, 1024, 160 << 20
	needed := int64(g.size.X+rowPadding) * int64(g.size.Y) / cellsPerByte
	if format == "gif" {
		needed += gifBytes
	}
	return memory.RequireMore(needed, fmt.Sprintf("a torus of %d × %d cells", g.size.X, g.size.Y))
}

// suggestedSize returns a size that holds the pattern. Unless the file asks for a torus, it also
// leaves room on every side for the pattern to grow by a cell in each generation, so that nothing wraps round.
func (g runSpec) suggestedSize() fault.Mention {
	room := 0
	if g.pattern.TorusWidth == 0 {
		room = 2 * min(g.generations, life.MaxSide)
	}
	width := min(max(g.pattern.Width+room, g.size.X), life.MaxSide)
	height := min(max(g.pattern.Height+room, g.size.Y), life.MaxSide)
	return fault.Input("size").With(fmt.Sprintf("%dx%d", width, height))
}

// A wrapWatcher warns, once, if a pattern that was made for an endless plane reaches the edge of the torus.
type wrapWatcher struct {
	spec      runSpec
	nextCheck int // the pattern cannot reach an edge before this generation
	done      bool
}

// check looks at a generation from which another is about to be computed.
func (w *wrapWatcher) check(env op.Env, generation int, grid *life.Grid) {
	if w.done || generation < w.nextCheck {
		return
	}
	margin := grid.Margin()
	w.nextCheck = generation + margin
	if margin > 0 {
		return
	}
	w.done = true
	env.Warnf("the pattern reaches the edge of the torus in generation %d and wraps round, "+
		"so the result may differ from that on an endless plane; for more room, give %s",
		generation, w.spec.suggestedSize())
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
	watcher := wrapWatcher{spec: g, done: !g.warnsOfWrapping}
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
		watcher.check(env, generation, grid)
		grid.Step(env.Workers)
	}
	show(g.generations, grid)
	return nil
}
