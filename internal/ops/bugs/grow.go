package bugs

import (
	"context"
	"fmt"
	"io"

	"github.com/ludoprobe/ludoprobe/games/nature/genome"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/ops/bugs/genomefile"
)

type growInput struct {
	Genome   op.File `json:"genome" arg:"GENOME"`
	AddCell  bool    `json:"add_cell" help:"see one more cell: the next of NE, NW, SE and SW"`
	AddState bool    `json:"add_state" help:"tell another bug from a rock"`
}

func growOp() op.Op {
	return op.Define(op.About{
		Name:    "grow",
		Summary: "Give a genome a new sense, and keep all that it has evolved",
		Help: `Every old gene keeps its position, and each new one starts as a copy of an old one.
So the bug behaves as before, until training or life in the world changes the copies.`,
		Example: `ludoprobe bugs grow genome.json --add-cell --out wider.json
ludoprobe bugs train --from wider.json --out better.json`,
		Output: op.Output{Help: "save the grown genome in a FILE.json", Formats: []string{"json"}},
	}, growInput{}, runGrow)
}

func runGrow(_ context.Context, _ op.Env, in growInput) (*growResult, error) {
	if in.AddCell == in.AddState {
		return nil, fault.Newf("give either %s or %s; a genome grows one step at a time",
			fault.Input("add_cell"), fault.Input("add_state"))
	}
	growth := genome.AddCell
	if in.AddState {
		growth = genome.AddState
	}
	old, err := genomefile.Read(in.Genome)
	if err != nil {
		return nil, err
	}
	layout, err := old.Layout().Grow(growth)
	if err != nil {
		return nil, fault.InFile(in.Genome.Name, err)
	}
	bugs, err := genome.Grow(layout, old)
	if err != nil {
		return nil, err
	}
	return &growResult{newGenomeFields(bugs[0]), old.Layout()}, nil
}

type growResult struct {
	genomeFields
	before *genome.Layout
}

func (g *growResult) Text() string {
	layout := g.genome.Layout()
	gain := "tells another bug from a rock"
	if layout.Cells() > g.before.Cells() {
		cell := layout.Sight()[layout.Cells()-1]
		northSouth := map[int]string{-1: "north", 1: "south"}[cell.Y]
		westEast := map[int]string{-1: "-west", 1: "-east"}[cell.X]
		gain = "sees the cell to its " + northSouth + westEast
	}
	return fmt.Sprintf("The bug now %s, and behaves as before.\nBefore: %s\nAfter:  %s\n",
		gain, describeLayout(g.before), describeLayout(layout))
}

func (g *growResult) Save(_ context.Context, _ op.Env, _ string, w io.Writer) error {
	return genomefile.Write(w, g.genome)
}
