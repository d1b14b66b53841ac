package odds

import (
	"maps"
	"math/big"
	"slices"
)

// A linearSystem holds the equations for the expected number of visits to each state of one strongly
// connected component. It is solved by sparse Gaussian elimination, which for a Markov chain is
// known as state elimination.
type linearSystem struct {
	budget    *Budget
	rows      map[int]*stateRow
	usedWords int // approximate
}

// A stateRow is one state of a linearSystem.
type stateRow struct {
	weights      map[int]*big.Int // of its transitions to states that are not yet eliminated
	total        *big.Int         // the sum of those weights and of its transitions out of the component
	predecessors map[int]bool     // the states not yet eliminated that have a transition to it
	visits       *big.Rat         // starts as the inflow from outside, and ends as the expected number of visits
	terms        []visitTerm      // recorded when it is eliminated, for back substitution
}

// A visitTerm says that each visit to one state causes factor visits, on average, to an eliminated state.
type visitTerm struct {
	from   *stateRow
	factor *big.Rat
}

// propagateComponent passes on the inflow of a component of several states. It finds the expected number
// of visits to each state, and distributes that amount along the state's transitions out of the component.
func (c *chain) propagateComponent(component []int32) error {
	var states []int
	for _, state := range slices.Sorted(slices.Values(component)) {
		states = append(states, int(state))
	}
	system, exits := c.newLinearSystem(states)
	if len(exits) == 0 {
		return nil // a chain that enters this component never ends
	}
	// Eliminating the states farthest from the start first keeps the rows sparse.
	for _, state := range slices.Backward(states) {
		if err := system.eliminate(state); err != nil {
			return err
		}
	}
	// Back substitution.
	for _, state := range states {
		row := system.rows[state]
		for _, term := range row.terms {
			if err := system.addProduct(row.visits, term.from.visits, term.factor); err != nil {
				return err
			}
		}
		visits := fraction{numerator: row.visits.Num(), denominator: row.visits.Denom()}
		if err := c.distribute(visits, exits[state], c.nodes[state].total); err != nil {
			return err
		}
	}
	return nil
}

// newLinearSystem also returns each state's transitions out of the component.
func (c *chain) newLinearSystem(states []int) (*linearSystem, map[int][]transition) {
	system := &linearSystem{budget: c.budget, rows: map[int]*stateRow{}}
	for _, state := range states {
		system.rows[state] = &stateRow{
			weights:      map[int]*big.Int{},
			total:        new(big.Int).Set(c.nodes[state].total),
			predecessors: map[int]bool{},
			visits:       c.takeInflow(state).rat(),
		}
	}
	exits := map[int][]transition{}
	for _, state := range states {
		for _, t := range c.nodes[state].transitions {
			if target := system.rows[t.to]; target != nil {
				system.rows[state].weights[t.to] = new(big.Int).Set(t.weight)
				target.predecessors[state] = true
			} else {
				exits[state] = append(exits[state], t)
			}
		}
	}
	return system, exits
}

// eliminate removes a state, and connects each of its predecessors directly to each of its successors.
func (s *linearSystem) eliminate(state int) error {
	row := s.rows[state]
	leaving := new(big.Int).Set(row.total) // the weight of the transitions to other states
	if selfLoop := row.weights[state]; selfLoop != nil {
		leaving.Sub(leaving, selfLoop)
	}
	delete(row.weights, state)
	delete(row.predecessors, state)
	for _, to := range slices.Sorted(maps.Keys(row.weights)) {
		delete(s.rows[to].predecessors, state)
		if row.visits.Sign() == 0 {
			continue
		}
		chance := new(big.Rat).SetFrac(row.weights[to], leaving)
		if err := s.addProduct(s.rows[to].visits, row.visits, chance); err != nil {
			return err
		}
	}
	visitsPerArrival := new(big.Rat).SetFrac(row.total, leaving)
	row.visits.Mul(row.visits, visitsPerArrival)

	for _, from := range slices.Sorted(maps.Keys(row.predecessors)) {
		source := s.rows[from]
		size := max(wordLen(source.total), wordLen(leaving))
		operations := len(source.weights) + len(row.weights) + 20
		if err := s.budget.spend(operations, 2*outcomeSteps+6*productSteps(size, size)); err != nil {
			return err
		}
		factor := new(big.Rat).SetFrac(source.weights[state], source.total)
		factor.Mul(factor, visitsPerArrival)
		row.terms = append(row.terms, visitTerm{from: source, factor: factor})
		s.usedWords += 2*size - source.words()
		source.substitute(state, row.weights, leaving)
		s.usedWords += source.words()
		for to := range row.weights {
			s.rows[to].predecessors[from] = true
		}
	}
	s.usedWords -= row.words()
	row.weights = nil
	row.predecessors = nil
	return s.budget.checkMemory(1, s.usedWords)
}

// substitute replaces the transition to a state with that state's onward transitions, whose weights are
// out of a total of leaving. The row's weights stay integers, with no common factor.
func (r *stateRow) substitute(state int, onward map[int]*big.Int, leaving *big.Int) {
	toState := r.weights[state]
	delete(r.weights, state)
	r.total.Mul(r.total, leaving)
	for _, weight := range r.weights {
		weight.Mul(weight, leaving)
	}
	for to, weight := range onward {
		product := new(big.Int).Mul(toState, weight)
		if direct := r.weights[to]; direct != nil {
			product.Add(product, direct)
		}
		r.weights[to] = product
	}
	gcd := new(big.Int).Set(r.total)
	for _, weight := range r.weights {
		gcd.GCD(nil, nil, gcd, weight)
	}
	r.total.Quo(r.total, gcd)
	for _, weight := range r.weights {
		weight.Quo(weight, gcd)
	}
}

// words estimates the row's memory.
func (r *stateRow) words() int { return len(r.weights) * (outcomeBytes/8 + wordLen(r.total)) }

// addProduct adds x × y to sum, and charges the budget for it.
func (s *linearSystem) addProduct(sum, x, y *big.Rat) error {
	size := wordLen(sum.Denom()) + wordLen(x.Denom()) + wordLen(y.Denom())
	sum.Add(sum, new(big.Rat).Mul(x, y))
	return s.budget.spend(1, 4*outcomeSteps+size*(400+4*size))
}
