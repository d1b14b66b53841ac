package live

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/world/runner"
)

const (
	// A world that has fallen behind, as it does for a checkpoint, makes up for this much at most.
	mostLag = time.Second
	// A world that stands still looks this often whether a checkpoint is due, or its store is back.
	idleWait = time.Second
)

var errClosed = errors.New("the world has stopped")

// Local is a World that runs in this process.
type Local struct {
	plan    nature.Plan
	status  atomic.Pointer[Status]
	changed signal
	repaced signal
	stop    context.CancelFunc
	stopped chan struct{}

	// Questions queue here first, so that a tick waits behind one of them at most.
	asking turn
	turn   turn // guards the rest

	keeper  *runner.Keeper // nil once closed
	pace    Pace
	trouble error
}

var _ World = (*Local)(nil)

// Start runs a keeper's world until Close, which also closes the keeper.
func Start(k *runner.Keeper, pace Pace) *Local {
	ctx, stop := context.WithCancel(context.Background())
	l := &Local{
		plan: k.World.Plan(), changed: newSignal(), repaced: newSignal(), stop: stop, stopped: make(chan struct{}),
		asking: newTurn(), turn: newTurn(), keeper: k, pace: pace,
	}
	l.announce()
	go l.run(ctx)
	return l
}

// Plan implements [World].
func (l *Local) Plan() nature.Plan { return l.plan }

// Status implements [World].
func (l *Local) Status() Status { return *l.status.Load() }

// Changed implements [World].
func (l *Local) Changed() <-chan struct{} { return l.changed }

func (l *Local) now() Moment { return Moment{l.keeper.World.Tick(), l.keeper.World.Actions()} }

func (l *Local) announce() {
	status := Status{Moment: l.now(), Pace: l.pace}
	if l.trouble != nil {
		status.Trouble = l.trouble.Error()
	}
	if old := l.status.Swap(&status); old == nil || *old != status {
		l.changed.raise()
	}
}

// hold has the world to itself for a call, and then tells of what that changed.
func (l *Local) hold(ctx context.Context, call func() error) error {
	return l.turn.take(ctx, func() error {
		if l.keeper == nil {
			return errClosed
		}
		defer l.announce()
		return call()
	})
}

func (l *Local) ask(ctx context.Context, call func() error) error {
	return l.asking.take(ctx, func() error { return l.hold(ctx, call) })
}

func (l *Local) run(ctx context.Context) {
	defer close(l.stopped)
	due, began := time.Now(), time.Now()
	for {
		status, wait := l.Status(), idleWait
		moving := !status.Paused && status.Trouble == ""
		if moving {
			gap := time.Duration(float64(time.Second) / status.Rate)
			due = due.Add(max(gap, time.Since(due)-mostLag))
			// It catches up at twice its pace, so that viewers still get each tick by itself.
			wait = max(time.Until(due), gap/2-time.Since(began))
		}
		select {
		case <-ctx.Done():
			return
		case <-l.repaced:
			due = time.Now()
			continue
		case began = <-time.After(wait):
		}
		if !moving {
			due = began
		}
		_ = l.hold(ctx, func() error { return l.advance(ctx, moving && !l.pace.Paused) }) // the status shows a failure
	}
}

// advance plays a tick if asked, and keeps the checkpoints coming. In trouble it only tries the store again.
func (l *Local) advance(ctx context.Context, tick bool) error {
	if l.trouble != nil {
		if l.trouble = l.keeper.Save(ctx); l.trouble != nil {
			return l.trouble
		}
	}
	if tick {
		l.trouble = l.keeper.Step()
	}
	if l.trouble == nil {
		l.trouble = l.keeper.SaveIfDue(ctx)
	}
	return l.trouble
}

// Act implements [World].
func (l *Local) Act(ctx context.Context, action nature.Action) (shown Moment, err error) {
	err = l.ask(ctx, func() error {
		err := l.keeper.Act(ctx, action)
		if err != nil && !fault.Is(err) && ctx.Err() == nil {
			l.trouble = err
		}
		shown = l.now()
		return err
	})
	return shown, err
}

// SetPace implements [World].
func (l *Local) SetPace(ctx context.Context, pace Pace) error {
	if err := pace.Check(); err != nil {
		return err
	}
	defer l.repaced.raise()
	return l.hold(ctx, func() error {
		l.pace = pace
		return nil
	})
}

// Step implements [World].
func (l *Local) Step(ctx context.Context) error {
	return l.hold(ctx, func() error {
		l.pace.Paused = true
		return l.advance(ctx, true)
	})
}

// Close implements [World].
func (l *Local) Close() error {
	l.stop()
	<-l.stopped
	return l.turn.take(context.Background(), func() error {
		k := l.keeper
		if k == nil {
			return nil
		}
		l.keeper = nil
		defer k.Close()
		return k.Save(context.Background())
	})
}
