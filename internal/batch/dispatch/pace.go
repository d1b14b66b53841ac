package dispatch

import (
	"time"

	"github.com/ludoprobe/ludoprobe/lab"
)

// A task is as many ranges as take about so many seconds, so that its messages cost little beside it.
const (
	shortestTask, usualTask, longestTask = 0.002, 0.1, 0.4
	// Beyond this many tasks a second, they grow longer and not more.
	usualRate = 1000
)

// A pace is how many seconds a trial of some kind has lately taken, or 0. It sizes tasks, which changes no result.
type pace float64

func (p pace) after(took time.Duration, trials int) pace {
	latest := pace(max(took, 1).Seconds() / float64(trials))
	if p == 0 {
		return latest
	}
	return (3*p + latest) / 4
}

// ranges returns how many of those that are left to put in the next task.
// Tasks shrink towards the end of a batch, so that all cores finish together.
func (p pace) ranges(b lab.Batch, left, cores int) int {
	if p == 0 {
		return 1
	}
	each := float64(p) * float64(max(b.Step, 1))
	share := float64(left) / float64(2*cores)
	seconds := min(max(usualTask, float64(cores)/usualRate), longestTask)
	fitting := min(max(share, shortestTask/each), seconds/each)
	return min(max(int(fitting), 1), left)
}
