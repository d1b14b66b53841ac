//go:build unix

package proctest

import "syscall"

// Freeze stops the process where it is, with its connections open.
func (p *Process) Freeze() { p.T.Helper(); p.Signal(syscall.SIGSTOP) }

// Thaw lets a frozen process go on.
func (p *Process) Thaw() { p.T.Helper(); p.Signal(syscall.SIGCONT) }
