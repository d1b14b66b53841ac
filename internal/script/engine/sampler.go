package engine

import (
	"fmt"
	"math/rand/v2"

	"go.starlark.net/starlark"

	"github.com/ludoprobe/ludoprobe/internal/fault/remoteerr"
	"github.com/ludoprobe/ludoprobe/internal/script/solver"
	"github.com/ludoprobe/ludoprobe/lab"
)

const (
	mostSteps  = 1_000_000 // of one trial
	mostEvents = 10_000    // in a trace
)

// An Event is one thing that happened in a trial.
type Event struct {
	Step  int    `json:"step"`           // 0 is the start
	Line  int    `json:"line,omitempty"` // of the script
	What  string `json:"what"`           // state, roll, choose, print, or more where the trace is cut short
	Value string `json:"value"`
}

// A sampler plays trials. With a plan, it follows the script through the graph, to know each best choice.
type sampler struct {
	*machine
	plan   *plan
	node   solver.Node
	random *rand.Rand
	step   int
	trace  *[]Event // nil if none is wanted
}

// Play returns the metrics of a trial for each seed. If trace is not nil, it gets what happened.
func (g *Game) Play(values lab.Values, seeds []lab.Seed, trace *[]Event) (rows []float64, err error) {
	plan, err := g.bestPlay(values)
	if err != nil {
		return nil, err
	}
	m, err := g.acquire(values)
	if err != nil {
		return nil, err
	}
	defer g.release(m)
	s := &sampler{machine: m, plan: plan, trace: trace}
	for _, seed := range seeds {
		end, err := s.play(seed)
		if err == nil {
			rows, err = g.appendMetrics(rows, end)
		}
		if err != nil {
			return nil, &remoteerr.TrialError{Err: err, Seed: seed}
		}
	}
	return rows, nil
}

func (s *sampler) play(seed lab.Seed) (*ending, error) {
	s.guide, s.random, s.node = s, seed.Rand(), 0
	var state starlark.Value
	for s.step = 0; s.step <= mostSteps; s.step++ {
		if s.trace != nil && state != nil {
			s.note("state", show(state))
		}
		next, err := s.advance(state)
		if end, ended := next.(*ending); ended || err != nil {
			return end, err
		}
		if s.plan != nil {
			s.key, _ = appendKey(s.key[:0], next) // solving has been here
			s.node = s.plan.states[string(s.key)]
		}
		state = next
	}
	return nil, s.faultAfter(state, fmt.Errorf("a trial has not finished after %d steps, which is the limit; can the game go on for ever? The state was %.100s",
		mostSteps, describeState(state)))
}

func (s *sampler) roll(d *distribution) (outcome starlark.Value, err error) {
	if s.plan == nil {
		outcome, err = d.sample(s.random)
	} else {
		outcome, err = s.rollOnGraph(d)
	}
	if s.trace != nil && err == nil {
		s.note("roll", show(outcome))
	}
	return outcome, err
}

func (s *sampler) rollOnGraph(d *distribution) (starlark.Value, error) {
	outcomes, err := d.listed()
	if err != nil {
		return nil, err
	}
	taken := outcomes.odds.Pick(s.random.Float64())
	s.node = s.plan.graph.Moves(s.node)[taken]
	return outcomes.values[taken], nil
}

func (s *sampler) choose(options []starlark.Value, _ string, _ bool) (int, error) {
	if s.plan == nil { // only while probing
		return s.random.IntN(len(options)), nil
	}
	taken := s.plan.policy.Choices[s.node]
	s.node = s.plan.graph.Moves(s.node)[taken]
	if s.trace != nil {
		s.note("choose", show(options[taken]))
	}
	return int(taken), nil
}

func (s *sampler) note(what, value string) {
	if events := len(*s.trace); events < mostEvents {
		*s.trace = append(*s.trace, Event{s.step, int(innermostLine(s.thread.CallStack())), what, Printable(value)})
	} else if events == mostEvents {
		*s.trace = append(*s.trace, Event{s.step, 0, "more", "the rest is left out"})
	}
}
