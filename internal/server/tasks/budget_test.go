package tasks

import (
	"strings"
	"testing"
)

func TestBudgetStopsGuestsBeforeTheHostAndTheLargestFirst(t *testing.T) {
	b := newBudget(1000 << 20)
	stopped := map[string]string{}
	start := func(name string, byGuest bool) func(mib int64) {
		u := &usage{byGuest: byGuest, stop: func(cause error) { stopped[name] = cause.Error() }}
		b.add(u)
		return func(mib int64) { b.update(u, mib<<20) }
	}
	expect := func(count int, name, reason string) {
		t.Helper()
		if len(stopped) != count || !strings.Contains(stopped[name], reason) {
			t.Fatalf("stopped %q; want %d, with %s for %q", stopped, count, name, reason)
		}
	}
	host, small, large, huge := start("host", false), start("small", true), start("large", true), start("huge", true)

	host(400)
	large(300)
	huge(501)
	expect(1, "huge", "more than the 500 MiB")
	small(201)
	expect(2, "large", "needed for other requests")
	host(900)
	expect(3, "small", "needed for other requests")
	host(1001)
	expect(4, "host", "more than the 1000 MiB")
}
