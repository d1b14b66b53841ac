package tasks

import (
	"bufio"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/ludoprobe/ludoprobe/internal/op/memory"
	"github.com/ludoprobe/ludoprobe/internal/server/problem"
)

// A process is the server's handle on a child.
type process struct {
	byGuest     bool
	memoryLimit int64

	cmd      *exec.Cmd
	stdin    io.Closer
	requests *gob.Encoder
	reports  chan report   // closed when the child's output ends
	exited   chan struct{} // closed after crash is set
	crash    string        // the first line of the child's standard error that tells why it crashed
}

func startProcess(byGuest bool, memoryLimit int64) (*process, error) {
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(program)
	cmd.Env = append(os.Environ(), childVariable+"=1", fmt.Sprint(memory.LimitVariable, "=", memoryLimit>>20))
	stdin, stdinErr := cmd.StdinPipe()
	stdout, stdoutErr := cmd.StdoutPipe()
	stderr, stderrErr := cmd.StderrPipe()
	if err := errors.Join(stdinErr, stdoutErr, stderrErr, startWithLowPriority(cmd, byGuest)); err != nil {
		return nil, err
	}
	p := &process{
		byGuest: byGuest, memoryLimit: memoryLimit,
		cmd: cmd, stdin: stdin, requests: gob.NewEncoder(stdin),
		reports: make(chan report), exited: make(chan struct{}),
	}
	outputEnded := make(chan struct{})
	go func() {
		defer close(outputEnded)
		p.readReports(stdout)
	}()
	go func() {
		defer close(p.exited)
		p.crash = readCrash(stderr)
		<-outputEnded
		_ = cmd.Wait() // the status is in cmd.ProcessState
	}()
	return p, nil
}

func (p *process) readReports(stdout io.Reader) {
	defer close(p.reports)
	decoder := gob.NewDecoder(stdout)
	for {
		var r report
		if decoder.Decode(&r) != nil {
			return
		}
		p.reports <- r
	}
}

// readCrash reads a child's standard error to its end, and returns the line with which Go's runtime reports a crash.
func readCrash(stderr io.Reader) (crash string) {
	for lines := bufio.NewScanner(stderr); crash == "" && lines.Scan(); {
		if line := lines.Text(); strings.HasPrefix(line, "panic: ") || strings.HasPrefix(line, "fatal error: ") {
			crash = line
		}
	}
	_, _ = io.Copy(io.Discard, stderr)
	return crash
}

// stop ends the child, and kills it if it has not exited after the grace period.
func (p *process) stop(grace time.Duration) {
	_ = p.stdin.Close()
	kill := time.AfterFunc(grace, func() { _ = p.cmd.Process.Kill() })
	defer kill.Stop()
	for range p.reports { // the child cannot exit while it waits to write
	}
	<-p.exited
}

func (p *process) hasExited() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

// crashProblem explains why the child exited in the middle of a task.
func (p *process) crashProblem(task Task) *problem.Problem {
	switch {
	case strings.Contains(p.crash, "out of memory") || strings.Contains(p.crash, "cannot allocate"):
		return exceeded(p.memoryLimit)
	case p.crash == "":
		return problem.New(http.StatusServiceUnavailable,
			"the process that ran %s ended (%v); the machine may be short of memory", task.Operation, p.cmd.ProcessState)
	}
	return problem.New(http.StatusInternalServerError, "%s failed because of a bug in Ludoprobe: %s", task.Operation, p.crash)
}

func exceeded(limit int64) *problem.Problem {
	return problem.FromError(memory.Exceeded(limit), problem.At("body"))
}
