package goblins

import (
	"slices"
	"strings"

	"github.com/ludoprobe/ludoprobe/games/goblins/internal/kernel"
	"github.com/ludoprobe/ludoprobe/games/goblins/internal/rules"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/lab"
)

// Options say how games are played, and never change a result. The zero value is the fastest.
type Options struct {
	Kernel   string                // one of Kernels; "" or "auto" for the first
	Executor lab.Executor          // plays a contest's games; nil for all cores
	Progress func(done, total int) // is told of a contest's games, or a game's weeks; may be nil
}

func (o Options) report(done, total int) {
	if o.Progress != nil {
		o.Progress(done, total)
	}
}

// Kernels lists those of "avx512", "avx2" and "plain" that can run here, the fastest first.
func Kernels() []string {
	var names []string
	for _, path := range kernel.Paths() {
		names = append(names, path.Name)
	}
	return append(names, "plain")
}

// An engine is either version of the rules.
type engine interface {
	Start(width, height int, tribes []rules.Tribe)
	PlayWeek()
	Cell(x, y int) (owner int, population float64)
}

func newEngine(name string) (engine, error) {
	name = strings.ToLower(name)
	if known := []string{"auto", "avx512", "avx2", "plain"}; name != "" && !slices.Contains(known, name) {
		return nil, fault.Unknown("kernel", name, known)
	}
	fastest := name == "" || name == "auto"
	for _, path := range kernel.Paths() {
		if fastest || name == path.Name {
			return path.NewWorld(), nil
		}
	}
	if fastest || name == "plain" {
		return &rules.World{}, nil
	}
	return nil, fault.Newf("the %s kernel cannot run on this processor or in this build; use %s", name, fault.Either(Kernels()))
}
