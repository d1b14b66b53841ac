// Command cluster measures Ludoprobe on a broker with several processes, and compares it with a single process.
//
//	go run ./bench/cluster [PART...]
//	.ci/mariadb go run ./bench/cluster zones borders memory loss chaos
//	go run ./bench/cluster -mysqld /path/to/mysqld restarts binlog
package main

import (
	"flag"
	"log"
	"os"
	"slices"

	"github.com/ludoprobe/ludoprobe/bench/internal/measure"
	"github.com/ludoprobe/ludoprobe/internal/proctest"
)

var rounds = flag.Int("rounds", 3, "report the fastest of this many runs")

type part struct {
	name string
	run  func(measure.Workspace)
}

var parts = []part{
	{"contest", compare(workloads[0])},
	{"searches", compare(workloads[1:]...)},
	{"traffic", traffic},
	{"latency", latency},
	{"scale", scale},
	{"zones", onMySQL(zoneSpeed)},
	{"borders", onMySQL(borders)},
	{"memory", onMySQL(zoneMemory)},
	{"loss", onMySQL(loss)},
	{"chaos", onMySQL(chaos)},
	{"restarts", restarts},
	{"binlog", binlog},
}

func main() {
	flag.Parse()
	for _, name := range flag.Args() {
		if !slices.ContainsFunc(parts, func(p part) bool { return p.name == name }) {
			log.Fatalf("there is no part %q; flags come before parts", name)
		}
	}
	workspace := measure.NewWorkspace()
	defer workspace.Close()
	for _, part := range parts {
		if flag.NArg() == 0 || slices.Contains(flag.Args(), part.name) {
			part.run(workspace)
		}
	}
}

// A fakeT implements [proctest.T] outside a test. Closing it runs the cleanups, which kill its processes.
type fakeT struct {
	workspace measure.Workspace
	cleanups  []func()
}

// newProcessGroup returns a group whose processes use one core each.
func newProcessGroup(w measure.Workspace) (_ proctest.ProcessGroup, closeAll func()) {
	t := &fakeT{workspace: w}
	return proctest.ProcessGroup{T: t, Program: w.Path("ludoprobe.exe"), Env: []string{"GOMAXPROCS=1"}}, t.close
}

func (t *fakeT) close() {
	for _, cleanup := range slices.Backward(t.cleanups) {
		cleanup()
	}
}

func (t *fakeT) Helper()                {}
func (t *fakeT) Cleanup(cleanup func()) { t.cleanups = append(t.cleanups, cleanup) }

func (t *fakeT) Fatalf(format string, args ...any) {
	t.close()
	t.workspace.Close()
	log.Fatalf(format, args...)
}

func (t *fakeT) TempDir() string {
	folder, err := os.MkdirTemp(t.workspace.Path("."), "")
	measure.Must(err)
	return folder
}
