package lab

import (
	"context"
	"errors"
	"math/big"
)

// A Model is a game as the laboratory sees it: parameters and a seed go in, and named numbers come out.
type Model interface {
	Schema() Schema
	// Bind is called once by each worker, so the Trial that it returns may own buffers.
	// The values are complete, and within the schema's bounds.
	Bind(Values) (Trial, error)
}

// A Trial plays once, and fills in a number for each of the schema's metrics, in their order.
// They must depend on the seed alone. Yes and no are 1 and 0.
type Trial func(ctx context.Context, seed Seed, metrics []float64) error

// A Batcher is a Model that is better asked for many trials at once, such as one in another process.
type Batcher interface {
	Model
	// Play returns the metrics of a trial for each seed, one trial's after another's.
	Play(context.Context, Values, []Seed) ([]float64, error)
}

// A Solver is a Model whose odds can be worked out, and need no sampling.
type Solver interface {
	Model
	// Solve returns an error that wraps ErrTooLarge where sampling would do better.
	Solve(context.Context, Values) (*Solution, error)
}

// ErrTooLarge says that a game has too many states to be solved with these values.
var ErrTooLarge = errors.New("too large to solve")

// A Solution is the distribution of each of a model's metrics.
type Solution struct {
	Metrics [][]Outcome // in the schema's order, each by rising value
	// NeverEnds is the chance that the game goes on for ever, by which each metric's chances fall short of 1.
	NeverEnds Outcome
}

// An Outcome is a value that a metric can take, and its chance.
type Outcome struct {
	Value  float64
	Chance float64
	Exact  *big.Rat // the same chance; nil if it was worked out in floating point, to within 1e-9
}
