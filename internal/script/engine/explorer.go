package engine

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"go.starlark.net/starlark"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/script/solver"
	"github.com/ludoprobe/ludoprobe/lab"
	"github.com/ludoprobe/ludoprobe/odds"
)

const (
	mostStates = 5_000_000
	mostWork   = 30_000_000 // calls of step, with each roll and choice in them

	// shareWork is about how much a walker is given at a time.
	shareWork = 8000
	// From this much work on, a graph is built on all cores, and no other like it at the same time.
	largeWork = 200_000
)

var sure = solver.NewOdds(odds.Sure(0))

// An explorer lays a game out as a graph. Walkers run the script side by side, and it takes
// their findings in the states' order, so the graph is the same on any number of cores.
type explorer struct {
	*plan
	game    *Game
	values  lab.Values
	walkers []*walker

	waiting    []waitingState
	done, work int
	row        []float64

	// What is being taken in.
	from     waitingState
	found    []finding
	keys     []byte
	keyStart int
}

type waitingState struct {
	node  solver.Node
	key   string
	value starlark.Value // nil for the start
}

// explore calls turnedLarge once, if the graph does.
func (e *explorer) explore(turnedLarge func()) error {
	defer func() {
		for _, w := range e.walkers {
			e.game.release(w.machine)
		}
	}()
	e.waiting = []waitingState{{node: e.graph.Add(), key: "start"}}
	for cores, large, reported := 1, false, 0; len(e.waiting) > 0; {
		if err := e.round(cores); err != nil {
			return err
		}
		if !large && e.work >= largeWork {
			turnedLarge()
			cores, large = runtime.GOMAXPROCS(0), true
		}
		if e.work >= reported+largeWork {
			reported = e.work
			e.game.hooks.States(e.done, len(e.states))
		}
	}
	return nil
}

// round gives each core a share of the waiting states, as far as they go.
func (e *explorer) round(cores int) error {
	size := max(min(shareWork*e.done/max(e.work, 1), e.done), 1)
	batch := e.waiting[:min(size*cores, len(e.waiting))]
	shares := slices.Collect(slices.Chunk(batch, max((len(batch)+cores-1)/cores, min(size, 32))))
	for len(e.walkers) < len(shares) {
		m, err := e.game.acquire(e.values)
		if err != nil {
			return err
		}
		e.walkers = append(e.walkers, &walker{machine: m})
	}

	failures := make([]error, len(shares))
	var walking sync.WaitGroup
	for i := 1; i < len(shares); i++ {
		walking.Go(func() { failures[i] = e.walkers[i].walkAll(shares[i]) })
	}
	failures[0] = e.walkers[0].walkAll(shares[0])
	walking.Wait()
	if err := cmp.Or(failures...); err != nil {
		return err
	}

	e.waiting, e.done = e.waiting[len(batch):], e.done+len(batch)
	for i, share := range shares {
		e.found, e.keys, e.keyStart, e.work = e.walkers[i].found, e.walkers[i].keys, 0, e.work+e.walkers[i].work
		for _, e.from = range share {
			if err := e.define(e.from.node); err != nil {
				return err
			}
		}
	}
	if e.work > mostWork && len(e.waiting) > 0 {
		return e.outgrown(fmt.Sprintf("it takes more than %d million steps, rolls and choices", mostWork/1_000_000))
	}
	return nil
}

// define makes a node what the next findings say, with all its branches.
func (e *explorer) define(node solver.Node) error {
	switch f := e.found[0]; {
	case f.odds != nil:
		e.graph.Roll(node, f.odds)
		e.found = e.found[1:]
	case f.choice != nil:
		if err := e.agree(f.choice); err != nil {
			return e.game.faultAt(f.choice.line, err)
		}
		e.graph.Decide(node, len(f.choice.options), f.choice.maximise)
		e.found, e.decisions = e.found[1:], append(e.decisions, decision{node, e.from.key, f.choice})
	default: // a step that does not fork
		e.graph.Roll(node, sure)
	}
	for move := range e.graph.Moves(node) {
		to, err := e.branch()
		if err != nil {
			return err
		}
		e.graph.Moves(node)[move] = to
	}
	return nil
}

// branch returns the node of the next finding. Equal states share one.
func (e *explorer) branch() (node solver.Node, err error) {
	f := e.found[0]
	if f.next == nil {
		node = e.graph.Add()
		return node, e.define(node)
	}
	key := e.keys[e.keyStart:f.keyEnd]
	e.found, e.keyStart = e.found[1:], f.keyEnd
	if end, ended := f.next.(*ending); ended {
		e.row, err = e.game.appendMetrics(e.row[:0], end)
		return e.graph.End(e.row), err
	}
	if node, known := e.states[string(key)]; known {
		return node, nil
	}
	if len(e.states) == mostStates {
		return 0, e.outgrown(fmt.Sprintf("it has more than %d million states", mostStates/1_000_000))
	}
	state := waitingState{e.graph.Add(), string(key), f.next}
	e.states[state.key], e.waiting = state.node, append(e.waiting, state)
	return state.node, nil
}

// agree makes sure that every choice is about one metric.
func (e *explorer) agree(c *choice) (err error) {
	if len(e.decisions) == 0 {
		e.metric, err = e.game.schema.Metric(c.metric)
	} else if first := e.decisions[0]; c.metric != first.metric {
		err = fmt.Errorf("this choose names %s, and the one on line %d names %s; all must name one metric", fault.Quote(c.metric), first.line, fault.Quote(first.metric))
	}
	return err
}

func (e *explorer) outgrown(how string) error {
	return e.walkers[0].faultAfter(e.from.value, tooLargef("%s, which is the limit; does a part of the state grow without end? It had come to %.100s", how, e.from.key))
}
