// Package quota limits what guests do to the world.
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

// All guests together may use this many guests' quotas, so that a new address gains little.
const shares = 20

// A Quota is so many things a minute for each guest. It refills evenly.
type Quota struct {
	things  string
	aMinute int

	mu     sync.Mutex
	all    *rate.Limiter
	guests map[string]*rate.Limiter // only those who have used some lately
}

// New returns a quota of things, such as "actions".
func New(aMinute int, things string) *Quota {
	return &Quota{things: things, aMinute: aMinute, all: bucket(shares * aMinute), guests: map[string]*rate.Limiter{}}
}

func bucket(aMinute int) *rate.Limiter { return rate.NewLimiter(rate.Limit(aMinute)/60, aMinute) }

// Take uses some of a guest's quota, or none if there is too little left.
func (q *Quota) Take(guest string, n int) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	now, own := time.Now(), q.guests[guest]
	if own == nil {
		own = bucket(q.aMinute)
	}
	for i, b := range []*rate.Limiter{own, q.all} {
		if lack := float64(n) - b.TokensAt(now); lack > 0 {
			return problem.New(http.StatusTooManyRequests, "%s may have %d %s a minute; try again in %.0f s",
				[]string{"a guest", "all guests together"}[i], b.Burst(), q.things, math.Ceil(lack/float64(b.Limit())))
		}
	}
	maps.DeleteFunc(q.guests, func(_ string, b *rate.Limiter) bool { return b.TokensAt(now) >= float64(q.aMinute) })
	own.AllowN(now, n)
	q.all.AllowN(now, n)
	q.guests[guest] = own
	return nil
}

// Guest names a guest by their address, since they choose their own name and share one token.
// Behind a proxy it is the last that was forwarded, which is the one that the proxy saw.
func Guest(remote string, forwarded []string, proxied bool) string {
	from, _ := netip.ParseAddrPort(remote)
	address := from.Addr()
	if list := strings.Join(forwarded, ","); proxied {
		if last, err := netip.ParseAddr(strings.TrimSpace(list[strings.LastIndex(list, ",")+1:])); err == nil {
			address = last
		}
	}
	if address = address.Unmap(); address.Is6() {
		return netip.PrefixFrom(address, 64).Masked().String() // one machine may pick any address in it
	}
	return address.String()
}
