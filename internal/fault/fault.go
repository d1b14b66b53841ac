// Package fault marks errors that the user can mend: bad input and bad usage.
// The command line exits with 2 for these, and with 1 for any other error.
package fault

import (
	"errors"
	"fmt"
)

// A Fault is one thing wrong with the user's input.
type Fault struct {
	File    string // empty if the input is not a file
	Line    int    // from 1; 0 if the fault is not on one line
	Problem string // what is wrong, and what would be right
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

// Newf returns a fault that has no place in a file.
func Newf(format string, args ...any) error {
	return Atf("", 0, format, args...)
}

// Atf returns a fault at a line of a file. Use errors.Join to report several at once.
func Atf(file string, line int, format string, args ...any) error {
	return &Fault{File: file, Line: line, Problem: fmt.Sprintf(format, args...)}
}

// In names the file of each fault in err that has none yet, and returns err.
func In(file string, err error) error {
	var f *Fault
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, part := range joined.Unwrap() {
			_ = In(file, part)
		}
	} else if errors.As(err, &f) && f.File == "" {
		f.File = file
	}
	return err
}

// Is reports whether err is, or holds, a fault.
func Is(err error) bool {
	var f *Fault
	return errors.As(err, &f)
}

// All returns each fault that err is or holds.
func All(err error) (faults []*Fault) {
	switch err := err.(type) { //nolint:errorlint // this is the walk that errors.As makes, but to every leaf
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

// Parts returns faults that say all that err does, for another process to Join.
func Parts(err error) []*Fault {
	if parts := All(err); parts != nil && Join(parts).Error() == err.Error() {
		return parts
	}
	return []*Fault{{Problem: err.Error()}}
}

// Join returns the faults as one error, or nil if there are none.
func Join(faults []*Fault) (err error) {
	for _, f := range faults {
		err = errors.Join(err, f)
	}
	return err
}
