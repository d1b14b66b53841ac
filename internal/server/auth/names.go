package auth

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/server/problem"
)

// Names are what the server may be called, besides localhost and the address at which it was reached.
// Another site can point a name of its own at this machine, so no other is answered.
type Names struct {
	Machine []string
	Public  *url.URL // behind a proxy; it may be nil
}

func (n Names) check(r *http.Request) *problem.Problem {
	if !n.isOurs(r) {
		return problem.New(http.StatusForbidden, "this server is not called %s; if it should be, start it with --public", fault.Quote(r.Host))
	}
	if origin := r.Header.Get("Origin"); origin != "" && !n.isOurOrigin(r, origin) {
		return problem.New(http.StatusForbidden, "a page of %s may not use this server", fault.Quote(origin))
	}
	return nil
}

func (n Names) isOurs(r *http.Request) bool {
	name := hostname(r)
	if ip, err := netip.ParseAddr(name); err == nil {
		reached, _ := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
		if ip.IsLoopback() || reached != nil && reached.IP.Equal(ip.AsSlice()) {
			return true
		}
	}
	return name == "localhost" || slices.Contains(n.Machine, name) || n.Public != nil && name == n.Public.Hostname()
}

// isOurOrigin minds the port, since another program on this machine is another site.
func (n Names) isOurOrigin(r *http.Request, origin string) bool {
	if n.Public != nil && strings.EqualFold(origin, n.Public.String()) {
		return true
	}
	return !n.secure(r) && strings.EqualFold(origin, "http://"+r.Host)
}

// secure reports whether a request came through the proxy's TLS.
func (n Names) secure(r *http.Request) bool {
	if n.Public == nil || n.Public.Scheme != "https" {
		return false
	}
	return hostname(r) == n.Public.Hostname() || r.Header.Get("X-Forwarded-Proto") == "https"
}

func hostname(r *http.Request) string {
	return strings.ToLower((&url.URL{Host: r.Host}).Hostname())
}
