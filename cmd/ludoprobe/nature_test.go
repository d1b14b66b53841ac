//go:build unix

package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

func TestRunningWorldIsLockedAndSurvivesCtrlC(t *testing.T) {
	t.Parallel()
	db := filepath.Join(t.TempDir(), "world.db")
	run := func(until string) *exec.Cmd {
		return exec.CommandContext(t.Context(), "ludoprobe", "nature", "run", "--size", "40", "--db", db, "--until", until)
	}
	if err := run("0").Run(); err != nil {
		t.Fatal(err)
	}
	var stderr bytes.Buffer
	first := run("1000000000")
	first.Stderr = &stderr
	if err := first.Start(); err != nil {
		t.Fatal(err)
	}
	// The journal appears with the first checkpoint.
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if _, err := os.Stat(db + "-journal"); err == nil {
			break
		}
	}
	if output, _ := run("0").CombinedOutput(); !strings.Contains(string(output), "another process is running this world") {
		t.Errorf("a second process printed %q", output)
	}

	_ = first.Process.Signal(os.Interrupt)
	_ = first.Wait()
	stoppedMessage := regexp.MustCompile(`^stopped; the world is stored up to tick ([1-9][\d,]*)`)
	stored := stoppedMessage.FindStringSubmatch(stderr.String())
	if stored == nil {
		t.Fatalf("the first printed %q", &stderr)
	}
	if output, _ := run("0").CombinedOutput(); !strings.Contains(string(output), "the stored world is at tick") {
		t.Errorf("after tick %s was stored, the next process printed %q", stored[1], output)
	}
}
