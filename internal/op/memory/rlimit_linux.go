package memory

import (
	"fmt"
	"math"
	"os"
	"syscall"
)

// resourceLimit returns the bytes that "ulimit -d" and "ulimit -v" leave for data.
func resourceLimit() uint64 {
	data := softLimit(syscall.RLIMIT_DATA)
	addresses := softLimit(syscall.RLIMIT_AS)
	if addresses == math.MaxUint64 {
		return data
	}
	// Go's runtime reserves over a gigabyte of addresses that it never fills.
	var mappedPages uint64
	statm, _ := os.ReadFile("/proc/self/statm")
	_, _ = fmt.Sscan(string(statm), &mappedPages) // stays 0 without /proc
	mapped := min(mappedPages*uint64(os.Getpagesize()), addresses)
	return min(data, addresses-mapped+uint64(InUse()))
}

func softLimit(resource int) uint64 {
	limit := syscall.Rlimit{Cur: math.MaxUint64}
	_ = syscall.Getrlimit(resource, &limit) // cannot fail for a known resource
	return limit.Cur
}
