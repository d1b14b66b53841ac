package catan

import (
	"flag"
	"testing"

	_ "pgregory.net/rapid" // for its flags
)

// TestMain fixes the seed, so that a failure repeats. Give -rapid.seed=0 to try new boards.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	m.Run()
}
