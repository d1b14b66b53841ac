// Package remoteerr sends an error to another process: from a script's child process, a worker or a node.
//
// [From] copies the error into a struct that CBOR, JSON and gob can encode, and [Error.Err] rebuilds it.
// The rebuilt error has the same message and faults, and still matches lab.ErrTooLarge and [TrialError].
package remoteerr

import (
	"errors"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/lab"
)

// An Error is an error in a form that can be encoded. The zero value stands for no error.
type Error struct {
	Message  string         `json:"failure,omitempty" cbor:"Message"`
	IsFault  bool           `json:"fault,omitempty" cbor:"IsFault"` // the user's input is wrong
	Faults   []*fault.Fault `json:"faults,omitempty" cbor:"Faults"` // the details, if IsFault
	TooLarge bool           `json:"too_large,omitempty" cbor:"TooLarge"`
	Trial    *lab.Seed      `json:"trial,omitempty" cbor:"Trial"` // the seed of the trial that failed
}

// From returns the encodable form of err, which may be nil.
func From(err error) Error {
	if err == nil {
		return Error{}
	}
	e := Error{Message: err.Error(), TooLarge: errors.Is(err, lab.ErrTooLarge)}
	if fault.Is(err) {
		e.IsFault = true
		e.Faults = fault.Flatten(err)
	}
	if trial, ok := errors.AsType[*TrialError](err); ok {
		e.Trial = &trial.Seed
	}
	return e
}

// Err rebuilds the error, or returns nil if there was none.
func (e Error) Err() error {
	var err error
	switch {
	case e.Faults != nil:
		err = fault.Join(e.Faults)
	case e.Message == "":
		return nil
	case e.IsFault:
		err = fault.Newf("%s", e.Message)
	default:
		err = errors.New(e.Message)
	}
	if e.TooLarge {
		err = TooLarge(err)
	}
	if e.Trial != nil {
		err = &TrialError{Err: err, Seed: *e.Trial}
	}
	return err
}

// A TrialError is an error that happened in one trial. Its seed replays that trial.
type TrialError struct {
	Err  error
	Seed lab.Seed
}

func (e *TrialError) Error() string { return e.Err.Error() }
func (e *TrialError) Unwrap() error { return e.Err }

// TooLarge returns an error with err's message that also matches lab.ErrTooLarge.
func TooLarge(err error) error { return tooLarge{err} }

type tooLarge struct{ error }

func (t tooLarge) Unwrap() []error { return []error{t.error, lab.ErrTooLarge} }
