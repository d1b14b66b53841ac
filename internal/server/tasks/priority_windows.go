package tasks

import (
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

// startWithLowPriority starts a process that gets the processor only when others do not need it.
func startWithLowPriority(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.IDLE_PRIORITY_CLASS}
	return cmd.Start()
}
