package jobs

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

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

const maxWarnings = 20

// A Job is the status of an operation that runs in the background.
type Job struct {
	ID        string           `json:"id"`
	Operation string           `json:"operation"`
	Label     string           `json:"label,omitempty" doc:"The operation with its main inputs, to tell jobs apart."`
	Started   time.Time        `json:"started,omitzero"`
	StartedBy string           `json:"started_by,omitempty" enum:"host,guest"`
	CancelKey string           `json:"cancel_key,omitempty" doc:"Sent only in the response to the request that started the job."`
	State     string           `json:"state" enum:"running,done,failed,cancelled"`
	Progress  Progress         `json:"progress"`
	Warnings  []string         `json:"warnings,omitempty"`
	Problem   *problem.Problem `json:"problem,omitempty" doc:"Why it failed."`
}

// Progress is how much of a job is done. The total may grow.
type Progress struct {
	Task  string `json:"task"`
	Done  int    `json:"done"`
	Total int    `json:"total"`
}

// A runningJob is a job whose result has not been stored yet.
type runningJob struct {
	byGuest   bool
	cancelKey string
	reused    atomic.Bool // another request has been given this job, so its id no longer identifies who started it
	cancel    context.CancelCauseFunc
	ended     chan struct{}

	mutex sync.Mutex
	job   Job
}

func (r *runningJob) snapshot() Job {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	job := r.job
	job.Warnings = slices.Clone(job.Warnings)
	return job
}

// reportingEnv returns env with its progress and warnings recorded in the job.
func (r *runningJob) reportingEnv(env op.Env) op.Env {
	env.Progress = func(task string, done, total int) {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		r.job.Progress = Progress{Task: task, Done: done, Total: total}
	}
	env.Warn = func(message string) {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		if len(r.job.Warnings) < maxWarnings {
			r.job.Warnings = append(r.job.Warnings, message)
		}
	}
	env.ReportSaved = func(string) {}
	return env
}
