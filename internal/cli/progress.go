package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"
)

// A reporter writes to standard error while an operation runs: warnings and, on a terminal, a progress bar.
type reporter struct {
	mutex    sync.Mutex
	stderr   io.Writer
	showBars bool
	saved    string

	task string
	bars *mpb.Progress
	bar  *mpb.Bar
}

func newReporter(stderr io.Writer) *reporter {
	file, isFile := stderr.(*os.File)
	return &reporter{stderr: stderr, showBars: isFile && term.IsTerminal(int(file.Fd()))}
}

func (r *reporter) progress(task string, done, total int) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if !r.showBars {
		return
	}
	if task != r.task {
		r.clearBar()
		r.task = task
		r.bars = mpb.New(mpb.WithOutput(r.stderr), mpb.WithWidth(40))
		r.bar = newBar(r.bars, task, total)
	}
	if total > 0 {
		r.bar.SetTotal(int64(total), false) // it may grow as the work goes on
	}
	r.bar.SetCurrent(int64(done))
}

// newBar adds a progress bar, or a spinner and a count if the total is not known.
func newBar(bars *mpb.Progress, task string, total int) *mpb.Bar {
	name := mpb.PrependDecorators(decor.Name(task + " "))
	if total > 0 {
		return bars.AddBar(0, name, mpb.AppendDecorators(
			decor.CountersNoUnit("%d of %d, "), decor.AverageETA(decor.ET_STYLE_GO), decor.Name(" left")))
	}
	count := decor.Any(func(s decor.Statistics) string {
		if s.Current == 0 {
			return ""
		}
		return fmt.Sprint(s.Current, " so far")
	})
	return bars.AddSpinner(0, name, mpb.BarWidth(1), mpb.AppendDecorators(count))
}

func (r *reporter) warn(message string) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.clearBar()
	_, _ = fmt.Fprintln(r.stderr, "warning:", message) // there is nowhere else to report a failure
}

// prompter returns a function for op.Env.Prompt.
func (r *reporter) prompter(in io.Reader, out io.Writer) func(context.Context, string) (string, error) {
	lines := bufio.NewScanner(in)
	file, isFile := in.(*os.File)
	isTyped := isFile && term.IsTerminal(int(file.Fd()))
	return func(ctx context.Context, text string) (string, error) {
		r.mutex.Lock()
		r.clearBar()
		r.mutex.Unlock()
		if isTyped {
			text += "> "
		}
		if _, err := io.WriteString(out, text); err != nil {
			return "", err
		}
		var hasLine bool
		err := runWithGracePeriod(ctx, 0, func() error {
			hasLine = lines.Scan()
			return lines.Err()
		})
		if err != nil || !hasLine {
			return "", cmp.Or(err, io.EOF)
		}
		return lines.Text(), nil
	}
}

func (r *reporter) noteSaved(what string) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.saved = what
}

// interruptedError returns the error to show after Ctrl-C.
func (r *reporter) interruptedError() error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return fmt.Errorf("stopped; %s", cmp.Or(r.saved, "nothing was written"))
}

// close removes the progress bar, so that the result can be printed.
func (r *reporter) close() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.clearBar()
	r.showBars = false
}

func (r *reporter) clearBar() {
	if r.bars != nil {
		r.bar.Abort(true)
		r.bars.Wait()
		r.task = ""
		r.bars = nil
	}
}
