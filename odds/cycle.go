package odds

import (
	"maps"
	"math/big"
	"slices"
)

// A junction is a state of a cycle, while the cycle's states are being bypassed one by one.
type junction struct {
	weights map[int]*big.Int // of its moves to the states that remain
	total   *big.Int         // of those, and of its moves out of the cycle
	from    map[int]bool     // the states that remain and move to it
	visits  *big.Rat         // at first only those from outside, and in the end all that are expected
	feeds   []feed           // the moves to it when it was bypassed
}

type feed struct {
	from   *junction
	chance *big.Rat
}

type cycle struct {
	budget    *Budget
	junctions map[int]*junction
	held      int // words, roughly
}

// leaveCycle empties states that can all reach each other. It finds how often each is visited, by Gaussian
// elimination, and sends that much along its ways out. The farthest states go first, which keeps the rows short.
func (c *chain) leaveCycle(component []int32) error {
	var states []int
	for _, state := range slices.Sorted(slices.Values(component)) {
		states = append(states, int(state))
	}
	cy, exits := c.cycleOf(states)
	if len(exits) == 0 {
		return nil // what has come here stays for ever
	}
	for _, state := range slices.Backward(states) {
		if err := cy.bypass(state); err != nil {
			return err
		}
	}
	for _, state := range states {
		j := cy.junctions[state]
		for _, f := range j.feeds {
			if err := cy.addProduct(j.visits, f.from.visits, f.chance); err != nil {
				return err
			}
		}
		if err := c.send(flow{j.visits.Num(), j.visits.Denom()}, exits[state], c.nodes[state].total); err != nil {
			return err
		}
	}
	return nil
}

func (c *chain) cycleOf(states []int) (cy *cycle, exits map[int][]move) {
	cy, exits = &cycle{budget: c.budget, junctions: map[int]*junction{}}, map[int][]move{}
	for _, state := range states {
		cy.junctions[state] = &junction{
			weights: map[int]*big.Int{}, total: new(big.Int).Set(c.nodes[state].total),
			from: map[int]bool{}, visits: c.take(state).rat(),
		}
	}
	for _, state := range states {
		for _, m := range c.nodes[state].moves {
			if to := cy.junctions[m.to]; to != nil {
				cy.junctions[state].weights[m.to], to.from[state] = new(big.Int).Set(m.weight), true
			} else {
				exits[state] = append(exits[state], m)
			}
		}
	}
	return cy, exits
}

// bypass takes a state out, and joins each move into it with each move out of it.
func (cy *cycle) bypass(state int) error {
	j := cy.junctions[state]
	leaving := new(big.Int).Set(j.total)
	if stay := j.weights[state]; stay != nil {
		leaving.Sub(leaving, stay)
	}
	delete(j.weights, state)
	delete(j.from, state)
	for _, to := range slices.Sorted(maps.Keys(j.weights)) {
		delete(cy.junctions[to].from, state)
		if j.visits.Sign() == 0 {
			continue
		}
		if err := cy.addProduct(cy.junctions[to].visits, j.visits, new(big.Rat).SetFrac(j.weights[to], leaving)); err != nil {
			return err
		}
	}
	stays := new(big.Rat).SetFrac(j.total, leaving) // visits for each arrival
	j.visits.Mul(j.visits, stays)

	for _, from := range slices.Sorted(maps.Keys(j.from)) {
		source := cy.junctions[from]
		size := max(words(source.total), words(leaving))
		if err := cy.budget.spend(len(source.weights)+len(j.weights)+20, 2*outcomeSteps+6*productSteps(size, size)); err != nil {
			return err
		}
		chance := new(big.Rat).SetFrac(source.weights[state], source.total)
		j.feeds = append(j.feeds, feed{source, chance.Mul(chance, stays)})
		cy.held += 2*size - source.words()
		source.reroute(state, j.weights, leaving)
		cy.held += source.words()
		for to := range j.weights {
			cy.junctions[to].from[from] = true
		}
	}
	cy.held -= j.words()
	j.weights, j.from = nil, nil
	return cy.budget.fit(1, cy.held)
}

// reroute replaces the move to a state with moves onward from it. Weights stay whole, and in lowest terms.
func (j *junction) reroute(state int, onward map[int]*big.Int, leaving *big.Int) {
	through := j.weights[state]
	delete(j.weights, state)
	j.total.Mul(j.total, leaving)
	for _, weight := range j.weights {
		weight.Mul(weight, leaving)
	}
	for to, weight := range onward {
		product := new(big.Int).Mul(through, weight)
		if direct := j.weights[to]; direct != nil {
			product.Add(product, direct)
		}
		j.weights[to] = product
	}
	common := new(big.Int).Set(j.total)
	for _, weight := range j.weights {
		common.GCD(nil, nil, common, weight)
	}
	j.total.Quo(j.total, common)
	for _, weight := range j.weights {
		weight.Quo(weight, common)
	}
}

func (j *junction) words() int { return len(j.weights) * (outcomeBytes/8 + words(j.total)) }

func (cy *cycle) addProduct(sum, x, y *big.Rat) error {
	size := words(sum.Denom()) + words(x.Denom()) + words(y.Denom())
	sum.Add(sum, new(big.Rat).Mul(x, y))
	return cy.budget.spend(1, 4*outcomeSteps+size*(400+4*size))
}
