// Package engine runs a designer's Starlark game: it solves it, samples it, or traces one trial.
// The vocabulary is described in docs/guides/scripts.md.
//
// A script can take any amount of memory in a few steps, so use this through package script,
// which keeps it in a process of its own.
package engine

import (
	"sync"
	"sync/atomic"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/ludoprobe/ludoprobe/lab"
)

// A Source is a script, and the tables that it may read.
type Source struct {
	Name, Text string
	Tables     []Table
}

// A Table has a value for each column in each row: a bool, an int, a float64, a string, or nil for a blank.
type Table struct {
	Name    string
	Columns []string
	Rows    [][]any
}

// Hooks let the outside follow a script. All must be set, and safe to call from several goroutines.
type Hooks struct {
	Print  func(message string)
	States func(done, found int)
	// Watch is given each new thread, and a count that is odd while it runs the script's own code.
	Watch func(*starlark.Thread, *atomic.Int64)
}

// A Game is a script that has loaded. Its methods may be called from several goroutines.
type Game struct {
	source  Source
	hooks   Hooks
	program *starlark.Program
	schema  lab.Schema
	decides bool // it has a choose in it

	idle  chan *machine
	plans planCache
	large sync.Mutex // held while a large graph is in memory, so that there is only one
}

// Designers expect Python, and the limits end any loop.
var dialect = syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true, Recursion: true}

// Load runs a script's top level, and finds its parameters and metrics.
func Load(source Source, hooks Hooks) (*Game, error) {
	const mostIdle = 256
	g := &Game{source: source, hooks: hooks, idle: make(chan *machine, mostIdle)}
	file, program, err := starlark.SourceProgramOptions(&dialect, source.Name, source.Text, isPredeclared)
	if err != nil {
		return nil, g.faultOf(err)
	}
	g.program = program
	m, err := g.newMachine(hooks.Print)
	if err != nil {
		return nil, err
	}
	defer g.release(m)
	if err := g.findSlips(file, m.start.Globals()); err != nil {
		return nil, err
	}
	return g, g.readSchema(file, m)
}

// Schema returns the script's parameters and metrics.
func (g *Game) Schema() lab.Schema { return g.schema }

// Decides reports whether the script has decisions, so that it must be solved before it can be sampled.
func (g *Game) Decides() bool { return g.decides }

// acquire returns a machine for the caller alone, set to the given values.
func (g *Game) acquire(values lab.Values) (m *machine, err error) {
	select {
	case m = <-g.idle:
	default:
		if m, err = g.newMachine(func(string) {}); err != nil { // the top level has printed once already
			return nil, err
		}
	}
	m.setParams(values)
	return m, nil
}

func (g *Game) release(m *machine) {
	m.guide = nil
	m.thread.Uncancel()
	select {
	case g.idle <- m:
	default:
	}
}
