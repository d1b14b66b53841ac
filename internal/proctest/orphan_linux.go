package proctest

import (
	"os/exec"
	"syscall"
)

// dieWithParent leaves no broker behind when a test times out, which runs no cleanup.
func dieWithParent(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }
