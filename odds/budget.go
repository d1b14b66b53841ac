package odds

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/bits"
)

// ErrTooLarge is wrapped by the error of a calculation that does not fit its [Budget].
var ErrTooLarge = errors.New("too large to work out exactly")

// A Budget bounds the calculations that draw on it, one at a time. It counts work and not time,
// so what fits on one machine fits on all.
type Budget struct {
	ctx          context.Context
	steps, bytes float64 // floats, so that no estimate overflows
	spent        float64
}

// NewBudget allows so many steps in all, and so many bytes for any one table of weights or states.
// A step is about one multiplication of machine words; a core does some 10⁹ a second.
// Once ctx is done, calculations fail with its error.
func NewBudget(ctx context.Context, steps, bytes int64) *Budget {
	return &Budget{ctx: ctx, steps: float64(steps), bytes: float64(bytes)}
}

// What things cost besides their arithmetic.
const (
	callSteps    = 20  // a call of math/big
	lookupSteps  = 100 // finding an outcome in a map
	outcomeSteps = 400 // making room for a new one
	outcomeBytes = 100

	cachedOutcomes = 1 << 14 // in a larger map, finding an outcome waits on memory, and costs as much as making one
)

// Spend pays for work of the caller's own.
func (b *Budget) Spend(steps int) error { return b.spend(1, steps) }

// spend pays for an action that is done so many times.
func (b *Budget) spend(times, steps int) error {
	b.spent += float64(float64(times) * float64(steps))
	return b.foresee(0)
}

// foresee fails now if so many more steps, which are sure to come, would fail later.
func (b *Budget) foresee(steps float64) error {
	if b.spent+steps > b.steps {
		return fmt.Errorf("%w: the limit is %.3g billion steps of arithmetic", ErrTooLarge, b.steps/1e9)
	}
	return b.look()
}

// Pace is for a loop of so many rounds that get no cheaper as it goes. Call the function that it returns before
// each round: that fails as soon as the rounds that are left would not fit, at the cost of the cheaper of the last two.
func (b *Budget) Pace(rounds int) func() error {
	spent, last := b.spent, 0.0
	return func() error {
		cost := b.spent - spent
		ahead := float64(float64(rounds) * min(cost, last))
		spent, last, rounds = b.spent, cost, rounds-1
		return b.foresee(ahead)
	}
}

// look notices that ctx is done. It is cheap enough for a loop that was paid for in advance.
func (b *Budget) look() error { return b.ctx.Err() }

// fit checks that there is room for so many weights of so many words.
func (b *Budget) fit(weights, words int) error {
	if float64(weights)*float64(outcomeBytes+8*words) > b.bytes {
		return fmt.Errorf("%w: the limit is %.0f MiB of memory for one table", ErrTooLarge, b.bytes/(1<<20))
	}
	return nil
}

// words is the length of x in 64-bit words.
func words(x *big.Int) int { return x.BitLen()/64 + 1 }

// productSteps is the cost of multiplying numbers of these lengths. Karatsuba's method saves a quarter at each halving.
func productSteps(a, b int) int {
	steps := a * b
	for range bits.Len(uint(min(a, b) / 40)) {
		steps -= steps / 4
	}
	return callSteps + steps
}
