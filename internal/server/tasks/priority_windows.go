package tasks

import (
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

// startWithLowPriority starts a process below the server's priority. A guest's process gets the lowest priority.
func startWithLowPriority(cmd *exec.Cmd, byGuest bool) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.BELOW_NORMAL_PRIORITY_CLASS}
	if byGuest {
		cmd.SysProcAttr.CreationFlags = windows.IDLE_PRIORITY_CLASS
	}
	return cmd.Start()
}
