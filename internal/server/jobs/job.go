package jobs

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ludoprobe/ludoprobe/internal/server/problem"
	"github.com/ludoprobe/ludoprobe/internal/server/tasks"
)

// The states of a job.
const (
	running   = "running"
	done      = "done"
	failed    = "failed"
	cancelled = "cancelled"
)

// A Job is the status of an operation that runs in the background.
type Job struct {
	ID        string           `json:"id"`
	Operation string           `json:"operation"`
	Label     string           `json:"label,omitempty" doc:"The operation with its main inputs, to tell jobs apart."`
	Started   time.Time        `json:"started,omitzero"`
	StartedBy string           `json:"started_by,omitempty" enum:"host,guest"`
	CancelKey string           `json:"cancel_key,omitempty" doc:"Sent only in the response to the request that started the job."`
	State     string           `json:"state" enum:"running,done,failed,cancelled"`
	Progress  tasks.Progress   `json:"progress"`
	Warnings  []string         `json:"warnings,omitempty"`
	Problem   *problem.Problem `json:"problem,omitempty" doc:"Why it failed."`
}

// A Request is a task, with what the runner needs to know about it.
type Request struct {
	tasks.Task
	Label   string // see [Job]
	Batched bool   // when it runs as a job, its trials can go to workers
}

// A Result is a JSON document or a file.
type Result struct {
	Format   string
	Data     []byte
	Warnings []string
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

// SetProgress implements tasks.Observer.
func (r *runningJob) SetProgress(progress tasks.Progress) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.job.Progress = progress
}

// AddWarning implements tasks.Observer.
func (r *runningJob) AddWarning(message string) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.job.Warnings = append(r.job.Warnings, message)
}
