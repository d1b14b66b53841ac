package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/lab"
)

// An Analysis is a game's solution, with details of its states and its best play.
type Analysis struct {
	lab.Solution
	States       int
	HasNoneState bool   // one of the states is None, which usually means that step lacks a return
	Objective    string // the metric that decisions optimise, or "" if there are no decisions
	Decisions    int
	Policy       []Decision // the first decisions, in breadth-first order from the start
}

// A Decision is the best choice in one situation.
type Decision struct {
	State  string  `json:"state"`
	After  string  `json:"after,omitempty"` // the rolls and choices made so far in this step
	Choice string  `json:"choice"`
	Value  float64 `json:"value"` // the objective's expected value from here
}

// Solve computes the game's distributions and up to maxPolicyRows of its decisions.
// If fractions is true and the solver's budget allows, the probabilities include exact fractions.
func (g *Game) Solve(values lab.Values, effort Effort, fractions bool, maxPolicyRows int) (Analysis, error) {
	var analysis Analysis
	err := g.withGraph(values, effort, func(sg *stateGraph) error {
		if fractions { // even a small graph's fractions can take seconds
			sg.graph.Progress = g.hooks.Progress
		}
		solution, err := sg.graph.Solve(context.Background(), sg.policy, len(g.schema.Metrics), fractions)
		if err != nil {
			return g.scriptError(err)
		}
		analysis = Analysis{Solution: *solution, States: len(sg.states), Decisions: len(sg.decisions)}
		_, analysis.HasNoneState = sg.states["None"]
		for _, d := range sg.decisions[:min(len(sg.decisions), maxPolicyRows)] {
			analysis.Policy = append(analysis.Policy, sg.bestChoice(d))
		}
		if sg.policy != nil {
			analysis.Objective = g.schema.Metrics[sg.objective].Name
		}
		return nil
	})
	return analysis, err
}

func (sg *stateGraph) bestChoice(d decisionNode) Decision {
	var history []string
	for _, value := range d.history {
		history = append(history, label(value))
	}
	return Decision{
		State:  d.state,
		After:  strings.Join(history, ", "),
		Choice: label(d.options[sg.policy.Choices[d.node]]),
		Value:  sg.policy.Values[d.node],
	}
}

// withGraph builds the game's graph, finds the best play, and calls use with the result.
// If the graph is large, any other graph that becomes large waits until use returns.
func (g *Game) withGraph(values lab.Values, effort Effort, use func(*stateGraph) error) error {
	locked := false
	defer func() {
		if locked {
			g.largeGraph.Unlock()
		}
	}()
	onLarge := func() {
		g.largeGraph.Lock()
		locked = true
	}

	builder := g.newGraphBuilder(values, effort)
	sg := builder.stateGraph
	if err := builder.build(onLarge); err != nil {
		return err
	}
	if locked {
		sg.graph.Progress = builder.progress
	}
	if len(sg.decisions) > 0 {
		policy, err := sg.graph.BestPlay(context.Background(), sg.objective)
		if err != nil {
			return g.scriptError(err)
		}
		sg.policy = policy
	}
	return use(sg)
}

// A graphCache holds the two graphs that were last built for sampling, newest first.
// It holds two because the compare operation alternates between two sets of parameter values.
type graphCache struct {
	sync.Mutex
	keys   [2]string
	graphs [2]*stateGraph
}

// graphForSampling returns the graph whose policy a sampler must follow, or nil if the script has no decisions.
func (g *Game) graphForSampling(values lab.Values, effort Effort) (*stateGraph, error) {
	if !g.traits.HasDecisions {
		return nil, nil
	}
	key := fmt.Sprint(values)
	cache := &g.graphs
	cache.Lock()
	defer cache.Unlock()
	if i := slices.Index(cache.keys[:], key); i >= 0 {
		return cache.graphs[i], nil
	}

	// Free the older graph before building another.
	cache.keys[1] = ""
	cache.graphs[1] = nil
	err := g.withGraph(values, effort, func(sg *stateGraph) error {
		sg.decisions = nil // sampling needs only the policy
		cache.keys = [2]string{key, cache.keys[0]}
		cache.graphs = [2]*stateGraph{sg, cache.graphs[0]}
		return nil
	})
	if errors.Is(err, lab.ErrTooLarge) {
		// The new error does not match lab.ErrTooLarge, which would tell the caller to try sampling.
		return nil, fault.Newf("%v\nA game that uses choose cannot be sampled either, "+
			"because its best play must be found by solving it.", err)
	}
	return cache.graphs[0], err
}
