package runner

import "time"

// TickInterval returns the time between ticks at a rate in ticks per second.
func TickInterval(rate float64) time.Duration {
	return time.Duration(float64(time.Second) / rate)
}

// A Pacer says when to play each tick, so that a world keeps a steady rate. A world that is behind schedule catches
// up at no more than twice its rate, so that viewers still see each tick. With the zero value, a tick is due now.
type Pacer struct {
	// MaxLag is how much lost time the pacer makes up over several ticks.
	// If it is 0, a late tick shortens only the one interval that follows it.
	MaxLag time.Duration

	scheduled time.Time // when the next tick would start if the world were on schedule
	next      time.Time // when it may start
}

// Next returns the time at which the next tick should start.
func (p *Pacer) Next() time.Time { return p.next }

// Reset schedules the next tick for the given time, and forgets any lost time.
func (p *Pacer) Reset(next time.Time) {
	p.scheduled = next
	p.next = next
}

// RecordTick notes that a tick started at the given time, and schedules the next one.
func (p *Pacer) RecordTick(start time.Time, rate float64) {
	interval := TickInterval(rate)
	earliest := start.Add(interval / 2)
	p.scheduled = later(p.scheduled.Add(interval), earliest.Add(-p.MaxLag))
	p.next = later(p.scheduled, earliest)
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

const (
	// MaxCheckpointInterval is the longest time between checkpoints, unless saving is slow. It is long because each
	// checkpoint is a copy of the whole world, which MySQL's binary log keeps twice: when it is added and when deleted.
	MaxCheckpointInterval = 3 * time.Minute
	// saveCostFactor keeps saving to about a twentieth of the time:
	// the wait after a checkpoint is at least this many times as long as the checkpoint took.
	saveCostFactor = 20
)

// A CheckpointSchedule says when to save a checkpoint. The timing of checkpoints never changes a result.
type CheckpointSchedule struct {
	maxWork  time.Duration
	interval time.Duration // from the last save to the next, unless the work reaches maxWork first
	lastSave time.Time
	lastCost time.Duration // how long the last save took
	work     time.Duration // time spent playing ticks since the last save
}

// NewCheckpointSchedule starts a schedule. The first checkpoint is due after firstInterval, and the interval then
// doubles up to [MaxCheckpointInterval]. A checkpoint is also due once more work than maxWork has
// been recorded, which limits the time needed to play the same ticks again after a crash.
func NewCheckpointSchedule(firstInterval, maxWork time.Duration) *CheckpointSchedule {
	return &CheckpointSchedule{maxWork: maxWork, interval: firstInterval, lastSave: time.Now()}
}

// Due reports whether it is time to save a checkpoint.
func (s *CheckpointSchedule) Due() bool {
	elapsed := time.Since(s.lastSave)
	if elapsed > s.interval {
		return true
	}
	return s.work > s.maxWork && elapsed > saveCostFactor*s.lastCost
}

// RecordWork adds time that was spent playing ticks.
func (s *CheckpointSchedule) RecordWork(took time.Duration) { s.work += took }

// RecordSave notes that a checkpoint has just been saved, and how long that took.
func (s *CheckpointSchedule) RecordSave(cost time.Duration) {
	s.interval = max(min(2*s.interval, MaxCheckpointInterval), saveCostFactor*cost)
	s.lastSave = time.Now()
	s.lastCost = cost
	s.work = 0
}

// LastCost returns the cost that was last given to RecordSave.
func (s *CheckpointSchedule) LastCost() time.Duration { return s.lastCost }
