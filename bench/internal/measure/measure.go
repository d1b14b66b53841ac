// Package measure times whole processes, for the benchmarks. They are run from the module's root.
package measure

import (
	"bytes"
	"cmp"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A Command is a process to run.
type Command struct {
	Args  []string
	Env   []string // added to ours
	Stdin string
}

// A Run is what one process took and gave.
type Run struct {
	Time           time.Duration
	CPU            time.Duration // on all cores together; a busy machine changes it little
	Megabytes      float64       // its peak resident memory; 0 where the system does not say
	Stdout, Stderr []byte
}

// Run runs the command. A benchmark cannot go on after a failure, so that ends the program.
func (c Command) Run() Run {
	var stdout, stderr bytes.Buffer
	cmd := exec.Command(c.Args[0], c.Args[1:]...)
	cmd.Env, cmd.Stdin, cmd.Stdout, cmd.Stderr = append(os.Environ(), c.Env...), strings.NewReader(c.Stdin), &stdout, &stderr
	start := time.Now()
	if err := cmd.Run(); err != nil {
		log.Fatalf("%s: %v\n%s", strings.Join(c.Args, " "), err, &stderr)
	}
	ended := cmd.ProcessState
	return Run{time.Since(start), ended.UserTime() + ended.SystemTime(), PeakMegabytes(ended), stdout.Bytes(), stderr.Bytes()}
}

// Median runs the commands in turn, so that a busy spell falls on all alike, and returns each one's median run.
func Median(rounds int, commands ...Command) []Run { return ranked(rounds/2, rounds, commands) }

// Fastest is like Median, for ratios that must hold on a shared machine: its noise only ever adds time.
func Fastest(rounds int, commands ...Command) []Run { return ranked(0, rounds, commands) }

func ranked(place, rounds int, commands []Command) []Run {
	runs := make([][]Run, len(commands))
	for range rounds {
		for i, c := range commands {
			runs[i] = append(runs[i], c.Run())
		}
	}
	picked := make([]Run, len(commands))
	for i := range runs {
		slices.SortFunc(runs[i], func(a, b Run) int { return cmp.Compare(a.Time, b.Time) })
		picked[i] = runs[i][place]
	}
	return picked
}

// A Workshop is a scratch folder with a fresh build of Ludoprobe in it.
type Workshop struct{ folder string }

// NewWorkshop builds Ludoprobe as a user would. Defer Close.
func NewWorkshop() Workshop {
	folder, err := os.MkdirTemp("", "ludoprobe-bench-")
	Must(err)
	w := Workshop{folder}
	Command{Args: []string{"go", "build", "-o", w.Path("ludoprobe.exe"), "./cmd/ludoprobe"}, Env: []string{"CGO_ENABLED=0"}}.Run()
	return w
}

// Path names a file in the scratch folder.
func (w Workshop) Path(name string) string { return filepath.Join(w.folder, name) }

// Ludoprobe returns a command line that may use that many cores, for its collector too.
func (w Workshop) Ludoprobe(cores int, args ...string) Command {
	return Command{Args: append([]string{w.Path("ludoprobe.exe")}, args...), Env: []string{fmt.Sprint("GOMAXPROCS=", cores)}}
}

// Close removes the scratch folder.
func (w Workshop) Close() { Must(os.RemoveAll(w.folder)) }

// Must ends the program on an error.
func Must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
