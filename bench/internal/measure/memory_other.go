//go:build !linux

package measure

import "os"

// PeakMegabytes returns 0, because peak memory is only measured on Linux.
func PeakMegabytes(*os.ProcessState) float64 { return 0 }
