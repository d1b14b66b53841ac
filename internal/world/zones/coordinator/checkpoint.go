package coordinator

import (
	"bytes"
	"context"
	"errors"
	"time"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/store"
	"github.com/ludoprobe/ludoprobe/internal/world/runner"
	"github.com/ludoprobe/ludoprobe/internal/world/zones"
)

const (
	// maxUnsavedWork limits the time spent on ticks between checkpoints. When a node is lost,
	// those ticks have to be played again.
	maxUnsavedWork = 2 * time.Second
	// The recorded cost of a checkpoint is at most twice that of the previous one, plus saveCostMargin.
	// Otherwise one save that ran into a paused database would delay the next checkpoint for a long time.
	saveCostMargin = 100 * time.Millisecond
)

// saveCheckpoint saves a checkpoint, unless the newest one is up to date. Each node writes its own zone,
// and then the coordinator writes the ledger and marks the checkpoint as complete.
func (e *epoch) saveCheckpoint() error {
	previous := e.checkpoint
	next := store.Checkpoint{Number: previous.Number + 1, Tick: e.ledger.Tick(), Actions: e.ledger.Actions()}
	if next.Tick == previous.Tick && next.Actions == previous.Actions {
		return nil
	}
	start := time.Now()
	if _, err := callAllZones(e, zones.SaveZone, next); err != nil {
		return err
	}
	// Completing the checkpoint deletes old log entries with their request IDs, so store the receipts first.
	if err := e.saveState(next.Tick); err != nil {
		return err
	}
	err := e.write(func() error {
		var ledger bytes.Buffer
		if err := e.ledger.Encode(&ledger); err != nil {
			return err
		}
		if err := e.writer.SavePiece(e.ctx, next, 0, ledger.Bytes()); err != nil {
			return err
		}
		return e.writer.CommitCheckpoint(e.ctx, next, previous)
	})
	maxCost := 2*e.checkpoints.LastCost() + saveCostMargin
	e.checkpoints.RecordSave(min(time.Since(start), maxCost))
	e.checkpoint = next
	return err
}

// restore assigns the zones from the newest checkpoint and replays the action log. It then plays on to the latest tick
// that the world is known to have reached, so that viewers do not see it go back in time.
func (e *epoch) restore() error {
	e.status.setEpoch(e.number)

	// The previous epoch is fenced off, so what it stored can no longer change.
	var storedTick int
	var log []store.Action
	err := e.status.waitForDatabase(func() (err error) {
		storedTick, err = e.loadState()
		if err != nil {
			return err
		}
		e.checkpoint, err = e.newestCheckpoint()
		if err != nil {
			return err
		}
		log, err = e.Store.ActionsAfter(e.ctx, e.checkpoint)
		return err
	})
	if err != nil {
		return err
	}

	playedTick, err := e.assignZones()
	if err != nil {
		return err
	}
	pieces, err := zones.OpenCheckpoint(e.ctx, e.Store, e.checkpoint.Number, 0)
	if err != nil {
		return err
	}
	e.ledger, err = nature.OpenLedger(pieces, len(e.nodes), e.sendOrder)
	if err != nil {
		return err
	}

	e.status.setNotReady(errors.New("the zones are catching up"))
	e.checkpoints = runner.NewCheckpointSchedule(runner.MaxCheckpointInterval, maxUnsavedWork)
	if err := runner.Replay(log, e.catchUp, e.replayAction); err != nil {
		return err
	}
	return e.catchUp(max(storedTick, playedTick))
}

func (e *epoch) newestCheckpoint() (store.Checkpoint, error) {
	checkpoints, err := e.Store.Checkpoints(e.ctx)
	if err != nil {
		return store.Checkpoint{}, err
	}
	if len(checkpoints) == 0 {
		return store.Checkpoint{}, errNoWorld
	}
	return checkpoints[0], nil
}

func (e *epoch) replayAction(logged runner.LoggedAction) error {
	if err := e.ledger.Act(logged.Action, nil); err != nil {
		return err
	}
	e.state.addReceipt(logged.RequestID, e.now())
	return nil
}

// catchUp plays until the given tick, as fast as it can. It stops early if the world is overcrowded.
func (e *epoch) catchUp(tick int) error {
	for e.ledger.Tick() < tick && e.overcrowded == nil && e.ctx.Err() == nil {
		_ = e.step() // any other failure ends the epoch
	}
	return context.Cause(e.ctx)
}
