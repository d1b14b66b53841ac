package queue

import (
	"time"

	"github.com/ludoprobe/ludoprobe/internal/batch/codec"
	"github.com/ludoprobe/ludoprobe/lab"
)

// Subjects on which all listen. They and their messages are shared by all versions, so fields may only be added.
const (
	Notices    = "ludoprobe.notices"      // a Notice, which each worker answers with its Presence
	WorkerRoll = "ludoprobe.roll.workers" // nothing, likewise
	JobRoll    = "ludoprobe.roll.jobs"    // nothing, which each job answers with its Notice
)

// A Desk is one of the subjects on which a job listens.
type Desk string

// The desks of a job.
const (
	Orders  Desk = "orders"  // a batch's number, answered with its Order
	Answers Desk = "answers" // an Answer
	Prints  Desk = "prints"  // a warning for the user, such as what a script prints
	Crew    Desk = "crew"    // a Presence
)

// Of returns the subject of this desk of a job.
func (d Desk) Of(job string) string { return "ludoprobe.job." + job + "." + string(d) }

// A Task is the ranges of a batch from First up to, but not including, End.
type Task struct {
	Job               string
	Batch, First, End int
}

// An Order is what all the tasks of a batch share. It has no Kind if the batch is over.
type Order struct {
	Kind  string
	Spec  codec.Raw
	Batch lab.Batch
}

// An Answer has the results of a task's first ranges, or of all. The job issues the rest again.
type Answer struct {
	Batch, First int
	Results      []codec.Raw
	Took         time.Duration
	Failure      *Failure // of the range after those
}

// A Notice says that a job is alive, and how it stands.
type Notice struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Machine string `json:"machine"`
	Version string `json:"version"`
	Batches int    `json:"batches"` // that have begun; they are numbered from 1
	// Of the latest batch.
	Kind   string `json:"kind"`
	Done   int    `json:"done"`
	Trials int    `json:"trials"`

	Running []int `json:"-" cbor:"running"` // the batches that are not over
	Ended   bool  `json:"-" cbor:"ended"`
}

// A Presence says that a worker is alive, and how it stands.
type Presence struct {
	Name    string `json:"name"`
	Version string `json:"version"`
	Cores   int    `json:"cores"`
	Busy    int    `json:"busy"`   // cores
	Ranges  int    `json:"ranges"` // that it has finished

	Helping bool `json:"-" cbor:"helping"` // it has a task of the job that asked
}
