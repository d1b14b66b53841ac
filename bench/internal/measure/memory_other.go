//go:build !linux

package measure

import "os"

// PeakMegabytes is 0, as the system does not say.
func PeakMegabytes(*os.ProcessState) float64 { return 0 }
