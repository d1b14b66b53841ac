package coordinator

import (
	"cmp"
	"context"
	"time"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/world/live"
	"github.com/ludoprobe/ludoprobe/internal/world/zones"
)

// play keeps the world's pace, and does what is asked between ticks, until the term ends.
func (t *term) play() error {
	for t.ctx.Err() == nil {
		t.announce()
		wait := zones.Pulse
		if t.moving() {
			wait = min(wait, time.Until(t.nextTick))
		}
		select {
		case <-t.ctx.Done():
		case change := <-t.joined:
			return cmp.Or(t.save(), change) // so that no tick is played twice
		case job := <-t.jobs:
			job(t)
		case <-time.After(wait):
			t.keepPace()
		}
		if t.ctx.Err() == nil && t.saving.due() {
			_ = t.save() // a failure ends the term
		}
	}
	return context.Cause(t.ctx)
}

func (t *term) now() live.Moment {
	return live.Moment{Tick: t.ledger.Tick(), Actions: t.ledger.Actions()}
}

func (t *term) announce() {
	status := live.Status{Moment: t.now(), Pace: t.notes.Pace}
	if t.crowd != nil {
		status.Trouble = t.crowd.Error()
	}
	t.herald.show(status)
}

func (t *term) moving() bool {
	return !t.notes.Pace.Paused && t.crowd == nil && time.Since(*t.attended.Load()) < zones.Silence
}

func (t *term) keepPace() {
	if !t.moving() || time.Now().Before(t.nextTick) {
		return
	}
	t.nextTick = nextDue(t.nextTick, time.Now(), t.notes.Pace.Rate)
	_ = t.step() // the news shows a failure
}

// nextDue says when to play the tick after one that is played now. After a late tick
// the next comes sooner, but not so soon that viewers would miss one.
func nextDue(due, now time.Time, rate float64) time.Time {
	gap := time.Duration(float64(time.Second) / rate)
	return now.Add(max(gap-now.Sub(due), gap/2))
}

// step plays a tick, and saves the world if that is due.
func (t *term) step() error {
	start := time.Now()
	if err := t.ledger.Step(); err != nil {
		if t.crowd = err; !fault.Is(err) {
			t.end(err)
		}
		return err
	}
	t.tick.Store(int64(t.ledger.Tick()))
	if t.saving.worked += time.Since(start); t.saving.due() {
		return t.save()
	}
	return nil
}

// advance plays for one pulse at most, so that its caller can show progress, and can stop the world by going away.
func (t *term) advance(until *int) (checkpoint int, err error) {
	if until != nil {
		if *until < t.ledger.Tick() {
			return 0, fault.Newf("the world is at tick %d already, as a gateway or another command runs it; name a later tick", t.ledger.Tick())
		}
		defer func() { t.nextTick = time.Now().Add(zones.Silence) }() // the pace must not carry the world past the tick
		for start := time.Now(); t.ledger.Tick() < *until; t.announce() {
			if time.Since(start) > zones.Pulse {
				return 0, nil
			}
			if err := t.step(); err != nil {
				return 0, err
			}
		}
	}
	err = t.save()
	return t.saved.Number, err
}
