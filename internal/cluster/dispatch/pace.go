package dispatch

import (
	"time"

	"github.com/ludoprobe/ludoprobe/lab"
)

// A task is as many ranges as take about this long, so that its messages cost little beside it.
const shortestTask, longestTask = 2 * time.Millisecond, 100 * time.Millisecond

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
	fitting := min(max(share, shortestTask.Seconds()/each), longestTask.Seconds()/each)
	return min(max(int(fitting), 1), left)
}
