//go:build unix

package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestCtrlCLeavesNothingBehind(t *testing.T) {
	cmd := exec.Command("ludoprobe", "goblins", "tournament", "-", "--games", "100000", "--out", "results")
	cmd.Dir, cmd.Stdin = t.TempDir(), strings.NewReader("a,0,60,40,1,0,60,40\nb,0,60,40,1,0,60,40\n")
	pipe, err := cmd.StderrPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	stderr := bufio.NewReader(pipe)
	_, _ = stderr.ReadString('\n') // the warning about the copy shows that the work has begun
	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	message, _ := io.ReadAll(stderr)
	_ = cmd.Wait()
	left, err := os.ReadDir(cmd.Dir)
	if status := cmd.ProcessState.ExitCode(); err != nil || len(left) > 0 || status != 1 || !strings.HasPrefix(string(message), "stopped") {
		t.Errorf("exit status %d with %q, leaving %v", status, message, left)
	}
}
