//go:build !unix

package proctest

// Suspend fails the test, because it needs Unix signals.
func (p *Process) Suspend() { p.T.Fatalf("a process cannot be suspended on this system") }

// Resume does nothing, because no process can be suspended.
func (p *Process) Resume() {}
