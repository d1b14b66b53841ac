package engine

import (
	"slices"

	"go.starlark.net/starlark"

	"github.com/ludoprobe/ludoprobe/internal/script/solver"
)

// Limits on one step of a game that is being solved.
const (
	mostForks = 1000      // rolls and choices, one after another
	mostWays  = 2_000_000 // through them
)

// A walker finds all that can come of some states. It runs a state's step once for each way
// through its rolls and choices, by replaying the last way up to its last untried fork.
type walker struct {
	*machine
	found []finding // each state's tree of forks, with a fork before its branches
	keys  []byte    // of the states among those
	work  int       // calls of step, with each roll and choice in them

	way     []fork
	reached int              // how many of its forks this run has passed
	seen    []starlark.Value // what came of those
}

type fork struct{ taken, moves int }

// A finding is one of a roll, a choice, and what a step returned.
type finding struct {
	odds   *solver.Odds
	choice *choice
	next   starlark.Value
	keyEnd int // in keys, if next is a state
}

type choice struct {
	options, after []starlark.Value
	metric         string
	maximise       bool
	line           int32
}

func (w *walker) walkAll(states []waitingState) error {
	w.guide, w.found, w.keys, w.work = w, w.found[:0], w.keys[:0], 0
	for _, state := range states {
		if err := w.walk(state.value); err != nil {
			return err
		}
	}
	return nil
}

func (w *walker) walk(state starlark.Value) error {
	w.way = w.way[:0]
	for range mostWays {
		w.reached, w.seen = 0, w.seen[:0]
		next, err := w.advance(state)
		if err != nil {
			return err
		}
		if _, ended := next.(*ending); !ended {
			if w.key, err = appendKey(w.key[:0], next); err != nil {
				return w.faultAfter(state, err)
			}
			w.keys = append(w.keys, w.key...)
		}
		w.found, w.work = append(w.found, finding{next: next, keyEnd: len(w.keys)}), w.work+1+w.reached

		for len(w.way) > 0 && w.way[len(w.way)-1].taken+1 == w.way[len(w.way)-1].moves {
			w.way = w.way[:len(w.way)-1]
		}
		if len(w.way) == 0 {
			return nil
		}
		if w.way[len(w.way)-1].taken++; w.work > mostWork {
			break
		}
	}
	return w.faultAfter(state, tooLargef("one step has too many ways through its rolls and choices (the limit is %d); return a state between them, so that equal ones merge", mostWays))
}

// fork returns the move that this run takes at its next fork, and whether it is the first run to come to that.
func (w *walker) fork(moves int) (taken int, first bool, err error) {
	if first = w.reached == len(w.way); first {
		if w.reached == mostForks {
			return 0, false, tooLargef("one step rolls or chooses more than %d times, which is the limit; to roll again, return a state", mostForks)
		}
		w.way = append(w.way, fork{moves: moves})
	}
	w.reached++
	return w.way[w.reached-1].taken, first, nil
}

func (w *walker) roll(d *distribution) (starlark.Value, error) {
	outcomes, err := d.listed()
	if err != nil {
		return nil, err
	}
	taken, first, err := w.fork(len(outcomes.values))
	if first {
		w.found = append(w.found, finding{odds: outcomes.odds})
	}
	w.seen = append(w.seen, outcomes.values[taken])
	return outcomes.values[taken], err
}

func (w *walker) choose(options []starlark.Value, metric string, maximise bool) (int, error) {
	taken, first, err := w.fork(len(options))
	if first {
		w.found = append(w.found, finding{choice: &choice{options, slices.Clone(w.seen), metric, maximise, w.thread.CallFrame(1).Pos.Line}})
	}
	w.seen = append(w.seen, options[taken])
	return taken, err
}
