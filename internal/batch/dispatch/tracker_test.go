package dispatch

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ludoprobe/ludoprobe/internal/batch/codec"
	"github.com/ludoprobe/ludoprobe/internal/batch/queue"
)

// partialResult returns the results of a task's first few ranges. Each is the number of its range.
func partialResult(t *rapid.T, task queue.Task) queue.TaskResult {
	result := queue.TaskResult{First: task.First}
	for i := range rapid.IntRange(1, task.End-task.First).Draw(t, "done") {
		result.Results = append(result.Results, codec.Raw{byte(task.First + i)})
	}
	return result
}

func TestEachRangeIsYieldedOnceDespiteLostAndDuplicateResults(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ranges := rapid.IntRange(1, 60).Draw(t, "ranges")
		cores := rapid.IntRange(1, 3).Draw(t, "cores")
		randomSize := func(remaining int) int { return rapid.IntRange(1, remaining).Draw(t, "size") }
		tr := newTracker(ranges)
		next := 0
		var history []queue.Task // every task so far; any of them may produce a late or duplicate result
		for len(tr.spans) > 0 {
			for s := range tr.nextTasks(cores, randomSize) {
				history = append(history, queue.Task{First: s.first, End: s.end})
			}
			active := slices.DeleteFunc(slices.Clone(tr.spans), func(s *span) bool { return s.state != inFlight })
			if len(active) == 0 || len(active) != tr.tasksInFlight {
				t.Fatalf("%d tasks are in flight, but the count is %d", len(active), tr.tasksInFlight)
			}

			current := rapid.SampledFrom(active).Draw(t, "current")
			earlier := rapid.SampledFrom(history).Draw(t, "earlier")
			for _, task := range []queue.Task{earlier, {First: current.first, End: current.end}} {
				lost := rapid.SampledFrom(active).Draw(t, "lost")
				if lost.state == inFlight && rapid.Bool().Draw(t, "is lost") {
					tr.setState(lost, pending)
				}
				tr.record(partialResult(t, task))
			}

			for s := range tr.popFinished() {
				for _, result := range s.results {
					if int(result[0]) != next {
						t.Fatalf("got range %d, want %d", result[0], next)
					}
					next++
				}
			}
		}
		if next != ranges || tr.bufferedBytes != 0 || tr.tasksInFlight != 0 {
			t.Fatalf("ended at range %d, with %d bytes buffered and %d tasks in flight",
				next, tr.bufferedBytes, tr.tasksInFlight)
		}
	})
}
