//go:build !linux

package memory

import "math"

// resourceLimit returns no limit, because only Linux enforces a ulimit on memory.
func resourceLimit() uint64 { return math.MaxUint64 }
