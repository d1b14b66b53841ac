package odds

import (
	"errors"
	"math/big"

	"github.com/ludoprobe/ludoprobe/internal/mathx/scc"
)

// An Ending is how a chain of states turns out.
type Ending[S comparable] struct {
	States Dist[S]  // where it ends, given that it does; empty if it never can
	Never  *big.Rat // the chance that it goes on for ever
}

// Solve follows a chain from its start to its ends. Step is called once for each state that can be reached, and
// returns the distribution of the next state, or an empty Dist if the chain ends there. States may recur.
func Solve[S comparable](b *Budget, start Dist[S], step func(S) (Dist[S], error)) (Ending[S], error) {
	states, c, err := explore(b, start, step)
	if err == nil {
		err = c.flow()
	}
	if err != nil {
		return Ending[S]{}, err
	}

	common := big.NewInt(1)
	var ends []int
	for i, n := range c.nodes {
		if len(n.moves) == 0 {
			if err := b.spend(1, n.reached.steps(common)); err != nil {
				return Ending[S]{}, err
			}
			ends = append(ends, i)
			common.Mul(common, lacking(common, n.reached.bottom))
		}
	}
	if err := b.fit(len(ends), words(common)); err != nil {
		return Ending[S]{}, err
	}
	ending := Dist[S]{total: new(big.Int)}
	for _, i := range ends {
		weight := new(big.Int).Quo(common, c.nodes[i].reached.bottom)
		ending.total.Add(ending.total, weight.Mul(weight, c.nodes[i].reached.top))
		ending.outcomes, ending.weights = append(ending.outcomes, states[i]), append(ending.weights, weight)
	}
	return Ending[S]{ending, new(big.Rat).SetFrac(new(big.Int).Sub(common, ending.total), common)}, nil
}

// A chain is states by number, in the order in which a breadth-first search finds them.
type chain struct {
	budget *Budget
	nodes  []node
	held   int // the words in all that is reached
}

type node struct {
	moves   []move
	total   *big.Int // of the moves' weights
	reached flow     // the chance of coming here from earlier components
}

type move struct {
	to     int
	weight *big.Int
}

func explore[S comparable](b *Budget, start Dist[S], step func(S) (Dist[S], error)) ([]S, *chain, error) {
	var states []S
	c, numbers, moves := &chain{budget: b}, map[S]int{}, 0
	nodeOf := func(next Dist[S]) node {
		n := node{moves: make([]move, 0, next.Len()), total: next.total}
		for state, weight := range next.All() {
			to, known := numbers[state]
			if !known {
				to, numbers[state], states = len(states), len(states), append(states, state)
			}
			n.moves = append(n.moves, move{to, weight})
		}
		return n
	}
	first := nodeOf(start)
	for i := 0; i < len(states); i++ {
		next, err := step(states[i])
		if err != nil {
			return nil, nil, err
		}
		c.nodes, moves = append(c.nodes, nodeOf(next)), moves+next.Len()
		if err := errors.Join(b.fit(2*len(states)+moves/2, 0), b.spend(1+next.Len(), outcomeSteps)); err != nil {
			return nil, nil, err
		}
	}
	return states, c, c.send(flow{one, one}, first.moves, first.total)
}

// flow carries the start's chance through the components, each of which is done before any that it leads to.
func (c *chain) flow() error {
	next := make([][]int32, len(c.nodes))
	for state, n := range c.nodes {
		next[state] = make([]int32, len(n.moves))
		for i, m := range n.moves {
			next[state][i] = int32(m.to)
		}
	}
	for component := range scc.Find(len(next), len(next), func(state int32) []int32 { return next[state] }).Forward() {
		var err error
		if len(component) == 1 {
			err = c.leave(int(component[0]))
		} else {
			err = c.leaveCycle(component)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// leave empties a state that can come back to itself only at once. Such a move is as good as not made.
func (c *chain) leave(state int) error {
	n := c.nodes[state]
	if len(n.moves) == 0 {
		return nil
	}
	for i, m := range n.moves {
		if m.to == state {
			n.total, n.moves = new(big.Int).Sub(n.total, m.weight), append(n.moves[:i:i], n.moves[i+1:]...)
			break
		}
	}
	return c.send(c.take(state), n.moves, n.total)
}

// take returns what has reached a state, and lets its memory go.
func (c *chain) take(state int) flow {
	f := c.nodes[state].reached
	c.nodes[state].reached, c.held = flow{}, c.held-f.words()
	return f
}

// send shares a flow out along moves.
func (c *chain) send(f flow, moves []move, total *big.Int) error {
	if len(moves) == 0 {
		return nil
	}
	bottom := new(big.Int).Mul(f.bottom, total)
	for _, m := range moves {
		reached := &c.nodes[m.to].reached
		if err := c.budget.spend(1, reached.steps(bottom)); err != nil {
			return err
		}
		c.held -= reached.words()
		reached.add(flow{new(big.Int).Mul(f.top, m.weight), bottom})
		c.held += reached.words()
	}
	return c.budget.fit(1, c.held)
}
