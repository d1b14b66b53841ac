package engine

import (
	"slices"

	"go.starlark.net/starlark"

	"github.com/ludoprobe/ludoprobe/internal/script/solver"
)

// Limits on one call of step when a game is solved.
const (
	maxPathLength = 1000      // rolls and choices in a row
	maxPaths      = 2_000_000 // combinations of their results
)

// An enumerator is the chooser that finds everything that can follow a state.
//
// The rolls and choices of one call of step form a tree, which the enumerator searches depth first. A Starlark call
// cannot be paused and copied, so it calls step again for each leaf. Each call replays the previous path up to
// the last branch point that has an untried branch.
type enumerator struct {
	*interpreter

	// The output of enumerateAll.
	tree []treeNode // each state's tree in turn, in preorder
	keys []byte     // the keys of the states at the leaves, concatenated
	work int        // the number of calls of step, plus the rolls and choices in them

	// The current call of step.
	path    []branchPoint
	depth   int              // how much of path the call has passed
	history []starlark.Value // the results of its rolls and choices so far
}

// A branchPoint is a roll or a choice on the current path.
type branchPoint struct {
	branch      int // the one being tried
	branchCount int
}

// A treeNode is a roll, a choice or a leaf. Exactly one of odds, choice and result is set.
type treeNode struct {
	odds   *solver.Odds
	choice *choice
	result starlark.Value // what step returned: a state or an *ending
	keyEnd int            // for a leaf, where its key ends in enumerator.keys; an ending's key is empty
}

// A choice records one call of choose.
type choice struct {
	options  []starlark.Value
	history  []starlark.Value // the results of the earlier rolls and choices in the same step
	metric   string
	maximise bool
	line     int32
}

// enumerateAll replaces the enumerator's output with the trees of the given states.
func (e *enumerator) enumerateAll(states []queuedState) error {
	e.chooser = e
	e.tree = e.tree[:0]
	e.keys = e.keys[:0]
	e.work = 0
	for _, state := range states {
		if err := e.enumerate(state.value); err != nil {
			return err
		}
	}
	return nil
}

func (e *enumerator) enumerate(state starlark.Value) error {
	e.path = e.path[:0]
	for range maxPaths {
		e.depth = 0
		e.history = e.history[:0]
		result, err := e.advance(state)
		if err != nil {
			return err
		}
		if _, ended := result.(*ending); !ended {
			e.keyBuffer, err = appendKey(e.keyBuffer[:0], result)
			if err != nil {
				return e.errorAfterAdvance(state, err)
			}
			e.keys = append(e.keys, e.keyBuffer...)
		}
		e.tree = append(e.tree, treeNode{result: result, keyEnd: len(e.keys)})
		e.work += 1 + e.depth

		if !e.nextPath() {
			return nil
		}
		if e.work > maxWork {
			break
		}
	}
	return e.errorAfterAdvance(state, tooLargef(
		"one step has too many combinations of rolls and choices (the maximum is %d); "+
			"split it into several steps, so that equal states can be merged", maxPaths))
}

// nextPath backtracks to the last branch point that has an untried branch, and selects that branch.
// It reports false if every path has been tried.
func (e *enumerator) nextPath() bool {
	for len(e.path) > 0 {
		last := &e.path[len(e.path)-1]
		if last.branch+1 < last.branchCount {
			last.branch++
			return true
		}
		e.path = e.path[:len(e.path)-1]
	}
	return false
}

// nextBranch returns the branch to take at the call's next roll or choice, and whether that branch point is new.
func (e *enumerator) nextBranch(branchCount int) (branch int, isNew bool, err error) {
	isNew = e.depth == len(e.path)
	if isNew {
		if e.depth == maxPathLength {
			return 0, false, tooLargef("one step rolls or chooses more than the maximum of %d times; "+
				"return a state and continue in the next step", maxPathLength)
		}
		e.path = append(e.path, branchPoint{branchCount: branchCount})
	}
	e.depth++
	return e.path[e.depth-1].branch, isNew, nil
}

func (e *enumerator) roll(d *distribution) (starlark.Value, error) {
	outcomes, err := d.outcomes()
	if err != nil {
		return nil, err
	}
	branch, isNew, err := e.nextBranch(len(outcomes.values))
	if isNew {
		e.tree = append(e.tree, treeNode{odds: outcomes.odds})
	}
	e.history = append(e.history, outcomes.values[branch])
	return outcomes.values[branch], err
}

func (e *enumerator) choose(options []starlark.Value, metric string, maximise bool) (int, error) {
	branch, isNew, err := e.nextBranch(len(options))
	if isNew {
		e.tree = append(e.tree, treeNode{choice: &choice{
			options:  options,
			history:  slices.Clone(e.history),
			metric:   metric,
			maximise: maximise,
			line:     e.thread.CallFrame(1).Pos.Line,
		}})
	}
	e.history = append(e.history, options[branch])
	return branch, err
}
