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
		r := &Runner{busy: map[seat]int{}}
		for s, longest := range map[seat]time.Duration{
			{callLimit, false}: time.Minute, {callLimit, true}: time.Minute, {jobLimit, true}: 10 * time.Minute, {jobLimit, false}: 0,
		} {
			ctx, leave, err := r.admit(t.Context(), s.limit, Task{ByGuest: s.ofGuests})
			if err != nil {
				t.Fatal(err)
			}
			time.Sleep(time.Hour)
			cause := context.Cause(ctx)
			if stopped := cause != nil && strings.Contains(cause.Error(), "stopped after "+longest.String()); stopped != (longest > 0) || longest == 0 && cause != nil {
				t.Errorf("%+v ended with %v", s, cause)
			}
			leave()
		}
	})
}
