// Package measure runs processes for the benchmarks, and measures their time and memory.
// The benchmarks must be run from the module's root folder.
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
	Env   []string // added to this process's environment
	Stdin string
}

// A Run holds the measurements and the output of one process.
type Run struct {
	Time           time.Duration
	CPU            time.Duration // summed over all cores; other load on the machine barely affects it
	Megabytes      float64       // peak resident memory; 0 on systems other than Linux
	Stdout, Stderr []byte
}

// Run runs the command. It exits the program if the command fails.
func (c Command) Run() Run {
	var stdout, stderr bytes.Buffer
	cmd := exec.Command(c.Args[0], c.Args[1:]...)
	cmd.Env = append(os.Environ(), c.Env...)
	cmd.Stdin = strings.NewReader(c.Stdin)
	cmd.Stdout = &stdout
	cmd.Stderr = &stderr
	start := time.Now()
	if err := cmd.Run(); err != nil {
		log.Fatalf("%s: %v\n%s", strings.Join(c.Args, " "), err, &stderr)
	}
	return Run{
		Time:      time.Since(start),
		CPU:       cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(),
		Megabytes: PeakMegabytes(cmd.ProcessState),
		Stdout:    stdout.Bytes(),
		Stderr:    stderr.Bytes(),
	}
}

// Median runs each command the given number of times, and returns each one's run with the median time.
// The commands are interleaved, so that a burst of other load affects them all equally.
func Median(rounds int, commands ...Command) []Run { return runsAtRank(rounds/2, rounds, commands) }

// Fastest is like Median, but returns the fastest runs. Use it on a shared machine, where noise only adds time.
func Fastest(rounds int, commands ...Command) []Run { return runsAtRank(0, rounds, commands) }

func runsAtRank(rank, rounds int, commands []Command) []Run {
	runs := make([][]Run, len(commands))
	for range rounds {
		for i, c := range commands {
			runs[i] = append(runs[i], c.Run())
		}
	}
	picked := make([]Run, len(commands))
	for i := range runs {
		slices.SortFunc(runs[i], func(a, b Run) int { return cmp.Compare(a.Time, b.Time) })
		picked[i] = runs[i][rank]
	}
	return picked
}

// A Workspace is a temporary folder with a fresh build of Ludoprobe in it.
type Workspace struct{ folder string }

// NewWorkspace builds Ludoprobe in a new temporary folder. Call Close to delete the folder.
func NewWorkspace() Workspace {
	folder, err := os.MkdirTemp("", "ludoprobe-bench-")
	Must(err)
	w := Workspace{folder: folder}
	build := Command{
		Args: []string{"go", "build", "-o", w.Path("ludoprobe.exe"), "./cmd/ludoprobe"},
		Env:  []string{"CGO_ENABLED=0"},
	}
	build.Run()
	return w
}

// Path returns the path of a file in the temporary folder.
func (w Workspace) Path(name string) string { return filepath.Join(w.folder, name) }

// Ludoprobe returns a command that runs Ludoprobe on the given number of cores. The limit includes garbage collection.
func (w Workspace) Ludoprobe(cores int, args ...string) Command {
	return Command{
		Args: append([]string{w.Path("ludoprobe.exe")}, args...),
		Env:  []string{fmt.Sprint("GOMAXPROCS=", cores)},
	}
}

// Close deletes the temporary folder.
func (w Workspace) Close() { Must(os.RemoveAll(w.folder)) }

// Must exits the program if err is not nil.
func Must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
