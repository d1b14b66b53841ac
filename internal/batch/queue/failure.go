package queue

import (
	"errors"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/script/engine"
	"github.com/ludoprobe/ludoprobe/lab"
)

// A Failure is an error on its way from a worker, with all that operations ask of one.
type Failure struct {
	Worker, Message string

	Faults   []*fault.Fault // if the user can mend it
	TooLarge bool
	Trial    *lab.Seed // on which a script failed
	Hopeless bool      // it has had all its tries
}

// FailureOf describes an error.
func FailureOf(err error, worker string) *Failure {
	f := &Failure{Worker: worker, Message: err.Error(), TooLarge: errors.Is(err, lab.ErrTooLarge)}
	if fault.Is(err) {
		f.Faults = fault.Parts(err)
	}
	if trial, is := errors.AsType[*engine.TrialFault](err); is {
		f.Trial = &trial.Seed
	}
	return f
}

// Certain reports whether the failure lies in the job, so that it would be the same anywhere.
func (f *Failure) Certain() bool { return f.Faults != nil || f.TooLarge }

// Err makes the error again.
func (f *Failure) Err() error {
	err := errors.New(f.Message)
	if f.Faults != nil {
		err = fault.Join(f.Faults)
	}
	if f.TooLarge {
		err = engine.TooLarge(err)
	}
	if f.Trial != nil {
		err = &engine.TrialFault{Err: err, Seed: *f.Trial}
	}
	return err
}
