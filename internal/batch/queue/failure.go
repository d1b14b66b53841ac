package queue

import (
	"fmt"

	"github.com/ludoprobe/ludoprobe/internal/fault/remoteerr"
)

// A Failure is an error that a worker reports for a task.
type Failure struct {
	remoteerr.Error
	Worker   string
	Hopeless bool // the task has used all its attempts
}

// GiveUpf returns a failure after which the task is not tried again.
func GiveUpf(format string, args ...any) *Failure {
	return &Failure{Error: remoteerr.From(fmt.Errorf(format, args...)), Hopeless: true}
}

// Certain reports whether the cause is in the job, so that every worker would fail in the same way.
func (f *Failure) Certain() bool { return f.Faults != nil || f.TooLarge }
