package proctest

import (
	"bytes"
	"regexp"
	"strings"
	"sync"
	"time"
)

// WaitForOutput waits until the standard output or error matches a pattern, and returns the match and its groups.
func (p *Process) WaitForOutput(pattern string) (match []string) {
	p.T.Helper()
	wanted := regexp.MustCompile(pattern)
	for start := time.Now(); ; time.Sleep(5 * time.Millisecond) {
		running := p.Running()
		if match = wanted.FindStringSubmatch(p.Stdout() + p.Stderr()); match != nil {
			return match
		}
		if !running || time.Since(start) > waitTimeout {
			p.T.Fatalf("the process never printed %q: %v", pattern, p)
		}
	}
}

// Stdout returns the standard output so far.
func (p *Process) Stdout() string { return p.stdout.String() }

// Stderr returns the standard error so far.
func (p *Process) Stderr() string { return p.stderr.String() }

func (p *Process) String() string {
	return "ludoprobe " + strings.Join(p.args, " ") + "\n" + p.Stdout() + p.Stderr()
}

// A syncBuffer is a buffer that can be read while a process writes to it.
type syncBuffer struct {
	mutex sync.Mutex
	text  bytes.Buffer
}

func (b *syncBuffer) Write(data []byte) (int, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.text.Write(data)
}

func (b *syncBuffer) String() string {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.text.String()
}
