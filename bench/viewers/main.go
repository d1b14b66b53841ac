// Command viewers measures a real server while many viewers watch the default world over loopback.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/ludoprobe/ludoprobe/bench/internal/measure"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

const maxViewers, maxSeconds, maxAge = 5900, 300, 200_000

func main() {
	viewers := flag.Int("viewers", 500, "how many viewers to connect, each watching a different 128 × 128 area")
	seconds := flag.Int("seconds", 40, "how long each run lasts")
	age := flag.Int("age", 30_000, "the tick at which the old world's runs start")
	flag.Parse()
	if *viewers < 1 || *viewers > maxViewers ||
		*seconds < 1 || *seconds > maxSeconds || *age < 0 || *age > maxAge {
		log.Fatalf("the limits are %d viewers, %d seconds and an age of %d", maxViewers, maxSeconds, maxAge)
	}
	workspace := measure.NewWorkspace()
	defer workspace.Close()

	table := render.NewTable("From tick", "Bugs", "Viewers", "Contest", "Ticks/s", "Against no viewers",
		"Min ticks seen", "Mean KB/s", "Max KB/s", "Cores", "Peak MB", "Non-reader")
	for _, from := range []int{0, *age} {
		stored := workspace.Path(fmt.Sprint(from, ".db"))
		args := []string{workspace.Path("ludoprobe.exe"), "nature", "run", "--db", stored, "--until", fmt.Sprint(from)}
		measure.Command{Args: args}.Run()
		world, err := os.ReadFile(stored)
		measure.Must(err)
		var baseline float64
		for i, r := range []run{{}, {viewers: *viewers}, {viewers: *viewers, contest: true}} {
			db := workspace.Path(fmt.Sprint(from, "-", i, ".db"))
			measure.Must(os.WriteFile(db, world, 0o600))
			row, pace := r.measure(startServer(workspace, db), time.Duration(*seconds)*time.Second, baseline)
			if i == 0 {
				baseline = pace
			}
			table.Add(append([]any{render.Number(from, 0)}, row...)...)
		}
	}
	fmt.Print(table)
}

// A run is the load on one server. With any viewers, there is one more that never reads.
type run struct {
	viewers int
	contest bool
}

func (r run) measure(s *server, length time.Duration, baseline float64) (row []any, pace float64) {
	defer s.stop()
	group := connectViewers(s, r.viewers)
	defer group.close()
	if r.contest {
		s.post("/jobs/goblins/tournament", `{"games": 300000}`)
	}

	before := s.metrics()
	began := time.Now()
	group.takeTotals()
	s.post("/world/pace", `{"paused": false}`)
	time.Sleep(length)
	after := s.metrics()
	took := time.Since(began).Seconds()
	seen := group.takeTotals()
	if r.contest && after["ludoprobe_jobs_running"] != 1 {
		s.must(errors.New("the contest ended before the run did"))
	}

	increase := func(name string) float64 { return after[name] - before[name] }
	ticks := increase("ludoprobe_world_tick")
	pace = ticks / took
	watched := []any{"", "", "", ""}
	nonReader := ""
	if r.viewers > 0 {
		watched = []any{
			render.Number(pace/baseline, 3),
			render.Percent(min(1, float64(seen.minTicks)/ticks), 1),
			render.Number(float64(seen.bytes)/float64(r.viewers)/took/1e3, 1),
			render.Number(float64(seen.maxBytes)/took/1e3, 1),
		}
		nonReader = "connected"
		if int(after["ludoprobe_world_viewers"]) == r.viewers {
			nonReader = "dropped"
		}
	}
	bugs := after[`ludoprobe_world_bugs{map="meadow"}`] + after[`ludoprobe_world_bugs{map="highland"}`]
	contest := ""
	if r.contest {
		contest = "yes"
	}
	cores := increase("process_cpu_seconds_total") / took
	peakMB := after["process_resident_memory_peak_bytes"] / 1e6
	row = []any{render.Number(bugs, 0), render.Number(r.viewers, 0), contest, render.Number(pace, 2)}
	row = append(row, watched...)
	row = append(row, render.Number(cores, 2), render.Number(peakMB, 0), nonReader)
	return row, pace
}
