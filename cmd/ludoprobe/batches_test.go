//go:build unix

package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/ludoprobe/ludoprobe/internal/batch/queue"
	"github.com/ludoprobe/ludoprobe/internal/natsx"
	"github.com/ludoprobe/ludoprobe/internal/proctest"
	"github.com/ludoprobe/ludoprobe/internal/store"
	"github.com/ludoprobe/ludoprobe/internal/store/storetest"
)

// Each takes a few tasks' time on one core, so that it can be caught half done.
var batchCommands = map[string][]string{
	"contest": {"goblins", "tournament", "../../games/goblins/testdata/field25.csv", "--games", "20", "--json"},
	"advise":  {"goblins", "advise", "../../internal/ops/goblins/example.csv", "--budget", "100", "--json"},
	"sweep":   {"sweep", "../../examples/risk.star", "--vary", "attackers=1..8", "--sample", "--runs", "2000", "--json"},
}

func TestBatchesGiveTheSameOutputOnACluster(t *testing.T) {
	t.Parallel()
	tests := map[string]func(*testing.T){}
	for command, args := range batchCommands {
		want := proctest.ProcessGroup{T: t}.Run(args...)
		for name, test := range map[string]func(*testing.T, workload){
			"one worker": withWorkers(1), "three workers": withWorkers(3),
			"a worker is killed": workerKilled, "the broker restarts": brokerRestarted, "killed and resumed": killedAndResumed,
		} {
			tests[command+"/"+name] = func(t *testing.T) { test(t, workload{args, want}) }
		}
		if command == "contest" {
			tests[command+"/one of three brokers is lost"] = func(t *testing.T) { leaderKilled(t, workload{args, want}) }
		}
	}
	proctest.RunConcurrently(t, tests)
}

// A workload is a command line, and what it prints on one machine.
type workload struct {
	args []string
	want string
}

// A farm is a broker's workers and commands, and an ear on their answers.
type farm struct {
	proctest.ProcessGroup
	url     string
	link    *natsx.Conn
	answers *nats.Subscription
}

func newFarm(t *testing.T, url string) *farm {
	f := &farm{ProcessGroup: proctest.ProcessGroup{T: t}, url: url}
	var err error
	if f.link, err = (natsx.Input{NATS: url}).Connect(t.Context(), "test", func(string) {}); err == nil {
		t.Cleanup(f.link.Close)
		f.answers, err = f.link.SubscribeSync(queue.Results.Subject("*"))
	}
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func (f *farm) hire() *proctest.Process {
	worker := f.Start("worker", "--nats", f.url, "--workers", "1")
	worker.WaitForOutput("is ready")
	return worker
}

func (f *farm) start(w workload, flags ...string) *proctest.Process {
	return f.Start(slices.Concat(w.args, []string{"--nats", f.url}, flags)...)
}

// freezeAfterAnswer stops the only worker as soon as it has answered a task.
func (f *farm) freezeAfterAnswer(worker, command *proctest.Process) {
	f.T.Helper()
	_, err := f.answers.NextMsg(2 * time.Minute)
	if worker.Suspend(); err != nil || !command.Running() {
		f.T.Fatalf("the command was not caught half done (%v): %v", err, command)
	}
}

func (w workload) check(command *proctest.Process) {
	command.T.Helper()
	if command.Result() != w.want {
		command.T.Fatalf("%v\non one machine it prints\n%s", command, w.want)
	}
}

type clusterStatus struct {
	Workers []queue.WorkerStatus
	Jobs    []queue.JobStatus
}

// awaitStatus asks until so many have answered.
func (f *farm) awaitStatus(workers, jobs int) (status clusterStatus) {
	f.WaitUntil("all answer the roll", func() bool {
		err := json.Unmarshal([]byte(f.Run("status", "--nats", f.url, "--json")), &status)
		return err == nil && len(status.Workers) == workers && len(status.Jobs) == jobs
	})
	return status
}

func withWorkers(workers int) func(*testing.T, workload) {
	return func(t *testing.T, w workload) {
		f := newFarm(t, proctest.ProcessGroup{T: t}.StartBroker().URL)
		for range workers {
			f.hire()
		}
		w.check(f.start(w))
		for _, worker := range f.awaitStatus(workers, 0).Workers {
			if worker.Ranges == 0 {
				t.Errorf("%s did nothing", worker.Name)
			}
		}
	}
}

func workerKilled(t *testing.T, w workload) {
	f := newFarm(t, proctest.ProcessGroup{T: t}.StartBroker().URL)
	worker, command := f.hire(), f.start(w)
	f.freezeAfterAnswer(worker, command)
	worker.Restart()
	w.check(command)
}

func brokerRestarted(t *testing.T, w workload) {
	broker := proctest.ProcessGroup{T: t}.StartBroker()
	f := newFarm(t, broker.URL)
	worker, command := f.hire(), f.start(w)
	f.freezeAfterAnswer(worker, command)
	broker.Restart()
	worker.Resume()
	w.check(command)
	command.WaitForOutput("(?s)lost the broker.*the broker is back")
}

func leaderKilled(t *testing.T, w workload) {
	brokers, url := proctest.ProcessGroup{T: t}.StartNATSCluster()
	f := newFarm(t, url)
	worker, command := f.hire(), f.start(w)
	f.freezeAfterAnswer(worker, command)
	stream, err := f.link.JS.Stream(t.Context(), "LUDOPROBE_TASKS")
	if err != nil || stream.CachedInfo().Config.Replicas != 3 {
		t.Fatalf("the stream is %v, with error %v", stream, err)
	}
	_, leader, _ := strings.Cut(stream.CachedInfo().Cluster.Leader, "/")
	brokers[slices.IndexFunc(brokers, func(b *proctest.Broker) bool { return strings.Contains(b.String(), "--cluster "+leader+" ") })].Kill()
	worker.Resume()
	w.check(command)
}

func killedAndResumed(t *testing.T, w workload) {
	storetest.OnBoth(t, func(t *testing.T, db string) {
		f := newFarm(t, proctest.ProcessGroup{T: t}.StartBroker().URL)
		worker, command := f.hire(), f.start(w, "--db", db)
		f.freezeAfterAnswer(worker, command)
		f.WaitUntil("ranges are stored", func() bool { return hasRanges(t, db) })
		command.Kill()
		worker.Restart()
		worker.WaitForOutput("is ready")

		took := func(command *proctest.Process) int {
			w.check(command)
			ranges, _ := strconv.Atoi(command.WaitForOutput(`took (\d+) finished range`)[1])
			return ranges
		}
		stored, ran := took(f.start(w, "--db", db)), f.awaitStatus(1, 0).Workers[0].Ranges
		if all := took(f.Start(append(slices.Clip(w.args), "--db", db)...)); ran == 0 || stored+ran != all {
			t.Errorf("of %d ranges, %d were stored and %d were run", all, stored, ran)
		}
	})
}

// hasRanges looks at a copy of a file, which its command keeps locked. SQLite undoes a copied write that was not finished.
func hasRanges(t *testing.T, address string) bool {
	if !store.SupportsNodes(address) {
		copied := filepath.Join(t.TempDir(), "copy.db")
		for _, suffix := range []string{"", "-journal"} {
			data, _ := os.ReadFile(address + suffix)
			_ = os.WriteFile(copied+suffix, data, 0o600)
		}
		address = copied
	}
	return storetest.Count(address, "batch_ranges") > 0
}
