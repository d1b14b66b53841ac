//go:build unix

package proctest

import "syscall"

// Suspend stops the process where it is, with its connections open.
func (p *Process) Suspend() { p.T.Helper(); p.Signal(syscall.SIGSTOP) }

// Resume lets a frozen process go on.
func (p *Process) Resume() { p.T.Helper(); p.Signal(syscall.SIGCONT) }
