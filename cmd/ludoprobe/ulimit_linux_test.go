//go:build !race

package main

import (
	"os/exec"
	"strings"
	"testing"
)

// Starlark cannot reserve its 4 GB of addresses under this limit. Nor could the race detector start.
func TestAScriptRunsQuietlyUnderAnAddressLimit(t *testing.T) {
	cmd := exec.Command("sh", "-c", "ulimit -v 4194304 && exec ludoprobe solve ../../examples/craps.star")
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil || stderr.Len() > 0 || !strings.Contains(string(out), "244/495") {
		t.Errorf("got %v, the output %q and the messages %q", err, out, stderr.String())
	}
}
