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
	// flushInterval groups results into one write, since each write waits for the disk. If the process is killed,
	// the results since the last write are lost.
	flushInterval = 100 * time.Millisecond
	// retryInterval replaces flushInterval while the store is failing.
	retryInterval = 2 * time.Second
	// maxSpanBytes limits how much must be read at once when the results are replayed.
	maxSpanBytes = 4 << 20
)

// A spanBuffer collects consecutive results of one batch, until they become a [store.Span].
type spanBuffer struct {
	batchKey   string
	lo, hi     int // the trials that the results cover
	results    []codec.Raw
	size       int // of the results, in bytes
	sizeBefore int // of the batch's earlier spans
}

// A backgroundWriter stores results from its own goroutine, so that a slow or failed store does not delay the work.
type backgroundWriter struct {
	store        *store.Store
	warn         func(string)
	onWritten    func(ranges int) // called after each flush, with the total so far
	storeFailing atomic.Bool
	stop         context.CancelFunc
	stopped      chan struct{}

	mu          sync.Mutex
	buffers     map[*spanBuffer]bool // those that hold results
	unwritten   []store.Span
	rangesAdded int
	bytesLeft   int // of maxBytes; this also limits the memory used while the store is failing
}

func startWriter(ctx context.Context, s *store.Store, warn func(string), onWritten func(ranges int)) *backgroundWriter {
	// The last results must still be written after Ctrl-C, so only close stops the writer.
	ctx = context.WithoutCancel(ctx)
	running, stop := context.WithCancel(ctx)
	w := &backgroundWriter{
		store:     s,
		warn:      warn,
		onWritten: onWritten,
		stop:      stop,
		stopped:   make(chan struct{}),
		buffers:   map[*spanBuffer]bool{},
		bytesLeft: maxBytes,
	}
	go w.run(ctx, running.Done())
	return w
}

func (w *backgroundWriter) run(ctx context.Context, stop <-chan struct{}) {
	defer close(w.stopped)
	wait := flushInterval
	for {
		select {
		case <-time.After(wait):
		case <-stop:
			w.flush(ctx)
			return
		}
		if w.flush(ctx) {
			wait = flushInterval
		} else {
			wait = retryInterval
		}
	}
}

// close flushes once more, and waits for that to finish.
func (w *backgroundWriter) close() {
	w.stop()
	<-w.stopped
}

// add appends the result of a batch's next range, which ends just before trial hi.
func (w *backgroundWriter) add(buffer *spanBuffer, hi int, result codec.Raw) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.bytesLeft < 0 {
		return
	}
	if !w.buffers[buffer] {
		w.bytesLeft -= store.Span{}.Size() // the fixed cost of a new span
	}
	w.bytesLeft -= len(result)
	if w.bytesLeft < 0 {
		w.warn(fmt.Sprintf("%s: this command has stored the maximum of %d MiB; "+
			"the work continues, but no more results will be stored", w.store.Name(), maxBytes>>20))
		return
	}
	buffer.hi = hi
	buffer.results = append(buffer.results, result)
	buffer.size += len(result)
	w.buffers[buffer] = true
	w.rangesAdded++
	if buffer.size >= maxSpanBytes {
		w.finishSpan(buffer)
	}
}

// finishSpan moves a buffer's results into a span that is ready to write. The caller must hold the mutex.
func (w *backgroundWriter) finishSpan(buffer *spanBuffer) {
	data, _ := codec.Encode(buffer.results) // cannot fail, as each result is already encoded
	span := store.Span{Batch: buffer.batchKey, Lo: buffer.lo, Hi: buffer.hi, Data: data, SizeBefore: buffer.sizeBefore}
	w.unwritten = append(w.unwritten, span)
	*buffer = spanBuffer{batchKey: span.Batch, lo: span.Hi, sizeBefore: span.SizeBefore + span.Size()}
	delete(w.buffers, buffer)
}

// flush stores all the results that have been added. If it fails, they are kept for the next attempt.
func (w *backgroundWriter) flush(ctx context.Context) (ok bool) {
	w.mu.Lock()
	for buffer := range w.buffers {
		w.finishSpan(buffer)
	}
	spans := w.unwritten
	ranges := w.rangesAdded
	w.mu.Unlock()

	if len(spans) > 0 {
		if err := w.store.SaveSpans(ctx, spans); err != nil {
			w.reportFailure(err)
			return false
		}
		w.storeFailing.Store(false)
	}

	w.mu.Lock()
	w.unwritten = append([]store.Span(nil), w.unwritten[len(spans):]...) // a copy, to free the written spans
	w.mu.Unlock()
	w.onWritten(ranges)
	return true
}

// reportFailure warns once for each period in which the store is failing.
func (w *backgroundWriter) reportFailure(err error) {
	if !w.storeFailing.Swap(true) {
		w.warn(fmt.Sprintf("%v; the work continues, and its results will be stored if the database comes back", err))
	}
}
