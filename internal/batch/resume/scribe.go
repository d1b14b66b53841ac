package resume

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ludoprobe/ludoprobe/internal/batch/codec"
	"github.com/ludoprobe/ludoprobe/internal/store"
)

const (
	// Ranges are written together, since each write waits for the disk. A kill loses those since the last.
	writeEvery = 100 * time.Millisecond
	// A store that has failed is tried less often.
	retryEvery = 2 * time.Second
	// largestSpan bounds what is read at once.
	largestSpan = 4 << 20
)

// A page is where a batch's results gather until they are made a span.
type page struct {
	batch   string
	lo, hi  int
	before  int // bytes of the batch's earlier spans
	results []codec.Raw
	size    int
}

// A scribe writes in the background, so that neither a slow store nor a lost one holds up the work.
type scribe struct {
	store   *store.Store
	warn    func(string)
	failing atomic.Bool
	stop    context.CancelFunc
	stopped chan struct{}

	mutex  sync.Mutex
	pages  map[*page]bool // that have results
	spans  []store.Span   // to be written
	ranges int            // that have been added
	room   int            // bytes; it also bounds what waits for a lost store
}

func startScribe(ctx context.Context, to *store.Store, room int, warn func(string), written func(ranges int)) *scribe {
	s := &scribe{store: to, warn: warn, room: room, pages: map[*page]bool{}, stopped: make(chan struct{})}
	// Ctrl-C is when the last ranges matter most, so only close stops it.
	ctx = context.WithoutCancel(ctx)
	life, stop := context.WithCancel(ctx)
	s.stop = stop
	go func() {
		defer close(s.stopped)
		for wait, last := writeEvery, false; !last; {
			select {
			case <-time.After(wait):
			case <-life.Done():
				last = true
			}
			if wait = retryEvery; s.write(ctx, written) {
				wait = writeEvery
			}
		}
	}()
	return s
}

func (s *scribe) close() {
	s.stop()
	<-s.stopped
}

// add takes the result of the range that follows the page's last, and ends before hi.
func (s *scribe) add(p *page, hi int, result codec.Raw) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.room < 0 {
		return
	}
	if !s.pages[p] {
		s.room -= store.Span{}.Size()
	}
	if s.room -= len(result); s.room < 0 {
		s.warn(fmt.Sprintf("%s: this command has stored %d MiB of ranges, which is the limit; it goes on, and stores no more", s.store.Name(), Limit>>20))
		return
	}
	p.hi, p.results, p.size = hi, append(p.results, result), p.size+len(result)
	s.pages[p] = true
	if s.ranges++; p.size >= largestSpan {
		s.turn(p)
	}
}

// turn makes a span of a page's results.
func (s *scribe) turn(p *page) {
	data, _ := codec.Encode(p.results) // which are encoded already
	span := store.Span{Batch: p.batch, Lo: p.lo, Hi: p.hi, Data: data, Before: p.before}
	s.spans = append(s.spans, span)
	*p = page{batch: p.batch, lo: p.hi, before: p.before + span.Size()}
	delete(s.pages, p)
}

// write stores all that has been added, or keeps it for the next time.
func (s *scribe) write(ctx context.Context, written func(ranges int)) (ok bool) {
	s.mutex.Lock()
	for p := range s.pages {
		s.turn(p)
	}
	spans, ranges := s.spans, s.ranges
	s.mutex.Unlock()
	if len(spans) > 0 {
		if err := s.store.SaveSpans(ctx, spans); err != nil {
			s.trouble(err)
			return false
		}
		s.failing.Store(false)
	}
	s.mutex.Lock()
	s.spans = append([]store.Span(nil), s.spans[len(spans):]...)
	s.mutex.Unlock()
	written(ranges)
	return true
}

func (s *scribe) trouble(err error) {
	if !s.failing.Swap(true) {
		s.warn(fmt.Sprintf("%v; the work goes on, and its ranges are stored if the database comes back", err))
	}
}
