package dice

import (
	"flag"
	"testing"

	_ "pgregory.net/rapid" // for its flags
)

// TestMain fixes the seed, so that a failure can be reproduced. Pass -rapid.seed=0 for random cases.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	m.Run()
}
