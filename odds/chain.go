package odds

import (
	"errors"
	"math/big"

	"github.com/ludoprobe/ludoprobe/internal/mathx/scc"
)

// An Ending is the result of a Markov chain.
type Ending[S comparable] struct {
	States Dist[S]  // the final state, given that the chain ends; empty if it never can
	Never  *big.Rat // the probability that the chain goes on for ever
}

// Solve finds the probability of each final state of a Markov chain. It calls step once for each reachable
// state. Step returns the distribution of the next state, or an empty Dist if the state is final.
// The chain may have cycles.
func Solve[S comparable](b *Budget, start Dist[S], step func(S) (Dist[S], error)) (Ending[S], error) {
	states, c, err := explore(b, start, step)
	if err != nil {
		return Ending[S]{}, err
	}
	if err := c.propagate(); err != nil {
		return Ending[S]{}, err
	}

	// Put the final states' probabilities over a common denominator, to get integer weights.
	common := big.NewInt(1)
	var finals []int
	for i, n := range c.nodes {
		if len(n.transitions) == 0 {
			if err := b.spend(1, n.inflow.addSteps(common)); err != nil {
				return Ending[S]{}, err
			}
			finals = append(finals, i)
			common.Mul(common, lcmFactor(common, n.inflow.denominator))
		}
	}
	if err := b.checkMemory(len(finals), wordLen(common)); err != nil {
		return Ending[S]{}, err
	}
	ending := Dist[S]{total: new(big.Int)}
	for _, i := range finals {
		weight := new(big.Int).Quo(common, c.nodes[i].inflow.denominator)
		weight.Mul(weight, c.nodes[i].inflow.numerator)
		ending.total.Add(ending.total, weight)
		ending.appendOutcome(states[i], weight)
	}
	never := new(big.Rat).SetFrac(new(big.Int).Sub(common, ending.total), common)
	return Ending[S]{States: ending, Never: never}, nil
}

// A chain is a Markov chain whose states are numbered in breadth-first order.
type chain struct {
	budget    *Budget
	nodes     []node
	usedWords int // the memory used by all inflows
}

type node struct {
	transitions []transition
	total       *big.Int // the sum of the transitions' weights
	inflow      fraction // the probability of entering this state from earlier components
}

type transition struct {
	to     int
	weight *big.Int
}

// explore finds the reachable states by breadth-first search. The start distribution becomes their first inflow.
func explore[S comparable](b *Budget, start Dist[S], step func(S) (Dist[S], error)) ([]S, *chain, error) {
	var states []S
	indexOf := map[S]int{}
	newNode := func(next Dist[S]) node {
		n := node{transitions: make([]transition, 0, next.Len()), total: next.total}
		for state, weight := range next.All() {
			to, known := indexOf[state]
			if !known {
				to = len(states)
				indexOf[state] = to
				states = append(states, state)
			}
			n.transitions = append(n.transitions, transition{to: to, weight: weight})
		}
		return n
	}

	c := &chain{budget: b}
	source := newNode(start)
	transitions := 0
	for i := 0; i < len(states); i++ { // newNode appends to states
		next, err := step(states[i])
		if err != nil {
			return nil, nil, err
		}
		c.nodes = append(c.nodes, newNode(next))
		transitions += next.Len()
		err = errors.Join(b.checkMemory(2*len(states)+transitions/2, 0), b.spend(1+next.Len(), outcomeSteps))
		if err != nil {
			return nil, nil, err
		}
	}
	certain := fraction{numerator: one, denominator: one}
	return states, c, c.distribute(certain, source.transitions, source.total)
}

// propagate moves probability from the start to the final states. It visits the strongly connected
// components in topological order, so a component has all of its inflow before it is visited.
func (c *chain) propagate() error {
	successors := make([][]int32, len(c.nodes))
	for state, n := range c.nodes {
		successors[state] = make([]int32, len(n.transitions))
		for i, t := range n.transitions {
			successors[state][i] = int32(t.to)
		}
	}
	components := scc.Find(len(successors), len(successors), func(state int32) []int32 { return successors[state] })
	for component := range components.Forward() {
		var err error
		if len(component) == 1 {
			err = c.propagateState(int(component[0]))
		} else {
			err = c.propagateComponent(component)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// propagateState passes on the inflow of a state that is a component by itself.
// A transition to the same state only delays leaving it, so that is removed.
func (c *chain) propagateState(state int) error {
	n := c.nodes[state]
	if len(n.transitions) == 0 {
		return nil
	}
	for i, t := range n.transitions {
		if t.to == state {
			n.total = new(big.Int).Sub(n.total, t.weight)
			n.transitions = append(n.transitions[:i:i], n.transitions[i+1:]...)
			break
		}
	}
	return c.distribute(c.takeInflow(state), n.transitions, n.total)
}

// takeInflow removes and returns a state's inflow, so that its memory can be freed.
func (c *chain) takeInflow(state int) fraction {
	inflow := c.nodes[state].inflow
	c.nodes[state].inflow = fraction{}
	c.usedWords -= inflow.words()
	return inflow
}

// distribute adds amount × weight / total to the inflow of each transition's target.
func (c *chain) distribute(amount fraction, transitions []transition, total *big.Int) error {
	if len(transitions) == 0 {
		return nil
	}
	denominator := new(big.Int).Mul(amount.denominator, total)
	for _, t := range transitions {
		inflow := &c.nodes[t.to].inflow
		if err := c.budget.spend(1, inflow.addSteps(denominator)); err != nil {
			return err
		}
		c.usedWords -= inflow.words()
		inflow.add(fraction{numerator: new(big.Int).Mul(amount.numerator, t.weight), denominator: denominator})
		c.usedWords += inflow.words()
	}
	return c.budget.checkMemory(1, c.usedWords)
}

// A fraction is a rational number that, unlike a big.Rat, is not reduced. Its denominator stays a product of
// transition totals. The denominators of any two are then nearly the same, which makes their GCD fast to find.
// A fraction owns its numerator, and may share its denominator. The zero value is 0.
type fraction struct{ numerator, denominator *big.Int }

// add adds g to f. It may modify or keep g's numerator.
func (f *fraction) add(g fraction) {
	switch {
	case f.numerator == nil:
		*f = g
	case f.denominator.Cmp(g.denominator) == 0:
		f.numerator.Add(f.numerator, g.numerator)
	default:
		var gcd, fScale, gScale big.Int
		gcd.GCD(nil, nil, f.denominator, g.denominator)
		fScale.Quo(g.denominator, &gcd)
		gScale.Quo(f.denominator, &gcd)
		scaled := gcd.Mul(f.numerator, &fScale) // reuses gcd's memory
		g.numerator.Mul(g.numerator, &gScale)
		f.numerator.Add(scaled, g.numerator)
		f.denominator = new(big.Int).Mul(f.denominator, &fScale)
	}
}

// addSteps estimates the cost of adding a fraction with the given denominator.
func (f fraction) addSteps(denominator *big.Int) int {
	size := max(wordLen(denominator), f.words()/2)
	return 2*outcomeSteps + 60*size + productSteps(size, size)/4
}

func (f fraction) words() int {
	if f.numerator == nil {
		return 0
	}
	return wordLen(f.numerator) + wordLen(f.denominator)
}

func (f fraction) rat() *big.Rat {
	if f.numerator == nil {
		return new(big.Rat)
	}
	return new(big.Rat).SetFrac(f.numerator, f.denominator)
}
