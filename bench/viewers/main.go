// Command viewers has a crowd watch the default world on a real server, over loopback.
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

const mostViewers, mostSeconds, mostAge = 5900, 300, 200_000

func main() {
	viewers := flag.Int("viewers", 500, "how many watch, each another 128 × 128 cells")
	seconds := flag.Int("seconds", 40, "how long each run lasts")
	age := flag.Int("age", 30_000, "the tick at which the old world's runs start")
	flag.Parse()
	if *viewers < 1 || *viewers > mostViewers || *seconds < 1 || *seconds > mostSeconds || *age < 0 || *age > mostAge {
		log.Fatalf("the most is %d viewers, %d seconds and an age of %d", mostViewers, mostSeconds, mostAge)
	}
	shop := measure.NewWorkshop()
	defer shop.Close()

	table := render.NewTable("From tick", "Bugs", "Viewers", "Contest", "Ticks/s", "Of unwatched", "Least seen", "Mean KB/s", "Most KB/s", "Cores", "Peak MB", "Non-reader")
	for _, from := range []int{0, *age} {
		stored := shop.Path(fmt.Sprint(from, ".db"))
		measure.Command{Args: []string{shop.Path("ludoprobe.exe"), "nature", "run", "--db", stored, "--until", fmt.Sprint(from)}}.Run()
		world, err := os.ReadFile(stored)
		measure.Must(err)
		var unwatched float64
		for i, r := range []run{{}, {viewers: *viewers}, {viewers: *viewers, contest: true}} {
			db := shop.Path(fmt.Sprint(from, "-", i, ".db"))
			measure.Must(os.WriteFile(db, world, 0o600))
			row, pace := r.measure(startServer(shop, db), time.Duration(*seconds)*time.Second, unwatched)
			if i == 0 {
				unwatched = pace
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

func (r run) measure(s *server, length time.Duration, unwatched float64) (row []any, pace float64) {
	defer s.stop()
	crowd := gather(s, r.viewers)
	defer crowd.disperse()
	if r.contest {
		s.post("/jobs/goblins/tournament", `{"games": 100000000}`)
	}

	before, began := s.metrics(), time.Now()
	crowd.tally()
	s.post("/world/pace", `{"paused": false}`)
	time.Sleep(length)
	after, took := s.metrics(), time.Since(began).Seconds()
	seen := crowd.tally()
	if r.contest && after["ludoprobe_jobs_running"] != 1 {
		s.must(errors.New("the contest did not last the run"))
	}

	gain := func(name string) float64 { return after[name] - before[name] }
	ticks := gain("ludoprobe_world_tick")
	pace = ticks / took
	watched := []any{"", "", "", ""}
	nonReader := ""
	if r.viewers > 0 {
		watched = []any{
			render.Number(pace/unwatched, 3), render.Percent(min(1, float64(seen.fewestTicks)/ticks), 1),
			render.Number(float64(seen.bytes)/float64(r.viewers)/took/1e3, 1), render.Number(float64(seen.mostBytes)/took/1e3, 1),
		}
		nonReader = map[bool]string{true: "dropped", false: "held"}[int(after["ludoprobe_world_viewers"]) == r.viewers]
	}
	bugs := after[`ludoprobe_world_bugs{map="meadow"}`] + after[`ludoprobe_world_bugs{map="highland"}`]
	row = append([]any{render.Number(bugs, 0), render.Number(r.viewers, 0), map[bool]string{true: "yes"}[r.contest], render.Number(pace, 2)}, watched...)
	return append(row, render.Number(gain("process_cpu_seconds_total")/took, 2), render.Number(after["process_resident_memory_peak_bytes"]/1e6, 0), nonReader), pace
}
