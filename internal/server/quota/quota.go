// Package quota rate-limits what guests do to the world, with a token bucket for each guest and one for all together.
package quota

import (
	"maps"
	"math"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/ludoprobe/ludoprobe/internal/server/problem"
)

// All guests together get this many quotas, so that changing one's address gains little.
const guestsPerServer = 20

// A Quota allows each guest a number of units a minute. It refills continuously.
type Quota struct {
	unit      string
	perMinute int

	mu     sync.Mutex
	all    *rate.Limiter
	guests map[string]*rate.Limiter // only guests whose bucket is not full
}

// New returns a quota for a unit such as "actions".
func New(perMinute int, unit string) *Quota {
	return &Quota{unit: unit, perMinute: perMinute, all: newLimiter(guestsPerServer * perMinute), guests: map[string]*rate.Limiter{}}
}

func newLimiter(perMinute int) *rate.Limiter {
	return rate.NewLimiter(rate.Limit(perMinute)/60, perMinute)
}

// Take uses n units of a guest's quota. If too few are left, it uses none and returns an error.
func (q *Quota) Take(guest string, n int) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	now := time.Now()
	own := q.guests[guest]
	if own == nil {
		own = newLimiter(q.perMinute)
	}
	for i, b := range []*rate.Limiter{own, q.all} {
		if missing := float64(n) - b.TokensAt(now); missing > 0 {
			return problem.New(http.StatusTooManyRequests, "%s may have %d %s a minute; try again in %.0f s",
				[]string{"a guest", "all guests together"}[i], b.Burst(), q.unit, math.Ceil(missing/float64(b.Limit())))
		}
	}
	maps.DeleteFunc(q.guests, func(_ string, b *rate.Limiter) bool { return b.TokensAt(now) >= float64(q.perMinute) })
	own.AllowN(now, n)
	q.all.AllowN(now, n)
	q.guests[guest] = own
	return nil
}

// Refund gives back n units that a guest took for something that was then refused.
func (q *Quota) Refund(guest string, n int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	now := time.Now()
	q.all.AllowN(now, -n) // a limiter drops any tokens above its burst when it is next used
	if own := q.guests[guest]; own != nil {
		own.AllowN(now, -n)
	}
}

// GuestID identifies a guest by IP address, since guests choose their own names and share one token.
// Behind a proxy it uses the last X-Forwarded-For address, which is the one that the proxy saw.
func GuestID(remote string, forwarded []string, proxied bool) string {
	from, _ := netip.ParseAddrPort(remote)
	address := from.Addr()
	if list := strings.Join(forwarded, ","); proxied {
		if last, err := netip.ParseAddr(strings.TrimSpace(list[strings.LastIndex(list, ",")+1:])); err == nil {
			address = last
		}
	}
	address = address.Unmap()
	if address.Is6() {
		return netip.PrefixFrom(address, 64).Masked().String() // one machine may use any address in its /64
	}
	return address.String()
}
