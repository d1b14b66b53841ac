//go:build !linux

package script

// limitMemory does nothing on this system, so only the watchdog enforces the memory limit.
func limitMemory(uint64) {}
