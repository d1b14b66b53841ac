package dispatch

import (
	"cmp"
	"iter"
	"slices"

	"github.com/ludoprobe/ludoprobe/internal/batch/codec"
	"github.com/ludoprobe/ludoprobe/internal/batch/queue"
)

const (
	// tasksPerCore keeps one task running and one queued for each core.
	tasksPerCore = 2
	// While an early task is late, the results of later ones must be buffered. These two limit how far ahead the
	// workers may run.
	maxSpansPerCore  = 64
	maxBufferedBytes = 256 << 20
	// maxAttempts is how many times a range may fail before the batch fails.
	maxAttempts = 3
)

// A tracker records the state of every range of a batch that has not been yielded. It is also the reorder buffer:
// results arrive in any order, and leave in range order.
type tracker struct {
	spans         []*span // in order, with no gaps
	tasksInFlight int
	bufferedBytes int // of the results in spans
}

// A span is the ranges from first up to, but not including, end, which are all in the same state.
// A span that is in flight is one task.
type span struct {
	first, end int
	state      spanState
	results    []codec.Raw
	failure    *queue.Failure // set if the span has failed for good

	failures      int // how often a worker reported an error
	losses        int // how often the task left the queue without a result
	missingChecks int // consecutive queue checks that did not find the task
}

type spanState int

const (
	pending  spanState = iota // not on the queue
	inFlight                  // queued or running
	finished                  // has results or a failure
)

func newTracker(ranges int) tracker {
	return tracker{spans: []*span{{end: ranges}}}
}

// nextTasks cuts tasks from the pending spans and marks them as in flight, until it reaches a limit.
// taskSize chooses how many of a span's remaining ranges a task gets.
func (t *tracker) nextTasks(cores int, taskSize func(remaining int) int) iter.Seq[*span] {
	return func(yield func(*span) bool) {
		for i := 0; i < len(t.spans); i++ {
			atLimit := t.tasksInFlight >= tasksPerCore*cores ||
				i >= maxSpansPerCore*cores ||
				t.bufferedBytes >= maxBufferedBytes
			// The first span ignores the limits, because the buffer cannot drain until it has finished.
			if atLimit && i > 0 {
				return
			}
			s := t.spans[i]
			if s.failure != nil {
				return // the batch will end here
			}
			if s.state != pending {
				continue
			}
			t.split(i, taskSize(s.end-s.first))
			t.setState(s, inFlight)
			if !yield(s) {
				return
			}
		}
	}
}

// split shortens span i to the given number of ranges. The rest become a new pending span.
func (t *tracker) split(i, ranges int) {
	s := t.spans[i]
	if ranges < s.end-s.first {
		t.spans = slices.Insert(t.spans, i+1, &span{first: s.first + ranges, end: s.end})
		s.end = s.first + ranges
	}
}

func (t *tracker) setState(s *span, state spanState) {
	if s.state == inFlight {
		t.tasksInFlight--
	}
	if state == inFlight {
		t.tasksInFlight++
	}
	s.state = state
	s.missingChecks = 0
}

// record stores a task's results, and returns how many ranges were new. A task may be delivered twice, so a result
// may be a duplicate, or may cover more ranges than its span now has.
func (t *tracker) record(result queue.TaskResult) (newRanges int) {
	i, found := slices.BinarySearchFunc(t.spans, result.First, func(s *span, first int) int {
		return cmp.Compare(s.first, first)
	})
	if !found || t.spans[i].state == finished {
		return 0
	}
	s := t.spans[i]
	size := s.end - s.first
	newRanges = min(len(result.Results), size)
	if newRanges > 0 {
		t.split(i, newRanges)
		t.setState(s, finished)
		s.results = result.Results[:newRanges]
		t.bufferedBytes += s.resultBytes()
		i++
	}
	if result.Failure != nil && newRanges < size {
		t.recordFailure(i, result.Failure)
	}
	return newRanges
}

// recordFailure notes that the first range of span i failed. That range is retried alone, if a retry could help.
func (t *tracker) recordFailure(i int, failure *queue.Failure) {
	s := t.spans[i]
	t.split(i, 1)
	s.failures++
	if failure.Deterministic() || failure.NoRetry || s.failures == maxAttempts {
		t.setState(s, finished)
		s.failure = failure
	} else {
		t.setState(s, pending)
	}
}

// popFinished removes and yields the finished spans at the front.
func (t *tracker) popFinished() iter.Seq[*span] {
	return func(yield func(*span) bool) {
		for len(t.spans) > 0 && t.spans[0].state == finished {
			s := t.spans[0]
			t.spans[0] = nil // so that its results can be garbage collected
			t.spans = t.spans[1:]
			t.bufferedBytes -= s.resultBytes()
			if !yield(s) {
				return
			}
		}
	}
}

func (s *span) resultBytes() int {
	sum := 0
	for _, result := range s.results {
		sum += len(result)
	}
	return sum
}
