// Package auth decides who may use the server, and as what.
package auth

import (
	"context"
	"net/http"
	"net/url"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/server/problem"
)

// A Role is what a visitor may do. Each may do all that the one before it may.
type Role int

// The roles.
const (
	stranger Role = iota
	Guest
	Host
)

func (r Role) String() string { return [...]string{"stranger", "guest", "host"}[r] }

type roleKey struct{}

// RoleOf returns the role of whoever made the request that a context belongs to.
func RoleOf(ctx context.Context) Role {
	role, _ := ctx.Value(roleKey{}).(Role)
	return role
}

// HostOnly refuses a guest. The deed completes the words "only the host may".
func HostOnly(ctx context.Context, deed string) error {
	if RoleOf(ctx) != Host {
		return problem.New(http.StatusForbidden, "only the host may %s", deed)
	}
	return nil
}

// A Gate stands before every route.
type Gate struct {
	Names Names
	// Tokens is nil if only this machine can reach the server, and then every visitor is the host.
	Tokens *Tokens
}

// Guard returns a handler that lets through only those who may come in. A request ends if its link is revoked.
func (g Gate) Guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if p := g.Names.check(r); p != nil {
			p.Write(w)
			return
		}
		pass, p := g.passOf(r)
		switch {
		case p != nil:
			refuse(w, r, p)
		case g.Tokens != nil && r.URL.Query().Has("token") && r.Method == http.MethodGet:
			g.trade(w, r, pass)
		default:
			ctx, cancel := context.WithCancel(context.WithValue(r.Context(), roleKey{}, pass.role))
			defer cancel()
			defer context.AfterFunc(pass.valid, cancel)()
			next.ServeHTTP(w, r.WithContext(ctx))
		}
	})
}

// passOf takes the best of a request's tokens, so that a host who opens the guests' link stays the host.
func (g Gate) passOf(r *http.Request) (best pass, _ *problem.Problem) {
	if g.Tokens == nil {
		if r.Header.Get("X-Forwarded-For")+r.Header.Get("Forwarded") != "" {
			return best, problem.New(http.StatusForbidden, "this request came through a proxy; start the server with --public and its public address")
		}
		return pass{role: Host, valid: context.Background()}, nil
	}
	offered := []string{r.URL.Query().Get("token"), strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")}
	if cookie, err := r.Cookie(g.Tokens.cookie()); err == nil {
		offered = append(offered, cookie.Value)
	}
	for _, token := range offered {
		if pass := g.Tokens.passFor(token); pass.role > best.role {
			best = pass
		}
	}
	switch {
	case best.role != stranger:
		return best, nil
	case strings.Join(offered, "") == "":
		return best, problem.New(http.StatusUnauthorized, "this server needs a token; open the link that its host gave you")
	}
	return best, problem.New(http.StatusUnauthorized, "this token is wrong, or was revoked; ask the host for a new link")
}

// trade swaps the token in an address for a cookie, so that it stays out of the history and of shared links.
func (g Gate) trade(w http.ResponseWriter, r *http.Request, pass pass) {
	const aYear = 365 * 24 * 60 * 60
	http.SetCookie(w, &http.Cookie{
		Name: g.Tokens.cookie(), Value: pass.token, Path: "/", MaxAge: aYear,
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: g.Names.secure(r),
	})
	query := r.URL.Query()
	query.Del("token")
	// A path that began with two slashes would name another site.
	onward := url.URL{Path: "/" + strings.TrimLeft(r.URL.Path, `/\`), RawQuery: query.Encode()}
	http.Redirect(w, r, onward.String(), http.StatusSeeOther)
}

// refuse answers a person in words, and a program with the problem.
func refuse(w http.ResponseWriter, r *http.Request, p *problem.Problem) {
	if p.Status == http.StatusUnauthorized {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	if strings.Contains(r.Header.Get("Accept"), "text/html") {
		http.Error(w, "Ludoprobe: "+p.Detail+".", p.Status)
		return
	}
	p.Write(w)
}
