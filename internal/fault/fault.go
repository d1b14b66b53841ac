// Package fault represents errors in a user's input, as opposed to failures of the program or the machine.
// The command line exits with status 2 for a fault and the server answers 422.
//
// A [Fault] says where the input is wrong: at a line of a file, or in a named input. A message that
// mentions an input takes it as an [Input] argument, so that each front end can name it in its own way:
//
//	fault.Newf("%s is %d; it must be 0 or more", fault.Input("max_weeks"), weeks)
//
// The command line prints "--max-weeks is -1", the API says "max_weeks is -1", and a page shows the control's label.
// Use errors.Join to report several faults at once.
package fault

import (
	"errors"
	"fmt"
	"strings"
)

// A Fault is one thing that is wrong with the user's input.
type Fault struct {
	File     string    // empty if the input is not a file
	Line     int       // from 1; 0 if the fault is not on one line
	Problem  string    // what is wrong, and what would be right
	Field    string    // the JSON key of the input that is wrong, if it is known
	Mentions []Mention // the inputs that Problem names, in order

	Path   string // for a fault from [AtPath]: the value's place in a JSON document, such as "tribes[2].x"
	Reason string // for a fault from [AtPath]: Problem without the path
}

func (f *Fault) Error() string {
	switch {
	case f.File == "":
		return f.Problem
	case f.Line == 0:
		return f.File + ": " + f.Problem
	}
	return fmt.Sprintf("%s:%d: %s", f.File, f.Line, f.Problem)
}

// Newf returns a fault that is not in a file. Its field is the first [Input] among the arguments.
// An error among the arguments keeps the inputs that it mentions.
func Newf(format string, args ...any) error {
	return Atf("", 0, format, args...)
}

// Atf is like [Newf] for a fault at a line of a file.
func Atf(file string, line int, format string, args ...any) error {
	f := &Fault{File: file, Line: line, Problem: fmt.Sprintf(format, args...), Mentions: mentionsIn(format, args)}
	if len(f.Mentions) > 0 {
		f.Field = f.Mentions[0].Input
	}
	return f
}

// AtPath returns a fault in one value of a JSON document. Its message is "path: reason".
func AtPath(path, reason string) error {
	return &Fault{Problem: path + ": " + reason, Path: path, Reason: reason}
}

// InFile sets the file of each fault in err that has none, and returns err.
func InFile(file string, err error) error {
	for _, f := range All(err) {
		if f.File == "" {
			f.File = file
		}
	}
	return err
}

// InField sets the field of each fault in err, and returns err.
// It is for faults that do not start by naming their input, such as those from a parser.
func InField(key string, err error) error {
	for _, f := range All(err) {
		f.Field = key
	}
	return err
}

// Is reports whether err is a fault or wraps one.
func Is(err error) bool {
	var f *Fault
	return errors.As(err, &f)
}

// All returns every fault in err's tree.
func All(err error) (faults []*Fault) {
	switch err := err.(type) { //nolint:errorlint // errors.As makes the same walk, but stops at the first match
	case *Fault:
		faults = append(faults, err)
	case interface{ Unwrap() error }:
		faults = All(err.Unwrap())
	case interface{ Unwrap() []error }:
		for _, part := range err.Unwrap() {
			faults = append(faults, All(part)...)
		}
	}
	return faults
}

// Flatten returns faults whose [Join] has the same message as err.
// If wrappers add text to err's faults, that is one fault with the whole message.
func Flatten(err error) []*Fault {
	faults := All(err)
	lines := make([]string, len(faults))
	for i, f := range faults {
		lines[i] = f.Error()
	}
	if faults != nil && strings.Join(lines, "\n") == err.Error() {
		return faults
	}
	whole := &Fault{Problem: err.Error(), Mentions: mentionsOf(err)}
	if faults != nil {
		whole.Field = faults[0].Field
	}
	return []*Fault{whole}
}

// Join returns the faults as one error, or nil if there are none.
func Join(faults []*Fault) error {
	errs := make([]error, len(faults))
	for i, f := range faults {
		errs[i] = f
	}
	return errors.Join(errs...)
}
