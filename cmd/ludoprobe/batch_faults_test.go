//go:build unix

package main

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/ludoprobe/ludoprobe/internal/batch/worker"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/ops"
	"github.com/ludoprobe/ludoprobe/internal/proctest"
	"github.com/ludoprobe/ludoprobe/internal/version"
	"github.com/ludoprobe/ludoprobe/lab"
)

var shortRun = workload{args: []string{"run", "../../examples/craps.star", "--runs", "200"}}

func TestABatchSaysWhatIsWrong(t *testing.T) {
	t.Parallel()
	tests := map[string]func(*testing.T){}
	for name, test := range map[string]func(*testing.T, *farm){
		"no workers": noWorkers, "another version": anotherVersion, "a task always fails": alwaysFails,
		"a script's faults and prints": scriptFaults, "Ctrl-C": interrupted,
	} {
		tests[name] = func(t *testing.T) { test(t, newFarm(t, proctest.ProcessGroup{T: t}.StartBroker().URL)) }
	}
	proctest.RunConcurrently(t, tests)
}

// wantFailure waits for a process to end with a status, having said something that matches a pattern.
func wantFailure(p *proctest.Process, status int, pattern string) {
	p.T.Helper()
	if p.WaitForOutput(pattern); p.Wait() != status || strings.Contains(p.Stderr(), "secret") {
		p.T.Fatalf("exit status %d, want %d and no password: %v", p.Wait(), status, p)
	}
}

func noWorkers(t *testing.T, f *farm) {
	command := f.start(shortRun)
	command.WaitForOutput(`warning: .* no worker of version \S+ is there; waiting for one`)
	if job := f.awaitStatus(0, 1).Jobs[0]; job.Name != "run" || job.Kind != "lab.trials" || job.Trials != 200 {
		t.Errorf("status shows %+v", job)
	}
	worker := f.hire()
	workload{want: f.Run(shortRun.args...)}.check(command)
	f.WaitUntil("status lists the worker", func() bool {
		return strings.HasPrefix(f.Run("status", "--nats", f.url), "1 worker with 1 core at nats://")
	})
	if status := worker.Interrupt(); status != 0 {
		t.Errorf("exit status %d: %v", status, worker)
	}
}

// hireOdd runs a worker that no build of the program would be.
func (f *farm) hireOdd(t *testing.T, version string, kinds func(context.Context, op.Env) []lab.AnyKind) {
	options := worker.Options{Name: "odd", Version: version, Cores: 1, Kinds: kinds, Log: slog.New(slog.DiscardHandler)}
	ready := make(chan error, 2)
	go func() { ready <- worker.Serve(t.Context(), f.link, options, func() { ready <- nil }) }()
	if err := <-ready; err != nil {
		t.Fatal(err)
	}
}

func anotherVersion(t *testing.T, f *farm) {
	f.hireOdd(t, "9.9.9", ops.Kinds)
	wantFailure(f.start(shortRun), 1, "worker odd refuses this job, as it has version 9.9.9 and this is version "+version.Number)
	f.hire()
	f.start(shortRun).Result()
}

func alwaysFails(t *testing.T, f *farm) {
	f.hireOdd(t, version.Number, op.StaticKinds(lab.Kinds(func([]byte) (lab.Model, error) { return nil, errors.New("the fan has stopped") })))
	wantFailure(f.start(shortRun), 1, "lab.trials failed 3 times from trial 0, lastly on worker odd: the fan has stopped")
}

// awkwardScript fails in one trial of 50 if it has no dice, and with many is too large to solve.
const awkwardScript = `params = {"dice": integer(0, 0, 100)}
def start(p): return 0
def step(p, state):
    if p.dice == 0: return finish(best = 1 // (roll(die(50)) - 1))
    return finish(best = roll(pool(p.dice, die(20)))[0])
print("loaded")
`

func scriptFaults(t *testing.T, f *farm) {
	script := filepath.Join(t.TempDir(), "awkward.star")
	if err := os.WriteFile(script, []byte(awkwardScript), 0o600); err != nil {
		t.Fatal(err)
	}
	f.hire()
	run := workload{args: []string{"run", script}}
	fault := f.Start(run.args...).WaitForOutput(`(?s)[^\n]*division by zero.*add --trial \d+\n`)[0]
	wantFailure(f.start(run), 2, regexp.QuoteMeta(fault))

	sweep := workload{args: []string{"sweep", script, "--vary", "dice=1,40", "--runs", "100"}}
	sweep.want = f.Run(sweep.args...)
	command := f.start(sweep)
	sweep.check(command)
	command.WaitForOutput("the first 1 solved exactly")
	command.WaitForOutput("(?s)prints: loaded.*prints: loaded") // at home, and on the worker
}

func interrupted(t *testing.T, f *farm) {
	db := filepath.Join(t.TempDir(), "ranges.db")
	f.hire()
	command := f.start(workload{args: []string{"catan", "survey", "--boards", "10000000000"}}, "--db", db)
	f.WaitUntil("ranges are stored", func() bool { return hasRanges(t, db) })
	command.Interrupt()
	wantFailure(command, 1, `stopped; .*ranges.db has [\d,]+ finished ranges?, and the same command goes on from there`)
	f.start(shortRun).Result() // so the worker is free
}

func TestABatchLeavesTheWorldsDatabaseAlone(t *testing.T) {
	t.Parallel()
	db := filepath.Join(t.TempDir(), "world.db")
	for _, variable := range []string{"LUDOPROBE_DB", "LUDOPROBE_BATCH_DB"} {
		proctest.ProcessGroup{T: t, Env: []string{variable + "=" + db}}.Run(shortRun.args...)
		if _, err := os.Stat(db); (err == nil) != (variable == "LUDOPROBE_BATCH_DB") {
			t.Errorf("with %s, looking for the file gave error %v", variable, err)
		}
	}
}
