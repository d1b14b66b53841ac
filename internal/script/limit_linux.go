package script

import "syscall"

// limitMemory has the system refuse more, which is surer than watching. The limit is on data and
// not on addresses, since Starlark reserves 4 GB of those.
func limitMemory(bytes uint64) {
	_ = syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: bytes, Max: bytes}) // it fails only if a lower one is set
}
