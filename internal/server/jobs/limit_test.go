package jobs

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestOnlyTheHostsJobsMayRunForEver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := &Runner{inUse: map[slotKey]int{}}
		for s, timeout := range map[slotKey]time.Duration{
			{callLimit, false}: time.Minute, {callLimit, true}: time.Minute,
			{jobLimit, true}: 10 * time.Minute, {jobLimit, false}: 0,
		} {
			ctx, release, err := r.admit(t.Context(), s.taskLimit, s.byGuest)
			if err != nil {
				t.Fatal(err)
			}
			time.Sleep(time.Hour)
			cause := context.Cause(ctx)
			stopped := cause != nil && strings.Contains(cause.Error(), "stopped after "+timeout.String())
			if stopped != (timeout > 0) || timeout == 0 && cause != nil {
				t.Errorf("%+v ended with %v", s, cause)
			}
			release()
		}
	})
}
