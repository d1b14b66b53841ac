package coordinator

import (
	"context"
	"time"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/world/live"
	"github.com/ludoprobe/ludoprobe/internal/world/zones"
)

// play is the epoch's main loop. It plays ticks at the world's pace, serves requests between them,
// and saves checkpoints. It returns the reason why the epoch must end.
func (e *epoch) play() error {
	for e.ctx.Err() == nil {
		e.publishStatus()
		wait := zones.HeartbeatInterval
		if e.running() {
			wait = min(wait, time.Until(e.pacer.Next()))
		}
		select {
		case <-e.ctx.Done():
		case change := <-e.nodeJoined:
			// Save first, so that the next epoch does not have to play any tick again.
			if err := e.saveCheckpoint(); err != nil {
				return err
			}
			return change
		case request := <-e.requests:
			request(e)
		case <-time.After(wait):
			e.stepIfDue()
		}
		if e.ctx.Err() == nil && e.checkpoints.Due() {
			_ = e.saveCheckpoint() // a failure ends the epoch
		}
	}
	return context.Cause(e.ctx)
}

func (e *epoch) now() live.Moment {
	return live.Moment{Tick: e.ledger.Tick(), Actions: e.ledger.Actions()}
}

func (e *epoch) publishStatus() {
	status := live.Status{Moment: e.now(), Pace: e.state.Pace}
	if e.overcrowded != nil {
		status.Trouble = e.overcrowded.Error()
	}
	e.status.setReady(status)
}

// running reports whether the world should advance by itself, which it does only while a gateway is connected.
func (e *epoch) running() bool {
	hasGateway := time.Since(*e.lastGatewayHeartbeat.Load()) < zones.HeartbeatTimeout
	return hasGateway && !e.state.Pace.Paused && e.overcrowded == nil
}

func (e *epoch) stepIfDue() {
	now := time.Now()
	if !e.running() || now.Before(e.pacer.Next()) {
		return
	}
	e.pacer.RecordTick(now, e.state.Pace.Rate)
	_ = e.step() // a failure is reported through the status
}

// step plays a tick, and saves a checkpoint if one is due.
func (e *epoch) step() error {
	start := time.Now()
	if err := e.ledger.Step(); err != nil {
		// The ledger returns a fault if there are too many bugs. A new epoch would not help with that,
		// so the world stays readable. Any other error ends the epoch.
		e.overcrowded = err
		if !fault.Is(err) {
			e.end(err)
		}
		return err
	}
	e.tick.Store(int64(e.ledger.Tick()))
	e.checkpoints.RecordWork(time.Since(start))
	if e.checkpoints.Due() {
		return e.saveCheckpoint()
	}
	return nil
}
