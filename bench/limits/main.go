// Command limits runs every command at its documented limits under a 4 GiB ulimit. It reports each one's peak memory,
// how it ended, and how long it takes to stop after Ctrl-C. It fails if any of them crashes. It needs Linux.
//
//	go run ./bench/limits
//	go run ./bench/limits -ulimit d -run 'sweep|dice'
//
// The command line ends an operation 0.7 s after Ctrl-C, so a shorter time means that the operation stopped by itself.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"time"

	"github.com/ludoprobe/ludoprobe/bench/internal/measure"
	"github.com/ludoprobe/ludoprobe/internal/fault"
)

var (
	ulimit    = flag.String("ulimit", "v", "limit addresses (v) or data (d)")
	capKiB    = flag.Int("kib", 4<<20, "the value of the ulimit")
	only      = flag.String("run", "", "run only the commands that match this regular expression")
	patience  = flag.Duration("patience", 5*time.Minute, "interrupt a command after this long")
	interrupt = flag.Bool("interrupt", true, "run each slow command again, and interrupt it")
)

// interruptDelay is how long a command runs before Ctrl-C, if it would run for hours or is being run again.
const interruptDelay = 3 * time.Second

func main() {
	flag.Parse()
	pattern := regexp.MustCompile(*only)
	workspace := measure.NewWorkspace()
	crashes := 0
	fmt.Println("| Command | Peak MB | CPU seconds | Seconds to stop | Outcome |\n|---|---|---|---|---|")
	for _, c := range cases {
		if !pattern.MatchString(c.command) {
			continue
		}
		args := strings.Fields(c.command)
		writeInputs(workspace, args)
		delay := *patience
		if c.endless {
			delay = interruptDelay
		}
		r := run(workspace, args, delay)
		if *interrupt && r.stopping == 0 && r.took > interruptDelay && !c.prepares {
			r.stopping = run(workspace, args, min(r.took/2, 2*interruptDelay)).stopping
		}
		if r.crashed() {
			crashes++
		}
		stopping := ""
		if r.stopping > 0 {
			stopping = fmt.Sprintf("%.2f", r.stopping.Seconds())
		}
		fmt.Printf("| `%s` | %.0f | %.1f | %s | %s |\n",
			fault.Truncate(c.command, 110), r.megabytes, r.cpu.Seconds(), stopping, r.outcome())
	}
	workspace.Close()
	if crashes > 0 {
		log.Fatalf("%d commands crashed", crashes)
	}
}

type result struct {
	took, cpu time.Duration
	stopping  time.Duration // from Ctrl-C to the exit; 0 if it ended by itself
	megabytes float64
	status    int
	stderr    string
}

// run runs Ludoprobe under the ulimit, and interrupts it after a delay.
func run(workspace measure.Workspace, args []string, delay time.Duration) (r result) {
	script := fmt.Sprintf(`ulimit -%s %d && exec "$@"`, *ulimit, *capKiB)
	cmd := exec.Command("sh", append([]string{"-c", script, "sh", workspace.Path("ludoprobe.exe")}, args...)...)
	var stderr bytes.Buffer
	cmd.Dir = workspace.Path("")
	cmd.Stderr = &stderr
	start := time.Now()
	measure.Must(cmd.Start())
	timer := time.AfterFunc(delay, func() { _ = cmd.Process.Signal(os.Interrupt) })
	_ = cmd.Wait() // the status is reported
	r.took = time.Since(start)
	if !timer.Stop() {
		r.stopping = r.took - delay
	}
	r.cpu = cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	r.megabytes = measure.PeakMegabytes(cmd.ProcessState)
	r.status = cmd.ProcessState.ExitCode()
	r.stderr = stderr.String()
	return r
}

var crashPattern = regexp.MustCompile(`(?m)^(goroutine \d+|fatal error:|panic:)|Starlark failed`)

func (r result) crashed() bool {
	return crashPattern.MatchString(r.stderr) || r.status < 0 && r.stopping == 0
}

func (r result) outcome() string {
	message, _, _ := strings.Cut(strings.TrimSpace(r.stderr), "\n")
	switch {
	case r.crashed():
		return "CRASHED: " + message
	case r.status == 0:
		return "finished"
	case r.status == 2:
		return "refused: " + message
	case r.stopping > 0:
		return "interrupted"
	}
	return "failed: " + message
}
