package nature

import (
	"context"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/games/nature/genome"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/op"
)

type growInput struct {
	storeInput
	AddCell  bool `json:"add_cell" help:"let bugs see one more diagonal: NE, NW, SE, then SW"`
	AddState bool `json:"add_state" help:"let bugs tell another bug from a rock"`
}

func growOp() op.Op {
	return op.Define(op.About{
		Name:    "grow",
		Summary: "Give every bug of a stored world a new sense",
		Help:    "Every old gene keeps its position, and each bug behaves as before until mutation uses the new ones.",
		Example: "ludoprobe nature grow --db world.db --add-cell",
	}, growInput{}, runGrow)
}

func runGrow(ctx context.Context, env op.Env, in growInput) (*actResult, error) {
	if in.AddCell == in.AddState {
		return nil, fault.Newf(
			"give either %s or %s; to add both, grow twice, because the order decides the genes' positions",
			fault.Input("add_cell"), fault.Input("add_state"))
	}
	growth := genome.AddCell
	if in.AddState {
		growth = genome.AddState
	}
	r, err := in.openExisting(ctx, env)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return applyAction(ctx, env, r, nature.Action{Verb: nature.Grow, Growth: []genome.Growth{growth}})
}
