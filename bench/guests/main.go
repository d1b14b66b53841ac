// Command guests sends a server the heaviest requests that guests may make, under a cap of 4 GiB.
// For each mix of requests, it reports how long the host's small calls take meanwhile, the peak memory of the server
// and its child processes together, and how the guests' requests ended. It needs Linux.
//
//	go run ./bench/guests [-seconds N] [-program PATH]
package main

import (
	"bufio"
	"context"
	"flag"
	"fmt"
	"io"
	"log"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/ludoprobe/ludoprobe/bench/internal/measure"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

var (
	seconds = flag.Int("seconds", 10, "send each mix for this long")
	program = flag.String("program", "", "measure this build of Ludoprobe, such as an earlier release")
)

// clients is more than the calls, jobs and large bodies that the server accepts from guests at once.
const clients = 24

type request struct{ route, body string }

type mix struct {
	name     string
	requests []request
}

func mixes() []mix {
	largeList := fmt.Sprintf(`{"entries": {"name": "a.csv", "text": %q}}`, strings.Repeat("a,1,1,1,1,1,1,1\n", 1e6))
	all := []mix{
		{"dice", []request{
			{"dice", `{"expressions": ["9d100000"]}`},
			{"dice", `{"expressions": ["20d100000"]}`},
			{"dice", `{"expressions": ["d100000"]}`},
		}},
		{"sweeps", []request{
			{"sweep", `{"model": "retreat", "vary": ["count=1..1000000"]}`},
			{"sweep?out=xlsx", `{"model": "retreat", "vary": ["count=1..50000"]}`},
		}},
		{"worlds", []request{
			{"run", `{"model": "nature", "set": ["size=2048", "founders=1", "trees=0", "ticks=10"]}`},
		}},
		{"searches", []request{
			{"goblins/tournament?out=zip", `{"games": 20000}`},
			{"catan/survey", `{"boards": 100000000}`},
			{"bugs/train", `{}`},
		}},
		{"uploads", []request{{"goblins/check", largeList}, {"goblins/text", largeList}}},
	}
	together := mix{name: "all of these"}
	for _, m := range all {
		together.requests = append(together.requests, m.requests...)
	}
	return slices.Concat([]mix{{name: "none"}}, all, []mix{together})
}

func main() {
	flag.Parse()
	workspace := measure.NewWorkspace()
	defer workspace.Close()
	if *program == "" {
		*program = workspace.Ludoprobe(1).Args[0]
	}
	table := render.NewTable("<Guests' requests", "Host's median", "Host's slowest", "Peak memory", "<Guests' statuses")
	for i, m := range mixes() {
		s := startServer(workspace.Path(fmt.Sprint(i, ".db")))
		table.Add(s.measure(m)...)
		s.stop()
	}
	fmt.Print(table.String())
}

type server struct {
	cmd              *exec.Cmd
	url, host, guest string
}

func startServer(db string) *server {
	s := &server{}
	s.cmd = exec.Command("sh", "-c", `ulimit -d 4194304 && exec "$@" 2>&1`, "sh",
		*program, "serve", "--addr", "127.0.0.1:0", "--public", "http://play.example", "--db", db)
	output, err := s.cmd.StdoutPipe()
	measure.Must(err)
	measure.Must(s.cmd.Start())
	startup := regexp.MustCompile(`(?s)listening addr=(\S+).*token=(\w+)\n.*token=(\w+)\n`)
	text := ""
	for lines := bufio.NewScanner(output); lines.Scan(); {
		text += lines.Text() + "\n"
		if found := startup.FindStringSubmatch(text); found != nil {
			s.url, s.host, s.guest = "http://"+found[1]+"/api/v1/", found[2], found[3]
			go func() { _, _ = io.Copy(io.Discard, output) }()
			return s
		}
	}
	log.Fatalf("the server did not start: %s", text)
	return nil
}

func (s *server) stop() {
	_ = s.cmd.Process.Kill() // fails only if it has crashed
	_ = s.cmd.Wait()
}

// post returns the response's status, or 0 if there was none.
func (s *server) post(ctx context.Context, token string, r request) int {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, s.url+r.route, strings.NewReader(r.body))
	measure.Must(err)
	req.Header.Set("Authorization", "Bearer "+token)
	response, err := http.DefaultClient.Do(req)
	if err != nil {
		return 0
	}
	defer func() { _ = response.Body.Close() }()
	_, _ = io.Copy(io.Discard, response.Body)
	return response.StatusCode
}

// measure returns the mix's row of the table.
func (s *server) measure(m mix) []any {
	ctx, cancel := context.WithTimeout(context.Background(), time.Duration(*seconds)*time.Second)
	defer cancel()
	statuses := make(chan string)
	go func() { statuses <- s.sendAsGuests(ctx, m.requests) }()
	peak := make(chan int)
	go func() { peak <- peakMemory(ctx, s.cmd.Process.Pid) }()

	var times []time.Duration
	for ; ctx.Err() == nil; time.Sleep(100 * time.Millisecond) {
		start := time.Now()
		if status := s.post(context.Background(), s.host, request{"dice", `{"expressions": ["4d6kh3"]}`}); status != 200 {
			return []any{m.name, "", "", "", fmt.Sprint("THE HOST'S CALL FAILED with status ", status)}
		}
		times = append(times, time.Since(start).Round(time.Millisecond))
	}
	slices.Sort(times)
	return []any{m.name, times[len(times)/2].String(), slices.Max(times).String(), fmt.Sprint(<-peak>>20, " MiB"), <-statuses}
}

// sendAsGuests sends the requests over and over, as calls and as jobs, and counts their statuses.
func (s *server) sendAsGuests(ctx context.Context, requests []request) string {
	var mutex sync.Mutex
	counts := map[int]int{}
	var wg sync.WaitGroup
	for client := range clients {
		wg.Go(func() {
			for i := client; len(requests) > 0 && ctx.Err() == nil; i++ {
				r := requests[i%len(requests)]
				if client%4 == 0 {
					r.route = "jobs/" + r.route
				}
				if status := s.post(ctx, s.guest, r); status != 0 {
					mutex.Lock()
					counts[status]++
					mutex.Unlock()
				}
				time.Sleep(100 * time.Millisecond)
			}
		})
	}
	wg.Wait()
	var parts []string
	for _, status := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, fmt.Sprint(counts[status], " × ", status))
	}
	return strings.Join(parts, ", ")
}

// peakMemory returns the most resident bytes that a process and its children had together.
func peakMemory(ctx context.Context, pid int) (peak int) {
	for ; ctx.Err() == nil; time.Sleep(50 * time.Millisecond) {
		total := 0
		paths, _ := filepath.Glob("/proc/[0-9]*/stat")
		for _, path := range paths {
			stat, _ := os.ReadFile(path) // empty if the process has ended
			const parentField, residentPagesField = 3, 23
			fields := strings.Fields(string(stat))
			if len(fields) > residentPagesField && (fields[0] == fmt.Sprint(pid) || fields[parentField] == fmt.Sprint(pid)) {
				var pages int
				_, _ = fmt.Sscan(fields[residentPagesField], &pages)
				total += pages * os.Getpagesize()
			}
		}
		peak = max(peak, total)
	}
	return peak
}
