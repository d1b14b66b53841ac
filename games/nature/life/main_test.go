package life

import (
	"flag"
	"testing"
)

// TestMain fixes the seed, so that a failure repeats. Give -rapid.seed=0 to try new cases.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	m.Run()
}
