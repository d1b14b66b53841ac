package zones_test

import (
	"context"
	"encoding/json"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/proctest"
	"github.com/ludoprobe/ludoprobe/internal/store/storetest"
	"github.com/ludoprobe/ludoprobe/internal/world/runner"
	"github.com/ludoprobe/ludoprobe/internal/world/zones/node"
	"github.com/ludoprobe/ludoprobe/internal/world/zones/zonestest"
)

// The bugs of the pond die out again and again, and it is too small for four zones.
const world = "--maps meadow:90x70,pond:20x20 --set sprouts=0.001 --set pond.lifespan=7 "

func TestOneTwoAndFourNodesMatchOneProcess(t *testing.T) {
	r, _ := newRig(t)
	file, genes := filepath.Join(t.TempDir(), "world.db"), filepath.Join(t.TempDir(), "genome.txt")
	r.Must(os.WriteFile(genes, []byte(strings.Repeat("650", 81)), 0o666))
	alone := func(words, db string) *proctest.Process {
		return r.Start(append(strings.Fields("nature "+words+" --json"), "--db", db)...)
	}
	same := func(words string, p *proctest.Process) {
		t.Helper()
		if got, want := p.Result(), alone(words, file).Result(); got != want {
			t.Fatalf("%s gave\n%s\nwant\n%s", words, got, want)
		}
	}
	onNodes := func(words string) { t.Helper(); same(words, r.Command("nature "+words+" --json")) }

	same("run --until 30 "+world, alone("run --until 30 "+world, r.DB))
	r.Node()
	onNodes("run --until 100")
	wantExit(t, alone("export", r.DB), 1, "nodes are running this world")

	r.Node()
	r.AwaitDeal(2)
	onNodes("act release " + genes + " --at 5,30 --size 4x10 --player Ada")
	onNodes("grow --add-cell")
	onNodes("run --until 200")

	r.Node()
	r.Node()
	nodes := r.AwaitDeal(4)
	onNodes("act plant --at 80,60 --size 30x30")
	onNodes("run --until 300 " + world)
	onNodes("export")
	wantExit(t, r.Command("nature run --seed 2"), 2, "the stored world has seed 1")
	wantExit(t, r.Command("nature act plant --at 90,0"), 2, "is off map")
	r.Until("the status shows the zones", func() bool { // a busy node may miss a roll
		status := r.Run("status", "--nats", r.NATS)
		return strings.Contains(status, "meadow 17–34, pond 10–19") && strings.Contains(status, "(conducts)")
	})

	for _, node := range nodes {
		if node.Interrupt() != 0 {
			t.Errorf("Ctrl-C failed %v", node)
		}
	}
	var back *proctest.Process
	r.Until("the nodes have let go", func() bool { back = alone("run --until 330", r.DB); return back.Wait() != 1 })
	same("run --until 330", back)
}

func TestARunOutlivesANodeAndCtrlC(t *testing.T) {
	r, _ := newRig(t)
	r.Node()
	r.Node()
	r.Hash("--until 0 " + world)
	nodes, site := r.AwaitDeal(2), r.Site()
	tick := func() int {
		now, err := site.Store.Standing(t.Context())
		r.Must(err)
		return now.Tick
	}
	run := r.Command("nature run --until 1000000000")
	r.Until("the world moves", func() bool { return tick() > 0 })
	nodes[0].Kill()
	r.AwaitDeal(1)
	before := tick()
	r.Until("the world moves on", func() bool { return tick() > before })
	run.Interrupt()
	wantExit(t, run, 1, "stopped; the world is stored up to tick")

	got := r.Command("nature run --json").Result()
	var end struct{ Tick json.Number }
	r.Must(json.Unmarshal([]byte(got), &end))
	if want := r.Run(strings.Fields("nature run --json " + world + "--until " + end.Tick.String())...); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestNodesGoOnToANewWorldInTheirDatabase(t *testing.T) {
	r, _ := newRig(t)
	r.Node()
	r.Node()
	r.Hash("--until 40 " + world)
	storetest.Tamper(t, r.DB, "DROP TABLE ludoprobe_versions, world_epoch, world_checkpoints, world_chunks, world_pieces, world_actions")
	const run = "nature run --json --seed 2 --until 20 " + world
	if got, want := r.Command(run).Result(), r.Run(strings.Fields(run)...); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestNodesAreRefusedWhileOneProcessRunsTheWorld(t *testing.T) {
	r, _ := newRig(t)
	k, err := runner.Open(t.Context(), runner.Options{Address: r.DB}, func() (nature.Plan, error) { return zonestest.SmallPlan(), nil })
	r.Must(err)
	defer k.Close()
	for _, p := range []*proctest.Process{r.Node(), r.Command("nature run")} {
		wantExit(t, p, 1, "another process is running this world")
	}
}

func TestMistakesAreNamed(t *testing.T) {
	r, _ := newRig(t)
	file := filepath.Join(t.TempDir(), "world.db")
	wantExit(t, r.Node("--db", file), 2, "needs a MySQL database")
	wantExit(t, r.Command("nature run", "--db", file), 2, "needs a MySQL database")
	wantExit(t, r.Start("nature", "run", "--nats", r.NATS), 2, "needs a MySQL database")
	wantExit(t, r.Node("--db", "mysql://lab@127.0.0.1"), 2, "a MySQL address has the form")
	wantExit(t, r.Node("--lease", "0"), 2, "--lease is 0")
	wantExit(t, r.Command("nature export"), 2, "there is no world here")

	run := r.Command("nature run --until 20 " + world)
	run.Await("no node is running this world")
	first := r.Node()
	run.Result()

	first.Kill()
	storetest.Tamper(t, r.DB, "UPDATE world_pieces SET data = 'rot' WHERE checkpoint = (SELECT MAX(number) FROM world_checkpoints)")
	first.Restart()
	wantExit(t, r.Command("nature run"), 2, `tick 20 is damaged; stop the nodes, and run "nature run --recover"`)
	first.Interrupt()
	r.Until("the world is rebuilt", func() bool { return r.Start("nature", "run", "--recover", "--until", "20", "--db", r.DB).Wait() == 0 })
}

func TestAnotherVersionOrLeaseIsRefusedByName(t *testing.T) {
	r, _ := newRig(t)
	site := r.Site()
	site.Office.Version = "0.0.7"
	ctx, stop := context.WithCancel(t.Context())
	var running errgroup.Group
	defer func() { stop(); r.Must(running.Wait()) }()
	ready := make(chan string, 1)
	running.Go(func() error {
		defer close(ready)
		return node.Run(ctx, site, node.Options{Lease: time.Minute, Log: slog.New(slog.DiscardHandler), Ready: func(name string) { ready <- name }})
	})
	<-ready
	wantExit(t, r.Node("--lease", "3"), 2, "that of the others is 1m0s")
	wantExit(t, r.Node("--lease", "60"), 2, "and the nodes run 0.0.7")
	wantExit(t, r.Command("nature run "+world), 2, "and the nodes run 0.0.7")
}
