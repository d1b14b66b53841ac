package memory

import (
	"context"
	"sync"

	"golang.org/x/sync/semaphore"
)

// reservable is less than the limit, which leaves room for the garbage of work that has finished.
func reservable() int64 { return Limit() / 10 * 8 }

var reservations = sync.OnceValue(func() *semaphore.Weighted { return semaphore.NewWeighted(reservable()) })

// Reserve waits until this process's other reservations leave that many bytes free, and reserves them. It keeps
// large trials from running on more cores than the memory allows. A request for more than there is runs alone.
func Reserve(ctx context.Context, bytes int64) (release func(), err error) {
	bytes = min(bytes, reservable())
	if err := reservations().Acquire(ctx, bytes); err != nil {
		return nil, err
	}
	return func() { reservations().Release(bytes) }, nil
}

// Workers returns how many of the wanted workers fit in memory beside some shared bytes. It is at least 1.
func Workers(wanted int, shared, perWorker int64) int {
	return int(max(1, min(int64(wanted), (reservable()-shared)/max(perWorker, 1))))
}
