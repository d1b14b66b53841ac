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

// AllowedHosts are the host names that the server answers to, besides localhost and its own IP address.
// Other names are refused, because another site could point its own name at this machine (DNS rebinding).
type AllowedHosts struct {
	Machine []string
	Public  *url.URL // the URL of the proxy in front of the server, or nil
}

func (n AllowedHosts) check(r *http.Request) *problem.Problem {
	if !n.allowsHost(r) {
		return problem.New(http.StatusForbidden,
			"this server does not answer to the name %s; to allow that name, start it with --public", fault.Quote(r.Host))
	}
	if origin := r.Header.Get("Origin"); origin != "" && !n.allowsOrigin(r, origin) {
		return problem.New(http.StatusForbidden, "a page from %s may not use this server", fault.Quote(origin))
	}
	return nil
}

func (n AllowedHosts) allowsHost(r *http.Request) bool {
	name := hostname(r)
	if ip, err := netip.ParseAddr(name); err == nil {
		reached, _ := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
		if ip.IsLoopback() || reached != nil && reached.IP.Equal(ip.AsSlice()) {
			return true
		}
	}
	return name == "localhost" || slices.Contains(n.Machine, name) || n.Public != nil && name == n.Public.Hostname()
}

// allowsOrigin compares ports too, since another program on this machine counts as another site.
func (n AllowedHosts) allowsOrigin(r *http.Request, origin string) bool {
	if n.Public != nil && strings.EqualFold(origin, n.Public.String()) {
		return true
	}
	return !n.isHTTPS(r) && strings.EqualFold(origin, "http://"+r.Host)
}

// isHTTPS reports whether a request came through the proxy's TLS.
func (n AllowedHosts) isHTTPS(r *http.Request) bool {
	if n.Public == nil || n.Public.Scheme != "https" {
		return false
	}
	return hostname(r) == n.Public.Hostname() || r.Header.Get("X-Forwarded-Proto") == "https"
}

func hostname(r *http.Request) string {
	return strings.ToLower((&url.URL{Host: r.Host}).Hostname())
}
