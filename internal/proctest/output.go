package proctest

import (
	"bytes"
	"regexp"
	"strings"
	"sync"
	"time"
)

// WaitForOutput waits until either output matches a pattern, and returns the match and its groups.
func (p *Process) WaitForOutput(pattern string) (match []string) {
	p.T.Helper()
	wanted := regexp.MustCompile(pattern)
	for start := time.Now(); ; time.Sleep(5 * time.Millisecond) {
		running := p.Running()
		if match = wanted.FindStringSubmatch(p.Stdout() + p.Stderr()); match != nil {
			return match
		}
		if !running || time.Since(start) > patience {
			p.T.Fatalf("it never said %q: %v", pattern, p)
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

type transcript struct {
	mutex sync.Mutex
	text  bytes.Buffer
}

func (t *transcript) Write(data []byte) (int, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.text.Write(data)
}

func (t *transcript) String() string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.text.String()
}
