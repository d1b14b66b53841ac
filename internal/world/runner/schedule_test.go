package runner

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestPacerCatchesUpAfterLateTick(t *testing.T) {
	const rate = 10
	const ms = time.Millisecond
	tests := []struct {
		name         string
		maxLag, late time.Duration
		want         []int64 // the next intervals, in milliseconds
	}{
		{name: "on time", want: []int64{100, 100}},
		{name: "a little late", late: 30 * ms, want: []int64{70, 100}},
		{name: "very late", late: time.Hour, want: []int64{50, 100}},
		{name: "late within the lag", maxLag: time.Second, late: 120 * ms, want: []int64{50, 50, 80, 100}},
		{name: "late beyond the lag", maxLag: 100 * ms, late: time.Hour, want: []int64{50, 50, 50, 100}},
	}
	for _, test := range tests {
		now := time.Now()
		pacer := Pacer{MaxLag: test.maxLag}
		pacer.Reset(now.Add(-test.late))
		var got []int64
		for range test.want {
			pacer.RecordTick(now, rate)
			got = append(got, pacer.Next().Sub(now).Milliseconds())
			now = pacer.Next()
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: the intervals are %v ms, want %v", test.name, got, test.want)
		}
	}
}

func TestZeroPacerHasNoLostTimeToMakeUp(t *testing.T) {
	var pacer Pacer
	now := time.Now()
	pacer.RecordTick(now, 10)
	if wait := pacer.Next().Sub(now); wait != 50*time.Millisecond {
		t.Errorf("the second tick comes after %v, want half an interval", wait)
	}
}

// wantDueAfter checks that a checkpoint becomes due just after a wait. It must run under synctest's fake clock.
func wantDueAfter(t *testing.T, schedule *CheckpointSchedule, wait time.Duration) {
	t.Helper()
	time.Sleep(wait)
	if schedule.Due() {
		t.Errorf("a checkpoint is due before %v has passed", wait)
	}
	time.Sleep(time.Millisecond)
	if !schedule.Due() {
		t.Errorf("no checkpoint is due after %v", wait)
	}
}

func TestCheckpointIntervalDoublesAndAllowsForSlowSaves(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		schedule := NewCheckpointSchedule(time.Minute, time.Second)
		for _, seconds := range []time.Duration{60, 120, 180, 180} {
			wantDueAfter(t, schedule, seconds*time.Second)
			schedule.RecordSave(time.Millisecond)
		}
		schedule.RecordSave(time.Minute)
		wantDueAfter(t, schedule, 20*time.Minute)
	})
}

func TestCheckpointIsDueEarlyAfterMuchWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		schedule := NewCheckpointSchedule(MaxCheckpointInterval, 2*time.Second)
		schedule.RecordSave(200 * time.Millisecond)
		schedule.RecordWork(3 * time.Second)
		wantDueAfter(t, schedule, 4*time.Second)

		schedule.RecordSave(0)
		schedule.RecordWork(time.Second)
		wantDueAfter(t, schedule, MaxCheckpointInterval)
	})
}
