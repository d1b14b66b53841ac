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

func TestARunningWorldKeepsOthersOutAndOutlivesCtrlC(t *testing.T) {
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
	if said, _ := run("0").CombinedOutput(); !strings.Contains(string(said), "another process is running this world") {
		t.Errorf("a second process said %q", said)
	}

	_ = first.Process.Signal(os.Interrupt)
	_ = first.Wait()
	stored := regexp.MustCompile(`^stopped; the world is stored up to tick ([1-9][\d,]*),`).FindStringSubmatch(stderr.String())
	if stored == nil {
		t.Fatalf("the first said %q", &stderr)
	}
	if said, _ := run("0").CombinedOutput(); !strings.Contains(string(said), "the stored world is at tick") {
		t.Errorf("after tick %s was stored, the next process said %q", stored[1], said)
	}
}
