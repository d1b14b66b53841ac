package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"net/http"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/ludoprobe/ludoprobe/bench/internal/measure"
	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/proctest"
	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/internal/world/live"
	"github.com/ludoprobe/ludoprobe/internal/world/runner"
)

var otherBuild = flag.String("program", "", "another build of Ludoprobe for binlog to measure")

// A worldServer is a process of "ludoprobe serve".
type worldServer struct {
	*proctest.Process
	url string
}

func startWorldServer(g proctest.ProcessGroup, db *dbServer) worldServer {
	process := g.Start("serve", "--addr", "127.0.0.1:0", "--db", db.address)
	return worldServer{process, "http://" + process.WaitForOutput(`msg=listening addr=(\S+)`)[1]}
}

// request posts a body, or gets the path if the body is nil. It returns the status, and the moment in the response.
func (s worldServer) request(path string, body any) (status int, moment live.Moment) {
	var response *http.Response
	var err error
	if body == nil {
		response, err = http.Get(s.url + path)
	} else {
		data, _ := json.Marshal(body)
		response, err = http.Post(s.url+path, "application/json", bytes.NewReader(data))
	}
	if err != nil {
		s.T.Fatalf("%v: %v", err, s.Process)
	}
	defer func() { _ = response.Body.Close() }()
	_ = json.NewDecoder(response.Body).Decode(&moment) // not every response has one
	return response.StatusCode, moment
}

func (s worldServer) isHealthy() bool {
	status, _ := s.request("/healthz", nil)
	return status == http.StatusOK
}

func (s worldServer) tick() int {
	_, now := s.request("/api/v1/world", nil)
	return now.Tick
}

// An acknowledgement is an action that the server accepted, with the moment that it reported.
type acknowledgement struct {
	live.Moment
	action nature.Action
}

// restarts restarts the database twenty times under a server that is receiving actions. It then kills the server, and
// compares the stored world with one that was given exactly the acknowledged actions.
func restarts(w measure.Workspace) {
	const count = 20
	g, closeAll := newProcessGroup(w)
	defer closeAll()
	db := startDBServer(g)
	server := startWorldServer(g, db)

	var acknowledged []acknowledgement
	var accepted, refused atomic.Int64
	var stop atomic.Bool
	var player sync.WaitGroup
	player.Go(func() {
		for !stop.Load() {
			a := nature.Action{Verb: nature.Plant, Map: "meadow", X: rand.N(400), Y: rand.N(400), Width: 3, Height: 3}
			body := map[string]any{"verb": a.Verb, "map": a.Map, "x": a.X, "y": a.Y, "width": a.Width, "height": a.Height}
			if status, moment := server.request("/api/v1/world/actions", body); status == http.StatusOK {
				acknowledged = append(acknowledged, acknowledgement{moment, a})
				accepted.Add(1)
			} else {
				refused.Add(1)
				time.Sleep(10 * time.Millisecond)
			}
		}
	})

	var slowest time.Duration
	for i := range count {
		time.Sleep(rand.N(2 * time.Second))
		db.Signal([]syscall.Signal{syscall.SIGTERM, syscall.SIGKILL}[i%2])
		db.Wait()
		if server.isHealthy() {
			g.T.Fatalf("/healthz says ok without a database")
		}
		actions, tick := accepted.Load(), server.tick()
		db.Restart()
		db.waitUntilReady()
		start := time.Now()
		g.WaitUntil("the server carries on", func() bool {
			return accepted.Load() > actions && server.isHealthy() && server.tick() > tick+1
		})
		slowest = max(slowest, time.Since(start))
	}
	stop.Store(true)
	player.Wait()
	end := server.tick() + 100
	server.Kill()

	var stored struct{ Hash string }
	measure.Must(json.Unmarshal([]byte(g.Run("nature", "run", "--json", "--db", db.address, "--until", fmt.Sprint(end))), &stored))
	if want := replay(acknowledged, end); stored.Hash != want {
		g.T.Fatalf("the stored world has the hash %s, but the acknowledged actions give %s", stored.Hash, want)
	}
	table := render.NewTable("<Database", "Restarts", "Slowest recovery, s", "Acknowledged", "Refused", "<Hash of both")
	table.Add(db.version(), count, render.Number(slowest.Seconds(), 2), len(acknowledged), int(refused.Load()), stored.Hash)
	fmt.Println(table)
}

// replay returns the hash of the default world at a tick, after the given actions and no others.
func replay(actions []acknowledgement, end int) string {
	world, err := nature.New(nature.NewPlan(1))
	measure.Must(err)
	stepUntil := func(tick int) {
		for world.Tick() < tick {
			measure.Must(world.Step(1))
		}
	}
	for i, a := range actions {
		if a.Actions != i+1 {
			log.Printf("acknowledgement %d was for action %d", i+1, a.Actions)
		}
		stepUntil(a.Tick)
		measure.Must(world.Act(a.action, nil))
	}
	stepUntil(end)
	return world.Hash()
}

// binlog measures what the default world writes to MySQL's binary log, and then its recovery from a crash.
func binlog(w measure.Workspace) {
	// After warmUp, checkpoints come at their longest interval. The crash comes shortly before one is due.
	const warmUp, window = 245 * time.Second, 2 * runner.MaxCheckpointInterval
	g, closeAll := newProcessGroup(w)
	defer closeAll()
	g.Program = cmp.Or(*otherBuild, g.Program)
	db := startDBServer(g)
	if db.binlogSize() == 0 {
		log.Print("this database writes no binary log; give MySQL's server with -mysqld")
		return
	}
	g.Run("nature", "run", "--db", db.address, "--until", "5000")
	server := startWorldServer(g, db)
	time.Sleep(warmUp)
	before := db.binlogSize()
	time.Sleep(window)
	perDay := float64(db.binlogSize()-before) * float64(24*time.Hour) / float64(window)

	tick := server.tick()
	server.Kill()
	start := time.Now()
	server = startWorldServer(g, db)
	recovery := time.Since(start)
	table := render.NewTable("<Database", "Binary log, GB a day", "Restart after a crash, s", "Ticks lost")
	table.Add(db.version(), render.Number(perDay/1e9, 2), render.Number(recovery.Seconds(), 1), max(tick-server.tick(), 0))
	fmt.Println(table)
}
