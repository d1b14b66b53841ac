package odds

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/bits"
)

// ErrTooLarge is wrapped by the error of a calculation that exceeds its [Budget].
var ErrTooLarge = errors.New("too large to work out exactly")

// A Budget limits the work and memory of calculations. It counts operations and not time, so a calculation
// that succeeds on one machine succeeds on all. It is not safe for concurrent use.
type Budget struct {
	ctx context.Context
	// These are floats so that estimates cannot overflow.
	maxSteps, maxBytes float64
	spent              float64
}

// NewBudget returns a budget of steps in total, and of bytes for any one table of weights or states.
// A step is about one multiplication of machine words, and a core does about 10⁹ of them a second.
// Once ctx is done, calculations fail with its error.
func NewBudget(ctx context.Context, steps, bytes int64) *Budget {
	return &Budget{ctx: ctx, maxSteps: float64(steps), maxBytes: float64(bytes)}
}

// Estimated overheads, in addition to the arithmetic.
const (
	callSteps    = 20  // calling a method of math/big
	lookupSteps  = 100 // finding an outcome in a map
	outcomeSteps = 400 // allocating a new outcome
	outcomeBytes = 100

	// A map with more outcomes than this no longer fits the CPU cache, so a lookup costs outcomeSteps.
	cachedOutcomes = 1 << 14
)

// Spend charges the budget for work that the caller does itself.
func (b *Budget) Spend(steps int) error { return b.spend(1, steps) }

// spend charges for an action that takes the given steps, and is repeated the given number of times.
func (b *Budget) spend(times, steps int) error {
	b.spent += float64(float64(times) * float64(steps))
	return b.checkAhead(0)
}

// checkAhead fails early if steps that are certain to be needed later would exceed the budget. It charges nothing.
func (b *Budget) checkAhead(steps float64) error {
	if b.spent+steps > b.maxSteps {
		return fmt.Errorf("%w: the limit is %.3g billion steps of arithmetic", ErrTooLarge, b.maxSteps/1e9)
	}
	return b.checkCancelled()
}

// Pace lets a loop fail early. The loop must have the given number of rounds, and later rounds must not be
// cheaper than earlier ones. Call the returned function before each round. It fails if the remaining rounds
// would exceed the budget, assuming that each costs as much as the cheaper of the last two.
func (b *Budget) Pace(rounds int) func() error {
	spentBefore := b.spent
	previousCost := 0.0
	return func() error {
		cost := b.spent - spentBefore
		remainingCost := float64(float64(rounds) * min(cost, previousCost))
		spentBefore = b.spent
		previousCost = cost
		rounds--
		return b.checkAhead(remainingCost)
	}
}

// checkCancelled is for loops whose steps were charged in advance. It is cheap enough to call in each iteration.
func (b *Budget) checkCancelled() error { return b.ctx.Err() }

// checkMemory fails if a table of weights, each of the given length in words, would exceed the memory limit.
func (b *Budget) checkMemory(weights, words int) error {
	if float64(weights)*float64(outcomeBytes+8*words) > b.maxBytes {
		return fmt.Errorf("%w: the limit is %.0f MiB of memory for one table", ErrTooLarge, b.maxBytes/(1<<20))
	}
	return nil
}

// wordLen returns the length of x in 64-bit words.
func wordLen(x *big.Int) int { return x.BitLen()/64 + 1 }

// productSteps estimates the cost of multiplying numbers of a and b words.
// Karatsuba multiplication saves a quarter of the work each time that it halves long numbers.
func productSteps(a, b int) int {
	steps := a * b
	for range bits.Len(uint(min(a, b) / 40)) {
		steps -= steps / 4
	}
	return callSteps + steps
}
