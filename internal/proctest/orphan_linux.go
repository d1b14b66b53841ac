package proctest

import (
	"os/exec"
	"syscall"
)

// dieWithParent has the kernel kill the process when the test ends. A test that times out runs no cleanups.
func dieWithParent(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }
