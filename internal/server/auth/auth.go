// Package auth decides who may use the server, and in which role.
//
// [Authenticator.Middleware] first checks the Host and Origin headers against [AllowedHosts], which blocks
// DNS rebinding and cross-site requests. If the server is shared, it then requires the host's or the guests'
// token, from the URL, a bearer header or a cookie. Handlers read the result with [RoleOf] and [RequireHost].
package auth

import (
	"context"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/server/problem"
)

// A Role is what a visitor may do. Each role has all the rights of the one before it.
type Role int

// The roles.
const (
	anonymous Role = iota
	Guest
	Host
)

func (r Role) String() string { return [...]string{"stranger", "guest", "host"}[r] }

type roleKey struct{}

// RoleOf returns the role of the visitor who made the context's request.
func RoleOf(ctx context.Context) Role {
	role, _ := ctx.Value(roleKey{}).(Role)
	return role
}

// RequireHost returns an error unless the visitor is the host. The action completes the words "only the host may".
func RequireHost(ctx context.Context, action string) error {
	if RoleOf(ctx) != Host {
		return problem.New(http.StatusForbidden, "only the host may %s", action)
	}
	return nil
}

// An Authenticator checks every request before it is routed.
type Authenticator struct {
	Hosts AllowedHosts
	// Tokens is nil if only this machine can reach the server, and then every visitor is the host.
	Tokens *Tokens
}

// Middleware rejects requests that are not allowed. It cancels a running request if its token is revoked.
func (a Authenticator) Middleware(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if p := a.Hosts.check(r); p != nil {
			p.Write(w)
			return
		}
		cred, p := a.authenticate(r)
		switch {
		case p != nil:
			writeRefusal(w, r, p)
		case a.Tokens != nil && r.URL.Query().Has("token") && r.Method == http.MethodGet:
			a.exchangeTokenForCookie(w, r, cred)
		default:
			ctx, cancel := context.WithCancel(context.WithValue(r.Context(), roleKey{}, cred.role))
			defer cancel()
			defer context.AfterFunc(cred.valid, cancel)()
			next.ServeHTTP(w, r.WithContext(ctx))
		}
	})
}

// authenticate returns the credential with the highest role among a request's tokens,
// so that a host who opens the guests' link stays the host.
func (a Authenticator) authenticate(r *http.Request) (best credential, _ *problem.Problem) {
	if a.Tokens == nil {
		if sign := proxySign(r); sign != "" {
			return best, problem.New(http.StatusForbidden,
				"this request came through a proxy, since it has %s; start the server with --public and its public address", sign)
		}
		return credential{role: Host, valid: context.Background()}, nil
	}
	offered := []string{r.URL.Query().Get("token"), strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")}
	if cookie, err := r.Cookie(a.Tokens.cookieName()); err == nil {
		offered = append(offered, cookie.Value)
	}
	for _, token := range offered {
		if cred := a.Tokens.lookup(token); cred.role > best.role {
			best = cred
		}
	}
	switch {
	case best.role != anonymous:
		return best, nil
	case strings.Join(offered, "") == "":
		return best, problem.New(http.StatusUnauthorized, "this server needs a token; open the link that its host gave you")
	}
	return best, problem.New(http.StatusUnauthorized, "this token is wrong, or was revoked; ask the host for a new link")
}

// proxyHeaders are the prefixes of the headers that common proxies, tunnels and load balancers add.
var proxyHeaders = []string{
	"Forwarded", "Via", "X-Forwarded-", "X-Real-Ip", "X-Client-Ip", "X-Cluster-Client-Ip", "True-Client-Ip",
	"X-Original-", "Cdn-Loop", "Cf-", "Fastly-", "Fly-", "Ngrok-", "Tailscale-", "X-Amzn-Trace-Id", "X-Arr-",
	"X-Envoy-", "X-Varnish", "Proxy-",
}

// proxySign describes why a request seems to have come through a proxy, or returns "".
func proxySign(r *http.Request) string {
	for name := range r.Header {
		if slices.ContainsFunc(proxyHeaders, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) {
			return "the header " + name
		}
	}
	// A plain proxy_pass in nginx adds no header, but it uses HTTP/1.0, which no browser does. Some health checks do.
	if !r.ProtoAtLeast(1, 1) && r.URL.Path != "/healthz" {
		return "the protocol HTTP/1.0"
	}
	// A browser sends the host name that its user typed. If its page is at another name, a proxy has replaced that.
	from, err := url.Parse(r.Referer())
	if err == nil && from.Host != "" && !strings.EqualFold(from.Host, r.Host) && r.Header.Get("Sec-Fetch-Site") == "same-origin" {
		return "a Referer that differs from its Host"
	}
	return ""
}

// exchangeTokenForCookie sets a cookie and redirects to the URL without its token,
// so that the token stays out of the browser's history and of shared links.
func (a Authenticator) exchangeTokenForCookie(w http.ResponseWriter, r *http.Request, cred credential) {
	const secondsPerYear = 365 * 24 * 60 * 60
	http.SetCookie(w, &http.Cookie{
		Name: a.Tokens.cookieName(), Value: cred.token, Path: "/", MaxAge: secondsPerYear,
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: a.Hosts.isHTTPS(r),
	})
	query := r.URL.Query()
	query.Del("token")
	// A path that began with two slashes would name another site.
	target := url.URL{Path: "/" + strings.TrimLeft(r.URL.Path, `/\`), RawQuery: query.Encode()}
	http.Redirect(w, r, target.String(), http.StatusSeeOther)
}

// writeRefusal answers a browser in plain text, and any other client with a problem document.
func writeRefusal(w http.ResponseWriter, r *http.Request, p *problem.Problem) {
	if p.Status == http.StatusUnauthorized {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	if strings.Contains(r.Header.Get("Accept"), "text/html") {
		http.Error(w, "Ludoprobe: "+p.Detail+".", p.Status)
		return
	}
	p.Write(w)
}
