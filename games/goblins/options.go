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

// Kinds lists the work that this package gives to an Executor, for a worker on another machine.
// It plays with the fastest kernel there.
func Kinds() []lab.AnyKind {
	return []lab.AnyKind{contestGames("auto").Any(), auditionBouts("auto").Any()}
}

// Kernels lists those of "avx512", "avx2", "portable" and "plain" that can run here, the fastest first.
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
	paths := kernel.Paths()
	name = strings.ToLower(name)
	switch i := slices.IndexFunc(paths, func(p kernel.Path) bool { return p.Name == name }); {
	case i >= 0:
		return paths[i].NewWorld(), nil
	case name == "" || name == "auto":
		return paths[0].NewWorld(), nil
	case name == "plain":
		return &rules.World{}, nil
	case name == "avx512" || name == "avx2":
		return nil, fault.Newf("the %s kernel cannot run on this processor or in this build; use %s", name, fault.Either(Kernels()))
	}
	return nil, fault.Unknown("kernel", name, append(Kernels(), "auto"))
}
