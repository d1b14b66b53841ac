package live

import "context"

// A turn is a lock that is granted in the order of asking, and that a waiter can give up on.
type turn chan struct{}

func newTurn() turn { return make(turn, 1) }

func (t turn) take(ctx context.Context, call func() error) error {
	select {
	case t <- struct{}{}:
		defer func() { <-t }()
		return call()
	case <-ctx.Done():
		return ctx.Err()
	}
}

// A signal wakes one goroutine, once, however often it was raised meanwhile.
type signal chan struct{}

func newSignal() signal { return make(signal, 1) }

func (s signal) raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}
