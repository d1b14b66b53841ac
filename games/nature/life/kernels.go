package life

import (
	"strings"

	"github.com/ludoprobe/ludoprobe/games/nature/life/internal/kernel"
	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// Kernels lists those of "avx512", "avx2", "portable" and "plain" that can run here, the fastest first.
func Kernels() []string {
	var names []string
	for _, path := range kernel.Paths() {
		names = append(names, path.Name)
	}
	return append(names, "plain")
}

// UseKernel picks the code that steps the grid: one of [Kernels], or "" or "auto" for the first,
// which a new grid uses. It never changes a result.
func (g *Grid) UseKernel(name string) error {
	name = strings.ToLower(name)
	for _, path := range kernel.Paths() {
		if name == path.Name || name == "" || name == "auto" {
			g.stepper = path.Stepper(uint32(g.rule), g.stride)
			return nil
		}
	}
	switch name {
	case "plain":
		g.stepper = nil
		return nil
	case "avx512", "avx2":
		return fault.Newf("the %s kernel cannot run on this processor or in this build; use %s", name, fault.JoinOr(Kernels()))
	}
	return fault.Unknown("kernel", name, append(Kernels(), "auto"))
}
