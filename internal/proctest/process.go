// Package proctest runs real Ludoprobe processes on loopback, so that tests and benchmarks can kill, suspend and
// restart them.
package proctest

import (
	"os"
	"os/exec"
	"strings"
	"time"
)

// waitTimeout limits every wait. Only a failing test reaches it.
const waitTimeout = 2 * time.Minute

// T is the part of testing.T that this package needs. Benchmark programs implement it too.
type T interface {
	Helper()
	Fatalf(format string, args ...any)
	Cleanup(func())
	TempDir() string
}

// A ProcessGroup starts processes, and kills any that are still running when the test ends.
type ProcessGroup struct {
	T T
	// Program is "ludoprobe" if empty, which testscript.Main puts on the PATH of the tests in cmd/ludoprobe.
	Program string
	Env     []string // added to this process's environment
}

// A Process is one command line, which may be run again after it has ended.
type Process struct {
	ProcessGroup
	args []string

	cmd            *exec.Cmd
	stdout, stderr *syncBuffer
	ended          chan struct{}
}

// Start starts Ludoprobe with these arguments.
func (g ProcessGroup) Start(args ...string) *Process {
	g.T.Helper()
	if g.Program == "" {
		g.Program = "ludoprobe"
	}
	p := &Process{ProcessGroup: g, args: args}
	p.start()
	g.T.Cleanup(p.Kill)
	return p
}

// Run runs Ludoprobe, which must succeed, and returns its standard output.
func (g ProcessGroup) Run(args ...string) string {
	g.T.Helper()
	return g.Start(args...).Result()
}

func (p *Process) start() {
	p.T.Helper()
	cmd := exec.Command(p.Program, p.args...)
	ended := make(chan struct{})
	p.cmd, p.ended = cmd, ended
	p.stdout, p.stderr = &syncBuffer{}, &syncBuffer{}
	for _, variable := range os.Environ() {
		if !strings.HasPrefix(variable, "LUDOPROBE_") { // these may point at a real cluster or world
			cmd.Env = append(cmd.Env, variable)
		}
	}
	cmd.Env = append(cmd.Env, p.Env...)
	cmd.Stdout, cmd.Stderr = p.stdout, p.stderr
	dieWithParent(cmd)
	if err := cmd.Start(); err != nil {
		p.T.Fatalf("%v", err)
	}
	go func() {
		defer close(ended)
		_ = cmd.Wait() // the result is read from ProcessState
	}()
}

// Kill ends the process with no warning, as a crash would.
func (p *Process) Kill() {
	_ = p.cmd.Process.Kill() // it fails only if the process has ended already
	<-p.ended
}

// Restart kills the process if it is running, and starts it again with empty output.
func (p *Process) Restart() {
	p.T.Helper()
	p.Kill()
	p.start()
}

// Interrupt sends the signal of Ctrl-C, waits, and returns the exit status.
func (p *Process) Interrupt() int {
	p.T.Helper()
	p.Signal(os.Interrupt)
	return p.Wait()
}

// Signal sends the process a signal.
func (p *Process) Signal(signal os.Signal) {
	p.T.Helper()
	if err := p.cmd.Process.Signal(signal); err != nil {
		p.T.Fatalf("%v: %v", err, p)
	}
}

// Running reports whether the process is still running.
func (p *Process) Running() bool {
	select {
	case <-p.ended:
		return false
	default:
		return true
	}
}

// Wait waits for the process to end, and returns its exit status.
func (p *Process) Wait() int {
	p.T.Helper()
	select {
	case <-p.ended:
	case <-time.After(waitTimeout):
		p.T.Fatalf("the process never ended: %v", p)
	}
	return p.cmd.ProcessState.ExitCode()
}

// CPU waits for the process to end, and returns the processor time that it used.
func (p *Process) CPU() time.Duration {
	p.Wait()
	return p.cmd.ProcessState.UserTime() + p.cmd.ProcessState.SystemTime()
}

// ExitState waits for the process to end, and returns its exit status and resource usage.
func (p *Process) ExitState() *os.ProcessState {
	p.Wait()
	return p.cmd.ProcessState
}

// Result waits for the process to succeed, and returns its standard output.
func (p *Process) Result() string {
	p.T.Helper()
	if status := p.Wait(); status != 0 {
		p.T.Fatalf("exit status %d: %v", status, p)
	}
	return p.Stdout()
}

// WaitUntil waits for a condition, and fails the test if it never holds.
func (g ProcessGroup) WaitUntil(what string, holds func() bool) {
	g.T.Helper()
	for start := time.Now(); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > waitTimeout {
			g.T.Fatalf("timed out waiting until %s", what)
		}
	}
}
