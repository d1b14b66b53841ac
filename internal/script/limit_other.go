//go:build !linux

package script

// limitMemory leaves it to the watchdog.
func limitMemory(uint64) {}
