package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/script/solver"
	"github.com/ludoprobe/ludoprobe/lab"
)

// A plan is a game laid out as a graph, with the best way to play it.
type plan struct {
	graph     solver.Graph
	states    map[string]solver.Node
	decisions []decision
	metric    int // that they are about
	policy    *solver.Policy
}

type decision struct {
	node  solver.Node
	state string
	*choice
}

func (p *plan) best(d decision) Decision {
	var after []string
	for _, seen := range d.after {
		after = append(after, label(seen))
	}
	return Decision{d.state, strings.Join(after, ", "), label(d.options[p.policy.Choices[d.node]]), p.policy.Values[d.node]}
}

// An Analysis is a solution, with what else solving shows.
type Analysis struct {
	lab.Solution
	States      int
	ReachesNone bool   // one of them is None, which is what a step with no return gives
	Objective   string // the metric that decisions are about; "" if there are none
	Decisions   int
	Policy      []Decision // the first of them, in the order in which a game can reach them
}

// A Decision is the best choice in one situation.
type Decision struct {
	State  string  `json:"state"`
	After  string  `json:"after,omitempty"` // this step's rolls and choices so far
	Choice string  `json:"choice"`
	Value  float64 `json:"value"` // the objective's mean from then on
}

// Solve works out the game, with fractions if they are wanted and affordable, and up to so many rows of its policy.
func (g *Game) Solve(values lab.Values, fractions bool, policyRows int) (analysis Analysis, err error) {
	err = g.withPlan(values, func(p *plan) error {
		solution, err := p.graph.Solve(context.Background(), p.policy, len(g.schema.Metrics), fractions)
		if err != nil {
			return g.faultOf(err)
		}
		analysis = Analysis{Solution: *solution, States: len(p.states), Decisions: len(p.decisions)}
		_, analysis.ReachesNone = p.states["None"]
		for _, d := range p.decisions[:min(len(p.decisions), policyRows)] {
			analysis.Policy = append(analysis.Policy, p.best(d))
		}
		if p.policy != nil {
			analysis.Objective = g.schema.Metrics[p.metric].Name
		}
		return nil
	})
	return analysis, err
}

// withPlan lays the game out and finds its best play. Until use returns, no other large graph is built.
func (g *Game) withPlan(values lab.Values, use func(*plan) error) error {
	p, unlock := &plan{states: map[string]solver.Node{}}, func() {}
	defer func() { unlock() }()
	err := (&explorer{plan: p, game: g, values: values}).explore(func() { g.large.Lock(); unlock = g.large.Unlock })
	if err != nil {
		return err
	}
	if len(p.decisions) > 0 {
		if p.policy, err = p.graph.BestPlay(context.Background(), p.metric); err != nil {
			return g.faultOf(err)
		}
	}
	return use(p)
}

// A planCache keeps the plans that sampling last played by. Comparing takes two.
type planCache struct {
	sync.Mutex
	keys  [2]string
	plans [2]*plan
}

// bestPlay returns the plan to sample by, or nil if the script decides nothing.
func (g *Game) bestPlay(values lab.Values) (*plan, error) {
	if !g.decides {
		return nil, nil
	}
	c, key := &g.plans, fmt.Sprint(values)
	c.Lock()
	defer c.Unlock()
	if i := slices.Index(c.keys[:], key); i >= 0 {
		return c.plans[i], nil
	}
	c.keys[1], c.plans[1] = "", nil // to make room
	err := g.withPlan(values, func(p *plan) error {
		p.decisions = nil
		c.keys, c.plans = [2]string{key, c.keys[0]}, [2]*plan{p, c.plans[0]}
		return nil
	})
	if errors.Is(err, lab.ErrTooLarge) {
		return nil, fault.Newf("%v\nA game with choose cannot be sampled either, since best play comes from solving it.", err)
	}
	return c.plans[0], err
}
