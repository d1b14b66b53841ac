package dispatch

import (
	"cmp"
	"iter"
	"slices"

	"github.com/ludoprobe/ludoprobe/internal/batch/codec"
	"github.com/ludoprobe/ludoprobe/internal/batch/queue"
)

const (
	// While one task is late, others run on by so many for each core, or until so many bytes of results are held.
	lead, mostHeld = 64, 256 << 20
	mostTries      = 3
)

// A ledger accounts for every range of a batch that has not been yielded.
type ledger struct {
	spans []*span // in order, with no gaps
	out   int     // spans that are issued
	held  int     // bytes of results
}

// A span is the ranges from first up to, but not including, end.
type span struct {
	first, end int
	state      state
	results    []codec.Raw
	failure    *queue.Failure

	failures, losses int
	absences         int // audits in a row that did not find it on the queue
}

type state int

const (
	waiting state = iota
	issued
	answered
)

func newLedger(ranges int) ledger { return ledger{spans: []*span{{end: ranges}}} }

// deal cuts the next tasks from the spans that wait. Size says how many ranges one should have.
func (l *ledger) deal(cores int, size func(left int) int) iter.Seq[*span] {
	return func(yield func(*span) bool) {
		// The first span is always dealt, since nothing else can free what is held.
		for i := 0; i < len(l.spans) && (i == 0 || l.out < 2*cores && i < lead*cores && l.held < mostHeld); i++ {
			s := l.spans[i]
			if s.failure != nil {
				return // the batch ends there
			}
			if s.state == waiting {
				l.split(i, size(s.end-s.first))
				if l.set(s, issued); !yield(s) {
					return
				}
			}
		}
	}
}

// split leaves a span with so many ranges, and the rest waiting.
func (l *ledger) split(i, ranges int) {
	if s := l.spans[i]; ranges < s.end-s.first {
		l.spans = slices.Insert(l.spans, i+1, &span{first: s.first + ranges, end: s.end})
		s.end = s.first + ranges
	}
}

func (l *ledger) set(s *span, to state) {
	if s.state == issued {
		l.out--
	}
	if s.state, s.absences = to, 0; to == issued {
		l.out++
	}
}

// record takes what is news in an answer, and returns how many ranges that was. A task may be answered twice.
func (l *ledger) record(answer queue.Answer) (ranges int) {
	i, found := slices.BinarySearchFunc(l.spans, answer.First, func(s *span, first int) int { return cmp.Compare(s.first, first) })
	if !found || l.spans[i].state == answered {
		return 0
	}
	s := l.spans[i]
	size := s.end - s.first
	if ranges = min(len(answer.Results), size); ranges > 0 {
		l.split(i, ranges)
		l.set(s, answered)
		s.results = answer.Results[:ranges]
		l.held += s.bytes()
		i++
	}
	if answer.Failure != nil && ranges < size {
		l.fail(i, answer.Failure)
	}
	return ranges
}

// fail blames the first range of a span, which is tried again if that could help.
func (l *ledger) fail(i int, failure *queue.Failure) {
	s := l.spans[i]
	l.split(i, 1)
	l.set(s, waiting)
	if s.failures++; failure.Certain() || failure.Hopeless || s.failures == mostTries {
		l.set(s, answered)
		s.failure = failure
	}
}

// finished takes out the answered spans that are next in order.
func (l *ledger) finished() iter.Seq[*span] {
	return func(yield func(*span) bool) {
		for len(l.spans) > 0 && l.spans[0].state == answered {
			s := l.spans[0]
			l.spans[0], l.spans, l.held = nil, l.spans[1:], l.held-s.bytes()
			if !yield(s) {
				return
			}
		}
	}
}

func (s *span) bytes() (sum int) {
	for _, result := range s.results {
		sum += len(result)
	}
	return sum
}
