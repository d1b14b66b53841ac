package live

import "context"

// A fairLock is a mutex that is granted in the order in which it was requested. A waiter can be cancelled.
type fairLock chan struct{}

func newFairLock() fairLock { return make(fairLock, 1) }

// do calls f while holding the lock.
func (l fairLock) do(ctx context.Context, f func() error) error {
	select {
	case l <- struct{}{}:
		defer func() { <-l }()
		return f()
	case <-ctx.Done():
		return ctx.Err()
	}
}

// A signal wakes one goroutine. Several notifications before it receives count as one.
type signal chan struct{}

func newSignal() signal { return make(signal, 1) }

func (s signal) notify() {
	select {
	case s <- struct{}{}:
	default:
	}
}
