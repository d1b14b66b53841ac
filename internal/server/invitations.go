package server

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"github.com/skip2/go-qrcode"

	"github.com/ludoprobe/ludoprobe/internal/server/auth"
	"github.com/ludoprobe/ludoprobe/internal/server/openapi"
	"github.com/ludoprobe/ludoprobe/internal/server/problem"
	"github.com/ludoprobe/ludoprobe/internal/version"
)

// A visitor is the role of the client on this server.
type visitor struct {
	Role    string `json:"role" enum:"guest,host"`
	Shared  bool   `json:"shared" doc:"Whether the server has a link for guests."`
	Version string `json:"version"`
}

type invitation struct {
	Link string `json:"link"`
	QR   []byte `json:"qr" doc:"The link's QR code, as a PNG."`
}

func (s *server) routeInvitations() {
	openapi.Register(s.api, openapi.Route{
		Pattern: "GET /visit",
		ID:      "get-visit",
		Summary: "Get the visitor's role",
	}, func(ctx context.Context, _ *struct{}) (visitor, error) {
		return visitor{Role: auth.RoleOf(ctx).String(), Shared: s.auth.Tokens != nil, Version: version.Number}, nil
	})
	openapi.Register(s.api, openapi.Route{
		Pattern: "GET /invitation",
		ID:      "get-invitation",
		Summary: "Get the guests' link (host only)",
	}, func(ctx context.Context, _ *struct{}) (invitation, error) {
		return s.invitation(ctx, false)
	})
	openapi.Register(s.api, openapi.Route{
		Pattern: "DELETE /invitation",
		ID:      "revoke-invitation",
		Summary: "Revoke the guests' link and get a new one (host only)",
	}, func(ctx context.Context, _ *struct{}) (invitation, error) {
		return s.invitation(ctx, true)
	})
}

func (s *server) invitation(ctx context.Context, revoke bool) (i invitation, err error) {
	if err = auth.RequireHost(ctx, "see or revoke the guests' link"); err != nil {
		return i, err
	}
	if s.auth.Tokens == nil {
		return i, problem.New(http.StatusNotFound, "this server has no guests; start it with --lan")
	}
	if revoke {
		if err = s.auth.Tokens.Revoke(ctx); err != nil {
			return i, err
		}
		s.log.Info("the guests' link was revoked")
	}
	const pixelsPerModule = -6 // a negative size means pixels for each square of the code
	i.Link = s.link(auth.Guest)
	i.QR, err = qrcode.Encode(i.Link, qrcode.Medium, pixelsPerModule)
	return i, err
}

func (s *server) link(role auth.Role) string { return s.address + "/?token=" + s.auth.Tokens.Of(role) }

// startupMessage is printed once the server is listening.
func (s *server) startupMessage() string {
	var text strings.Builder
	fmt.Fprintf(&text, "Ludoprobe is at %s\nIts world and results are kept in %s. Ctrl-C stops it.",
		s.address, s.store.Name())
	if s.auth.Tokens == nil {
		return text.String()
	}
	addLink := func(heading, link string) {
		fmt.Fprintf(&text, "\n\n%s\n%s", heading, link)
		if code, err := qrcode.New(link, qrcode.Low); err == nil { // fails only for a link of thousands of characters
			text.WriteString("\n" + strings.TrimSuffix(code.ToSmallString(false), "\n"))
		}
	}
	addLink("Host link, which can run scripts; keep it to yourself:", s.link(auth.Host))
	addLink("Guest link, for your friends:", s.link(auth.Guest))
	return text.String()
}
