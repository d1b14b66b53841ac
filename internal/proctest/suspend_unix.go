//go:build unix

package proctest

import "syscall"

// Suspend stops the process with SIGSTOP. Its connections stay open, as if it had hung.
func (p *Process) Suspend() {
	p.T.Helper()
	p.Signal(syscall.SIGSTOP)
}

// Resume continues a suspended process.
func (p *Process) Resume() {
	p.T.Helper()
	p.Signal(syscall.SIGCONT)
}
