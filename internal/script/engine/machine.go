package engine

import (
	"errors"
	"fmt"
	"sync/atomic"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/script/solver"
	"github.com/ludoprobe/ludoprobe/lab"
)

const (
	// mostTurns is how many calls and turns of a loop one call of start or step may take, as may the top level.
	mostTurns = 20_000_000
	// stepsPerTurn is what Starlark counts for each.
	stepsPerTurn = 10
)

// A machine is one thread with its own copy of the script's globals, so that threads share nothing.
type machine struct {
	game        *Game
	thread      *starlark.Thread
	calls       atomic.Int64 // odd during one
	start, step *starlark.Function
	params      []*param
	p           starlark.Value // what the script gets as its parameters
	guide       guide

	// Scripts build the same distributions step after step.
	remembered   map[string]*distribution
	odds         map[string]*solver.Odds
	held, serial int
	key          []byte
}

// A guide says what comes of each roll and choice. There is none at the top level.
type guide interface {
	roll(*distribution) (starlark.Value, error)
	choose(options []starlark.Value, metric string, maximise bool) (int, error)
}

func (g *Game) newMachine(printAtTop func(string)) (*machine, error) {
	m := &machine{game: g, thread: &starlark.Thread{}}
	m.forget()
	m.thread.Print = func(_ *starlark.Thread, message string) { printAtTop(message) }
	m.thread.Load = func(*starlark.Thread, string) (starlark.StringDict, error) {
		return nil, errors.New("a script cannot read other files")
	}
	m.thread.OnMaxSteps = func(t *starlark.Thread) {
		t.Cancel(fmt.Sprintf("this is still running after %d million calls and turns of loops, which is the limit; is a loop endless?", mostTurns/1_000_000))
	}
	g.hooks.Watch(m.thread, &m.calls)

	m.begin()
	globals, err := g.program.Init(m.thread, m.predeclared())
	m.calls.Add(1)
	if err != nil {
		return nil, g.faultOf(err)
	}
	globals.Freeze()
	m.thread.Print = func(_ *starlark.Thread, message string) { m.print(message) }

	var errs [3]error
	m.start, errs[0] = g.function(globals, "start", "start(p)", 1)
	m.step, errs[1] = g.function(globals, "step", "step(p, state)", 2)
	m.params, errs[2] = readParams(globals["params"])
	return m, fault.In(g.source.Name, errors.Join(errs[:]...))
}

func (g *Game) function(globals starlark.StringDict, name, usage string, arguments int) (*starlark.Function, error) {
	f, defined := globals[name].(*starlark.Function)
	if !defined {
		return nil, fault.Newf("the script has no function %s", usage)
	}
	if f.NumParams() < arguments || f.NumParams() > arguments && f.ParamDefault(arguments) == nil {
		return nil, fault.Atf(g.source.Name, int(f.Position().Line), "%s must be defined as %s", name, usage)
	}
	return f, nil
}

func (m *machine) setParams(values lab.Values) {
	fields := starlark.StringDict{}
	for _, p := range m.params {
		fields[p.Name] = p.value(values[p.Name])
	}
	m.p = starlarkstruct.FromStringDict(starlarkstruct.Default, fields)
}

// loading reports whether the top level is still running.
func (m *machine) loading() bool { return m.start == nil }

func (m *machine) begin() {
	m.calls.Add(1)
	m.thread.SetMaxExecutionSteps(m.thread.Steps + mostTurns*stepsPerTurn)
}

// advance returns what follows a state: the next one, or an *ending. A nil state is before the start.
func (m *machine) advance(state starlark.Value) (next starlark.Value, err error) {
	m.begin()
	if state == nil {
		next, err = starlark.Call(m.thread, m.start, starlark.Tuple{m.p}, nil)
	} else {
		next, err = starlark.Call(m.thread, m.step, starlark.Tuple{m.p, state}, nil)
	}
	m.calls.Add(1)
	if err != nil && state != nil {
		err = fmt.Errorf("%w (in the state %s)", err, describeState(state))
	}
	if err != nil {
		return nil, m.game.faultOf(err)
	}
	return next, nil
}

// faultAfter is for what went wrong with what advance returned. The nearest line is the function's first.
func (m *machine) faultAfter(state starlark.Value, err error) error {
	f := m.step
	if state == nil {
		f = m.start
	}
	return m.game.faultAt(f.Position().Line, err)
}

func describeState(state starlark.Value) string {
	if state == starlark.None {
		return "None; is a return missing?"
	}
	return show(state)
}

func (m *machine) print(message string) {
	if s, tracing := m.guide.(*sampler); tracing && s.trace != nil {
		s.note("print", message)
	} else {
		m.game.hooks.Print(message)
	}
}
