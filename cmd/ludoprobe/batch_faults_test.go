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

func TestBatchErrors(t *testing.T) {
	t.Parallel()
	tests := map[string]func(*testing.T){}
	for name, test := range map[string]func(*testing.T, *batchCluster){
		"no workers":                   noWorkers,
		"another version":              anotherVersion,
		"a task always fails":          alwaysFails,
		"a script's faults and prints": scriptFaults,
		"Ctrl-C":                       interrupted,
	} {
		tests[name] = func(t *testing.T) { test(t, newBatchCluster(t, proctest.ProcessGroup{T: t}.StartBroker().URL)) }
	}
	proctest.RunConcurrently(t, tests)
}

// wantFailure checks that a process prints a match for the pattern, shows no password and exits with the status.
func wantFailure(p *proctest.Process, status int, pattern string) {
	p.T.Helper()
	p.WaitForOutput(pattern)
	if p.Wait() != status || strings.Contains(p.Stderr(), "secret") {
		p.T.Fatalf("exit status %d, want %d and no password: %v", p.Wait(), status, p)
	}
}

func noWorkers(t *testing.T, c *batchCluster) {
	command := c.start(shortRun)
	command.WaitForOutput(`warning: .* waiting for a worker of version`)
	if job := c.waitForStatus(0, 1).Jobs[0]; job.Name != "run" || job.Kind != "lab.trials" || job.Trials != 200 {
		t.Errorf("status shows %+v", job)
	}
	worker := c.startWorker()
	workload{want: c.Run(shortRun.args...)}.check(command)
	c.WaitUntil("status lists the worker", func() bool {
		return strings.HasPrefix(c.Run("status", "--nats", c.url), "1 worker with 1 core at nats://")
	})
	if status := worker.Interrupt(); status != 0 {
		t.Errorf("exit status %d: %v", status, worker)
	}
}

// startCustomWorker runs a worker in this process, with the given version and kinds of work.
func (c *batchCluster) startCustomWorker(t *testing.T, version string, kinds func(context.Context, op.Env) []lab.AnyKind) {
	options := worker.Options{Name: "custom", Version: version, Cores: 1, Kinds: kinds, Log: slog.New(slog.DiscardHandler)}
	ready := make(chan error, 2)
	go func() { ready <- worker.Serve(t.Context(), c.conn, options, func() { ready <- nil }) }()
	if err := <-ready; err != nil {
		t.Fatal(err)
	}
}

func anotherVersion(t *testing.T, c *batchCluster) {
	c.startCustomWorker(t, "9.9.9", ops.Kinds)
	wantFailure(c.start(shortRun), 1,
		"worker custom has version 9.9.9 and cannot run this job, which has version "+version.Number)
	c.startWorker()
	c.start(shortRun).Result()
}

func alwaysFails(t *testing.T, c *batchCluster) {
	load := func([]byte) (lab.Model, error) { return nil, errors.New("the fan has stopped") }
	c.startCustomWorker(t, version.Number, op.StaticKinds(lab.Kinds(load)))
	wantFailure(c.start(shortRun), 1,
		"lab.trials: the task that starts at trial 0 failed 3 times, most recently on worker custom: the fan has stopped")
}

// faultyScript fails in one trial of 50 if it has no dice, and with many is too large to solve.
const faultyScript = `params = {"dice": integer(0, 0, 100)}
def start(p): return 0
def step(p, state):
    if p.dice == 0: return finish(best = 1 // (roll(die(50)) - 1))
    return finish(best = roll(pool(p.dice, die(20)))[0])
print("loaded")
`

func scriptFaults(t *testing.T, c *batchCluster) {
	script := filepath.Join(t.TempDir(), "faulty.star")
	if err := os.WriteFile(script, []byte(faultyScript), 0o600); err != nil {
		t.Fatal(err)
	}
	c.startWorker()
	run := workload{args: []string{"run", script}}
	fault := c.Start(run.args...).WaitForOutput(`(?s)[^\n]*division by zero.*add --trial \d+\n`)[0]
	wantFailure(c.start(run), 2, regexp.QuoteMeta(fault))

	sweep := workload{args: []string{"sweep", script, "--vary", "dice=1,40", "--runs", "100"}}
	sweep.want = c.Run(sweep.args...)
	command := c.start(sweep)
	sweep.check(command)
	command.WaitForOutput("the first 1 solved exactly")
	command.WaitForOutput("(?s)prints: loaded.*prints: loaded") // once in the command, and once on the worker
}

func interrupted(t *testing.T, c *batchCluster) {
	db := filepath.Join(t.TempDir(), "ranges.db")
	c.startWorker()
	command := c.start(workload{args: []string{"catan", "survey", "--boards", "10000000000"}}, "--db", db)
	c.WaitUntil("ranges are stored", func() bool { return hasRanges(t, db) })
	command.Interrupt()
	wantFailure(command, 1, `stopped; .*ranges.db has [\d,]+ finished ranges?`)
	c.start(shortRun).Result() // the worker is free for another job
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
