//go:build unix

package tasks

import (
	"os/exec"
	"syscall"
)

// startWithLowPriority starts a process below the server's priority. A guest's process gets the lowest priority.
// Linux keeps a priority for each thread, so it is set for a whole process group.
func startWithLowPriority(cmd *exec.Cmd, byGuest bool) error {
	niceness := 10
	if byGuest {
		niceness = 19
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return err
	}
	_ = syscall.Setpriority(syscall.PRIO_PGRP, cmd.Process.Pid, niceness) // on failure it keeps the usual priority
	return nil
}
