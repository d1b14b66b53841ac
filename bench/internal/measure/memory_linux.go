package measure

import (
	"os"
	"syscall"
)

// PeakMegabytes returns the peak resident memory of a finished process.
func PeakMegabytes(process *os.ProcessState) float64 {
	return float64(process.SysUsage().(*syscall.Rusage).Maxrss) * 1024 / 1e6
}
