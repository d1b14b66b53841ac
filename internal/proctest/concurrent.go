package proctest

import (
	"sync"
	"testing"
)

// RunConcurrently runs subtests all at once. They mostly wait, and t.Parallel would allow only one for each core.
func RunConcurrently(t *testing.T, tests map[string]func(*testing.T)) {
	var all sync.WaitGroup
	defer all.Wait()
	for name, test := range tests {
		all.Go(func() { t.Run(name, test) })
	}
}
