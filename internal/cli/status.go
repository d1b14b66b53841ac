package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"
)

// status is standard error while an operation runs: warnings and, on a terminal, a progress bar.
type status struct {
	mutex    sync.Mutex
	stderr   io.Writer
	showBars bool
	kept     string

	task string
	bars *mpb.Progress
	bar  *mpb.Bar
}

func newStatus(stderr io.Writer) *status {
	file, isFile := stderr.(*os.File)
	return &status{stderr: stderr, showBars: isFile && term.IsTerminal(int(file.Fd()))}
}

func (s *status) progress(task string, done, total int) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if !s.showBars {
		return
	}
	if task != s.task {
		s.clearBar()
		s.task, s.bars = task, mpb.New(mpb.WithOutput(s.stderr), mpb.WithWidth(40))
		s.bar = s.bars.AddBar(0,
			mpb.PrependDecorators(decor.Name(task)),
			mpb.AppendDecorators(decor.CountersNoUnit("%d of %d, "), decor.AverageETA(decor.ET_STYLE_GO), decor.Name(" left")))
	}
	s.bar.SetTotal(int64(total), false) // it may grow as the work goes on
	s.bar.SetCurrent(int64(done))
}

func (s *status) warn(message string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.clearBar()
	_, _ = fmt.Fprintln(s.stderr, "warning:", message) // there is nowhere else to report a failure
}

func (s *status) keep(what string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.kept = what
}

// stopped returns the error that follows Ctrl-C.
func (s *status) stopped() error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return fmt.Errorf("stopped; %s", cmp.Or(s.kept, "nothing was written"))
}

// close leaves the terminal clean for the result.
func (s *status) close() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.clearBar()
	s.showBars = false
}

func (s *status) clearBar() {
	if s.bars != nil {
		s.bar.Abort(true)
		s.bars.Wait()
		s.task, s.bars = "", nil
	}
}
