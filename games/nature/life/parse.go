package life

import (
	"bytes"
	"errors"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// Parse reads a pattern in RLE. Of two patterns it takes the first.
func Parse(file []byte) (*Pattern, error) {
	r := &reader{rest: file, pattern: Pattern{Rule: Conway}}
	if err := r.readRLE(); err != nil {
		var f *fault.Fault
		if errors.As(err, &f) {
			f.Line = r.line
		}
		return nil, err
	}
	r.finish(&r.pattern)
	return &r.pattern, nil
}

// A reader goes through a file line by line. Its faults are placed at the line that it has reached.
type reader struct {
	rest []byte
	line int

	pattern Pattern
	sketch
}

// lines yields the lines that are left, without the space around them.
func (r *reader) lines(yield func([]byte) bool) {
	for len(r.rest) > 0 {
		var line []byte
		line, r.rest, _ = bytes.Cut(r.rest, []byte("\n"))
		r.line++
		if !yield(bytes.TrimSpace(line)) {
			return
		}
	}
}
