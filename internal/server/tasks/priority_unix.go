//go:build unix

package tasks

import (
	"os/exec"
	"syscall"
)

// startWithLowPriority starts a process that gets the processor only when others do not need it.
// Linux keeps a priority for each thread, so it is set for a whole process group.
func startWithLowPriority(cmd *exec.Cmd) error {
	const lowestPriority = 19
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return err
	}
	_ = syscall.Setpriority(syscall.PRIO_PGRP, cmd.Process.Pid, lowestPriority) // on failure it keeps the usual priority
	return nil
}
