// Package proctest runs real processes of Ludoprobe on loopback, for tests and benchmarks to kill, freeze and restart.
package proctest

import (
	"os"
	"os/exec"
	"strings"
	"time"
)

// patience is how long anything is waited for. It is met only when a test fails.
const patience = 2 * time.Minute

// T is the part of a testing.T that is needed, so that a benchmark can stand in for one.
type T interface {
	Helper()
	Fatalf(format string, args ...any)
	Cleanup(func())
	TempDir() string
}

// A ProcessGroup starts processes, and kills those that are left when its test ends.
type ProcessGroup struct {
	T T
	// Program is "ludoprobe" if empty, which testscript.Main puts on the PATH of the tests in cmd/ludoprobe.
	Program string
	Env     []string // added to ours
}

// A Process is one command line, which may be run again after it has ended.
type Process struct {
	ProcessGroup
	args []string

	cmd            *exec.Cmd
	stdout, stderr *transcript
	ended          chan struct{}
}

// Start starts Ludoprobe with these arguments.
func (y ProcessGroup) Start(args ...string) *Process {
	y.T.Helper()
	if y.Program == "" {
		y.Program = "ludoprobe"
	}
	p := &Process{ProcessGroup: y, args: args}
	p.start()
	y.T.Cleanup(p.Kill)
	return p
}

// Run runs Ludoprobe, which must succeed, and returns its standard output.
func (y ProcessGroup) Run(args ...string) string {
	y.T.Helper()
	return y.Start(args...).Result()
}

func (p *Process) start() {
	p.T.Helper()
	cmd, ended := exec.Command(p.Program, p.args...), make(chan struct{})
	p.cmd, p.ended, p.stdout, p.stderr = cmd, ended, &transcript{}, &transcript{}
	for _, variable := range os.Environ() {
		if !strings.HasPrefix(variable, "LUDOPROBE_") { // which may name a real cluster or world
			cmd.Env = append(cmd.Env, variable)
		}
	}
	cmd.Env, cmd.Stdout, cmd.Stderr = append(cmd.Env, p.Env...), p.stdout, p.stderr
	dieWithParent(cmd)
	if err := cmd.Start(); err != nil {
		p.T.Fatalf("%v", err)
	}
	go func() {
		defer close(ended)
		_ = cmd.Wait() // ProcessState tells
	}()
}

// Kill ends the process with no warning, as a crash would.
func (p *Process) Kill() {
	_ = p.cmd.Process.Kill() // it fails only if the process has ended already
	<-p.ended
}

// Restart kills the process if it runs, and starts it again with empty output.
func (p *Process) Restart() {
	p.T.Helper()
	p.Kill()
	p.start()
}

// Interrupt presses Ctrl-C, and returns the exit status.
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

// Running reports whether the process has yet to end.
func (p *Process) Running() bool {
	select {
	case <-p.ended:
		return false
	default:
		return true
	}
}

// Wait returns the exit status, once there is one.
func (p *Process) Wait() int {
	p.T.Helper()
	select {
	case <-p.ended:
	case <-time.After(patience):
		p.T.Fatalf("it never ended: %v", p)
	}
	return p.cmd.ProcessState.ExitCode()
}

// CPU returns the processor time that it took, once it has ended.
func (p *Process) CPU() time.Duration {
	p.Wait()
	return p.cmd.ProcessState.UserTime() + p.cmd.ProcessState.SystemTime()
}

// ExitState returns what the system says of it, once it has ended.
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
func (y ProcessGroup) WaitUntil(what string, holds func() bool) {
	y.T.Helper()
	for start := time.Now(); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > patience {
			y.T.Fatalf("waited in vain until %s", what)
		}
	}
}
