//go:build !unix

package proctest

// Freeze fails, as it needs Unix.
func (p *Process) Freeze() { p.T.Fatalf("a process cannot be frozen on this system") }

// Thaw has nothing to do.
func (p *Process) Thaw() {}
