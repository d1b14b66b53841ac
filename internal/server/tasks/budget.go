package tasks

import (
	"net/http"
	"sync"

	"github.com/ludoprobe/ludoprobe/internal/op/memory"
	"github.com/ludoprobe/ludoprobe/internal/server/problem"
)

const (
	// maxServerMemory is kept for the server's own process: the world, its viewers, and requests and responses.
	maxServerMemory = 1280 << 20
	maxGuestMemory  = 2 << 30
)

// serverMemory returns the part of the memory limit that is kept for the server's own process.
func serverMemory() int64 { return min(memory.Limit()/3, maxServerMemory) }

// A budget limits the memory of all running tasks together. Guests may use only half of it, so that they can never
// leave the host without any.
type budget struct {
	total, guests int64

	mutex   sync.Mutex
	running map[*usage]bool
}

// A usage is the memory that one running task last reported.
type usage struct {
	byGuest bool
	bytes   int64
	stop    func(cause error)
}

func newBudget(total int64) *budget {
	return &budget{total: total, guests: min(total/2, maxGuestMemory), running: map[*usage]bool{}}
}

func (b *budget) limit(byGuest bool) int64 {
	if byGuest {
		return b.guests
	}
	return b.total
}

func (b *budget) add(u *usage) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.running[u] = true
}

func (b *budget) remove(u *usage) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	delete(b.running, u)
}

// update records a task's memory, and stops tasks until the rest are within the budget.
// It stops the guests' tasks before the host's, and the largest first.
func (b *budget) update(u *usage, bytes int64) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	u.bytes = bytes
	if limit := b.limit(u.byGuest); bytes > limit {
		u.stop(exceeded(limit))
		delete(b.running, u)
	}
	for victim := b.nextToStop(); victim != nil; victim = b.nextToStop() {
		victim.stop(problem.New(http.StatusServiceUnavailable,
			"this was stopped at %s, because the server's memory is needed for other requests; try again later",
			memory.Format(victim.bytes)))
		delete(b.running, victim)
	}
}

// nextToStop returns nil if the running tasks are within the budget.
func (b *budget) nextToStop() (victim *usage) {
	var total, guests int64
	for u := range b.running {
		total += u.bytes
		if u.byGuest {
			guests += u.bytes
		}
		if victim == nil || u.stopsBefore(victim) {
			victim = u
		}
	}
	if total <= b.total && guests <= b.guests {
		return nil
	}
	return victim
}

func (u *usage) stopsBefore(other *usage) bool {
	if u.byGuest != other.byGuest {
		return u.byGuest
	}
	return u.bytes > other.bytes
}
