package dispatch

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ludoprobe/ludoprobe/internal/batch/codec"
	"github.com/ludoprobe/ludoprobe/internal/batch/queue"
)

func TestEachRangeIsYieldedOnceHoweverAnswersCome(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ranges, cores := rapid.IntRange(1, 60).Draw(t, "ranges"), rapid.IntRange(1, 3).Draw(t, "cores")
		l, next := newLedger(ranges), 0
		var tasks []queue.Task // a task stays here when it is answered, so it may be answered again, and late
		for len(l.spans) > 0 {
			for s := range l.deal(cores, func(left int) int { return rapid.IntRange(1, left).Draw(t, "size") }) {
				tasks = append(tasks, queue.Task{First: s.first, End: s.end})
			}
			out := slices.DeleteFunc(slices.Clone(l.spans), func(s *span) bool { return s.state != issued })
			if len(out) == 0 || len(out) != l.out {
				t.Fatalf("%d tasks are out, and it counts %d", len(out), l.out)
			}
			s := rapid.SampledFrom(out).Draw(t, "span")
			for _, task := range []queue.Task{rapid.SampledFrom(tasks).Draw(t, "task"), {First: s.first, End: s.end}} {
				if lost := rapid.SampledFrom(out).Draw(t, "lost"); lost.state == issued && rapid.Bool().Draw(t, "is") {
					l.set(lost, waiting)
				}
				answer := queue.Answer{First: task.First}
				for i := range rapid.IntRange(1, task.End-task.First).Draw(t, "done") {
					answer.Results = append(answer.Results, codec.Raw{byte(task.First + i)})
				}
				l.record(answer)
			}
			for s := range l.finished() {
				for _, result := range s.results {
					if next++; int(result[0]) != next-1 {
						t.Fatalf("got range %d, want %d", result[0], next-1)
					}
				}
			}
		}
		if next != ranges || l.held != 0 || l.out != 0 {
			t.Fatalf("came to range %d, holding %d bytes, with %d out", next, l.held, l.out)
		}
	})
}
