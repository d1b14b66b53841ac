package goblins

import (
	"slices"
	"strings"

	"github.com/ludoprobe/ludoprobe/games/goblins/internal/kernel"
	"github.com/ludoprobe/ludoprobe/games/goblins/internal/rules"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/lab"
)

// Options control how games are computed. They never change a result. The zero value is the fastest.
type Options struct {
	Kernel   string                // one of Kernels; "" or "auto" selects the fastest
	Executor lab.Executor          // runs a contest's games; nil uses all local cores
	Progress func(done, total int) // counts games in a contest, or weeks in a single game; may be nil
}

func (o Options) reportProgress(done, total int) {
	if o.Progress != nil {
		o.Progress(done, total)
	}
}

// Kinds lists the kinds of work that this package sends to an Executor. A worker on another machine
// needs them to run that work, which it does with its own fastest kernel.
func Kinds() []lab.AnyKind {
	return []lab.AnyKind{contestKind("auto").Any(), evaluationKind("auto").Any()}
}

// Kernels lists the implementations of the rules that can run on this machine, the fastest first.
// The possible names are "avx512", "avx2", "portable" and "plain".
func Kernels() []string {
	var names []string
	for _, backend := range kernel.Backends() {
		names = append(names, backend.Name)
	}
	return append(names, "plain")
}

// An engine is an implementation of the rules: a rules.World or a kernel.World.
type engine interface {
	Start(width, height int, tribes []rules.Tribe)
	PlayWeek()
	Cell(x, y int) (owner int, population float64)
}

func newEngine(name string) (engine, error) {
	name = strings.ToLower(name)
	backends := kernel.Backends()
	if i := slices.IndexFunc(backends, func(b kernel.Backend) bool { return b.Name == name }); i >= 0 {
		return backends[i].NewWorld(), nil
	}
	var err error
	switch name {
	case "", "auto":
		return backends[0].NewWorld(), nil
	case "plain":
		return &rules.World{}, nil
	case "avx512", "avx2":
		err = fault.Newf("the %s kernel cannot run on this processor or in this build; use %s",
			name, fault.JoinOr(Kernels()))
	default:
		err = fault.Unknown("kernel", name, append(Kernels(), "auto"))
	}
	return nil, fault.InField("kernel", err)
}
