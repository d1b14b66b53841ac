package script

import "syscall"

// limitMemory makes the kernel refuse allocations beyond a limit, which is more reliable than polling the heap.
// It limits data and not address space, because Starlark reserves 4 GB of addresses.
func limitMemory(bytes uint64) {
	limit := syscall.Rlimit{Cur: bytes, Max: bytes}
	_ = syscall.Setrlimit(syscall.RLIMIT_DATA, &limit) // fails only if a lower limit is already set
}
