// Package script makes a designer's Starlark game a lab.Model.
//
// The script runs in a child process of this same program, loading included: it can take gigabytes in a
// few steps, and a built-in function ignores being cancelled. If the child dies, that becomes a clear
// error, and the next call starts another. A program that uses this must call ServeIfChild first.
package script

import (
	"context"
	"sync"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/files/textfile"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/script/engine"
	"github.com/ludoprobe/ludoprobe/lab"
)

// A Model is a script that has loaded. Close it after use.
type Model struct {
	source engine.Source
	env    op.Env

	schema  lab.Schema
	decides bool

	mutex sync.Mutex
	child *child
}

// Open loads a script, which may read the given tables by their names.
func Open(ctx context.Context, env op.Env, file op.File, tables op.NamedFiles, encoding string) (*Model, error) {
	text, err := textfile.UTF8(file.Data)
	if err != nil {
		return nil, fault.InFile(file.Name, err)
	}
	source := engine.Source{Name: file.Name, Text: string(text)}
	for _, named := range tables {
		table, err := readTable(named, encoding, env.Warn)
		if err != nil {
			return nil, err
		}
		source.Tables = append(source.Tables, table)
	}
	return Load(ctx, env, source)
}

// Load loads a script whose files have been read already, perhaps on another machine.
func Load(ctx context.Context, env op.Env, source engine.Source) (*Model, error) {
	m := &Model{source: source, env: env}
	if _, err := m.running(ctx); err != nil {
		return nil, err
	}
	return m, nil
}

// running returns a child that has the script loaded.
func (m *Model) running(ctx context.Context) (*child, error) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.child != nil && m.child.alive() {
		return m.child, nil
	}
	c, err := startChild(m.source.Name, m.env)
	if err != nil {
		return nil, err
	}
	reply, err := c.call(ctx, Request{Load: &m.source})
	if err != nil {
		c.stop()
		return nil, err
	}
	if m.child == nil {
		m.schema, m.decides = reply.Schema, reply.Decides
	}
	m.child = c
	return c, nil
}

func (m *Model) call(ctx context.Context, request Request) (Reply, error) {
	for {
		c, err := m.running(ctx)
		if err != nil {
			return Reply{}, err
		}
		if reply, err := c.call(ctx, request); err == nil || ctx.Err() != nil || !c.cancelled.Load() {
			return reply, err
		}
	}
}

// Close ends the child.
func (m *Model) Close() {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.child.stop()
}

// Source returns all that Load needs.
func (m *Model) Source() engine.Source { return m.source }

// Schema implements lab.Model.
func (m *Model) Schema() lab.Schema { return m.schema }

// Decides reports whether the script has decisions. It can then be sampled only if it can be solved.
func (m *Model) Decides() bool { return m.decides }

// Bind implements lab.Model. Play is much quicker.
func (m *Model) Bind(values lab.Values) (lab.Trial, error) {
	return func(ctx context.Context, seed lab.Seed, metrics []float64) error {
		row, err := m.Play(ctx, values, []lab.Seed{seed})
		copy(metrics, row)
		return err
	}, nil
}

// Play implements lab.Batcher.
func (m *Model) Play(ctx context.Context, values lab.Values, seeds []lab.Seed) ([]float64, error) {
	reply, err := m.call(ctx, Request{Values: values, Seeds: seeds})
	return reply.Rows, err
}

// Trace plays one trial, and tells what happened in it.
func (m *Model) Trace(ctx context.Context, values lab.Values, seed lab.Seed) ([]float64, []engine.Event, error) {
	reply, err := m.call(ctx, Request{Values: values, Seeds: []lab.Seed{seed}, Trace: true})
	return reply.Rows, reply.Events, err
}

// Solve implements lab.Solver. It leaves fractions out, which sweeps and searches do not need.
func (m *Model) Solve(ctx context.Context, values lab.Values) (*lab.Solution, error) {
	reply, err := m.call(ctx, Request{Values: values})
	return &reply.Analysis.Solution, err
}

// Analyse solves the game with fractions where it can, and gives up to so many rows of its policy.
func (m *Model) Analyse(ctx context.Context, values lab.Values, policyRows int) (engine.Analysis, error) {
	reply, err := m.call(ctx, Request{Values: values, Fractions: true, PolicyRows: policyRows})
	return reply.Analysis, err
}
