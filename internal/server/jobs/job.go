package jobs

import (
	"context"
	"slices"
	"sync"

	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/server/problem"
)

// The states of a job.
const (
	running   = "running"
	done      = "done"
	failed    = "failed"
	cancelled = "cancelled"
)

const mostWarnings = 20

// A Job says how some work is going.
type Job struct {
	ID        string           `json:"id"`
	Operation string           `json:"operation"`
	State     string           `json:"state" enum:"running,done,failed,cancelled"`
	Progress  Progress         `json:"progress"`
	Warnings  []string         `json:"warnings,omitempty"`
	Problem   *problem.Problem `json:"problem,omitempty" doc:"Why it failed."`
}

// Progress is how far a job has come. The total may grow.
type Progress struct {
	Task  string `json:"task"`
	Done  int    `json:"done"`
	Total int    `json:"total"`
}

// An underway is a job that has not been stored yet.
type underway struct {
	byGuest bool
	cancel  context.CancelCauseFunc
	ended   chan struct{}

	mutex sync.Mutex
	job   Job
}

func (u *underway) now() Job {
	u.mutex.Lock()
	defer u.mutex.Unlock()
	job := u.job
	job.Warnings = slices.Clone(job.Warnings)
	return job
}

// listen returns an environment that reports to the job.
func (u *underway) listen(env op.Env) op.Env {
	env.Progress = func(task string, done, total int) {
		u.mutex.Lock()
		defer u.mutex.Unlock()
		u.job.Progress = Progress{task, done, total}
	}
	env.Warn = func(message string) {
		u.mutex.Lock()
		defer u.mutex.Unlock()
		if len(u.job.Warnings) < mostWarnings {
			u.job.Warnings = append(u.job.Warnings, message)
		}
	}
	env.Kept = func(string) {}
	return env
}
