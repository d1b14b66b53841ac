package dispatch

import (
	"time"

	"github.com/ludoprobe/ludoprobe/lab"
)

// A task should run long enough for its messages to cost little in comparison.
const (
	minTaskSeconds    = 0.002
	targetTaskSeconds = 0.1
	maxTaskSeconds    = 0.4
	// targetTasksPerSecond limits the load on the broker. With enough cores to exceed it, tasks get longer instead.
	targetTasksPerSecond = 1000
)

// A trialTime is an exponential moving average of the seconds that one trial takes, or 0 before the first result.
// It affects only the size of tasks, and never a result.
type trialTime float64

// updated returns the average after a task that ran the given number of trials.
func (t trialTime) updated(took time.Duration, trials int) trialTime {
	latest := trialTime(max(took, time.Nanosecond).Seconds() / float64(trials))
	if t == 0 {
		return latest
	}
	return (3*t + latest) / 4
}

// taskSize returns how many of the remaining ranges to put in the next task.
// Tasks shrink towards the end of a batch, so that all cores finish at about the same time.
func (t trialTime) taskSize(b lab.Batch, remaining, cores int) int {
	if t == 0 {
		return 1
	}
	rangeSeconds := float64(t) * float64(max(b.Step, 1))
	taskSeconds := min(max(targetTaskSeconds, float64(cores)/targetTasksPerSecond), maxTaskSeconds)

	size := float64(remaining) / float64(tasksPerCore*cores) // an equal share
	size = max(size, minTaskSeconds/rangeSeconds)
	size = min(size, taskSeconds/rangeSeconds)
	return min(max(int(size), 1), remaining)
}
