package quota

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestAQuotaRefillsAndBoundsAllGuestsTogether(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := New(60, "bugs")
		take := func(guest string, n int, refusal string) {
			t.Helper()
			if err := q.Take(guest, n); (err == nil) != (refusal == "") || !strings.Contains(fmt.Sprint(err), refusal) {
				t.Errorf("%d for guest %s gave %v, not %q", n, guest, err, refusal)
			}
		}
		take("a", 50, "")
		take("a", 15, "a guest may have 60 bugs a minute; try again in 5 s")
		time.Sleep(5 * time.Second)
		take("a", 15, "")
		time.Sleep(time.Minute)
		for i := range guestsPerServer {
			take(fmt.Sprint(i), 60, "")
		}
		take("b", 1, "all guests together")
		time.Sleep(time.Minute)
		if take("b", 1, ""); len(q.guests) != 1 {
			t.Errorf("%d guests are remembered", len(q.guests))
		}
	})
}

func TestAGuestIsKnownByAddress(t *testing.T) {
	for _, c := range []struct {
		remote    string
		forwarded []string
		proxied   bool
		want      string
	}{
		{"192.0.2.1:4000", nil, true, "192.0.2.1"},
		{"192.0.2.1:4000", []string{"192.0.2.9"}, false, "192.0.2.1"},
		{"127.0.0.1:4000", []string{"192.0.2.7", "192.0.2.8, 192.0.2.9"}, true, "192.0.2.9"},
		{"[2001:db8::5]:4000", nil, false, "2001:db8::/64"},
		{"[::ffff:192.0.2.1]:4000", nil, false, "192.0.2.1"},
	} {
		if got := GuestID(c.remote, c.forwarded, c.proxied); got != c.want {
			t.Errorf("%+v gave %s", c, got)
		}
	}
}
