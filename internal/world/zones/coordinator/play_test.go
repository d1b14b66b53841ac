package coordinator

import (
	"testing"
	"time"
)

func TestThePaceHoldsHoweverLateATickIs(t *testing.T) {
	now := time.Now()
	for name, tick := range map[string]struct {
		due  time.Time
		wait time.Duration
	}{
		"on time":        {now, 100 * time.Millisecond},
		"a little late":  {now.Add(-30 * time.Millisecond), 70 * time.Millisecond},
		"very late":      {now.Add(-time.Hour), 50 * time.Millisecond},
		"a term's first": {time.Time{}, 50 * time.Millisecond},
	} {
		if wait := nextDue(tick.due, now, 10).Sub(now); wait != tick.wait {
			t.Errorf("%s: the next tick is in %v, want %v", name, wait, tick.wait)
		}
	}
}
