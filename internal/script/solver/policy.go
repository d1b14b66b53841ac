package solver

import (
	"context"
	"math"
	"slices"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/mathx/scc"
)

// Relative sizes: of a change that leaves a value settled, and of a lead that makes a player switch.
const settledChange, switchingLead = 1e-14, 1e-12

// A Policy is the best move at every decision.
type Policy struct {
	Choices []int32   // by node
	Values  []float64 // by node: the metric's mean from there on
}

type planner struct {
	*Graph
	effort
	policy *Policy
	metric int
}

// BestPlay finds the policy by which each player does best on a metric's mean, if the other does too.
// A game that never ends counts as 0.
func (g *Graph) BestPlay(ctx context.Context, metric int) (*Policy, error) {
	for _, thorough := range []bool{false, true} {
		p := planner{g, effort{ctx: ctx}, &Policy{make([]int32, len(g.forks)), make([]float64, len(g.forks))}, metric}
		if err := p.plan(thorough); err != nil {
			return nil, err
		}
		if kept, err := p.keepsItsPromise(); kept || err != nil {
			return p.policy, err
		}
	}
	return nil, fault.Newf("best play cannot be settled, since a player can put the game off for ever; give it a last turn")
}

// keepsItsPromise reports whether playing by the policy gives what it says. Where the metric has both
// signs, good news can reach a node before bad, and an option to wait then keeps the early hope alive.
func (p *planner) keepsItsPromise() (bool, error) {
	var lowest, highest, mean float64
	for _, metrics := range p.endings {
		lowest, highest = min(lowest, metrics[p.metric]), max(highest, metrics[p.metric])
	}
	if lowest == 0 || highest == 0 {
		return true, nil
	}
	ended, _, err := p.roughEndings(p.ctx, p.policy)
	for end, chance := range ended {
		mean += float64(chance * p.endings[end][p.metric])
	}
	return math.Abs(mean-p.policy.Values[0]) <= 1e-10*(highest-lowest), err
}

// plan settles each loop after those that it leads to. If it is thorough, it checks each by solving it directly.
func (p *planner) plan(thorough bool) error {
	for component := range scc.Find(len(p.forks), 1, p.Moves).Backward() {
		if !isLoop(component, p.Moves(component[0])) {
			p.update(component[0])
			continue
		}
		sweep := func() bool {
			settled := true
			for _, node := range slices.Backward(component) {
				settled = p.update(node) && settled
			}
			return settled
		}
		err := p.settle(p.Graph, component, sweep, func() (bool, error) { return p.improve(component) })
		if err == nil && thorough {
			_, err = p.improve(component)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *planner) value(node Node) float64 {
	if node < 0 {
		return p.endings[^node][p.metric]
	}
	return p.policy.Values[node]
}

// update is one step of value iteration. It reports whether the node has settled.
func (p *planner) update(node Node) bool {
	p.reconsider(node)
	var value float64
	moves, chances := p.played(node, p.policy)
	for i, to := range moves {
		value += float64(chances[i] * p.value(to))
	}
	old := p.policy.Values[node]
	p.policy.Values[node] = value
	return math.Abs(value-old) <= settledChange*math.Abs(value)
}

// reconsider switches a decision only to a move that is clearly better. In the end, putting the
// game off is worth as much as the move that wins it, but it is never the first to be worth that.
func (p *planner) reconsider(node Node) (switched bool) {
	sign := 1.0
	switch p.forks[node].odds {
	case maximiser:
	case minimiser:
		sign = -1
	default:
		return false
	}
	moves, choice := p.Moves(node), &p.policy.Choices[node]
	for i, to := range moves {
		if best := p.value(moves[*choice]); sign*(p.value(to)-best) > switchingLead*math.Abs(best) {
			*choice, switched = int32(i), true
		}
	}
	return switched
}

// improve is policy iteration (Hoffman and Karp, 1966): the minimiser answers the maximiser's
// policy as well as it can, then the maximiser changes that, until neither would.
func (p *planner) improve(loop []Node) (solved bool, err error) {
	switches := func(player int32) (switched bool) {
		for _, node := range loop {
			switched = p.forks[node].odds == player && p.reconsider(node) || switched
		}
		return switched
	}
	for {
		u, err := p.unroll(p.Graph, loop, p.policy)
		if u == nil {
			return false, err
		}
		for place, jumps := range u.jumps {
			if len(jumps) == 0 {
				p.policy.Values[u.nodes[place]] = 0
			}
		}
		for place, jumps := range slices.Backward(u.jumps) {
			var value float64
			for _, j := range jumps {
				value += float64(j.chance * p.value(u.nodes[j.to]))
			}
			p.policy.Values[u.nodes[place]] = value
		}
		if !switches(minimiser) && !switches(maximiser) {
			return true, nil
		}
		if err := p.spend(100 * len(loop)); err != nil { // for laying the loop out
			return false, err
		}
	}
}
