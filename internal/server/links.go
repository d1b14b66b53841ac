package server

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"github.com/skip2/go-qrcode"

	"github.com/ludoprobe/ludoprobe/internal/server/auth"
	"github.com/ludoprobe/ludoprobe/internal/server/problem"
	"github.com/ludoprobe/ludoprobe/internal/version"
)

// A visit says who the visitor is to this server.
type visit struct {
	Role    string `json:"role" enum:"guest,host"`
	Shared  bool   `json:"shared" doc:"Whether the server has a link for guests."`
	Version string `json:"version"`
}

type invitation struct {
	Link string `json:"link"`
	QR   []byte `json:"qr" doc:"The link's QR code, as a PNG."`
}

func (s *server) routeLinks() {
	register(s, "GET /visit", "get-visit", "Say what the visitor may do", func(ctx context.Context, _ *struct{}) (visit, error) {
		return visit{auth.RoleOf(ctx).String(), s.gate.Tokens != nil, version.Number}, nil
	})
	register(s, "GET /invitation", "get-invitation", "Get the guests' link, for the host", func(ctx context.Context, _ *struct{}) (invitation, error) {
		return s.invite(ctx, false)
	})
	register(s, "DELETE /invitation", "revoke-invitation", "Revoke the guests' link and get a new one, for the host", func(ctx context.Context, _ *struct{}) (invitation, error) {
		return s.invite(ctx, true)
	})
}

func (s *server) invite(ctx context.Context, anew bool) (i invitation, err error) {
	if err = auth.HostOnly(ctx, "see or revoke the guests' link"); err != nil {
		return i, err
	}
	if s.gate.Tokens == nil {
		return i, problem.New(http.StatusNotFound, "this server has no guests; start it with --lan")
	}
	if anew {
		if err = s.gate.Tokens.Revoke(ctx); err != nil {
			return i, err
		}
		s.log.Info("the guests' link was revoked")
	}
	const pixelsAModule = -6
	i.Link = s.link(auth.Guest)
	i.QR, err = qrcode.Encode(i.Link, qrcode.Medium, pixelsAModule)
	return i, err
}

func (s *server) link(role auth.Role) string { return s.address + "/?token=" + s.gate.Tokens.Of(role) }

// greeting is what the server says once it listens.
func (s *server) greeting() string {
	var text strings.Builder
	fmt.Fprintf(&text, "Ludoprobe is at %s\nIts world and results are kept in %s. Ctrl-C stops it.", s.address, s.store.Name())
	if s.gate.Tokens == nil {
		return text.String()
	}
	for i, heading := range []string{"Host link, which runs scripts; keep it to yourself:", "Guest link, for your friends:"} {
		link := s.link([]auth.Role{auth.Host, auth.Guest}[i])
		fmt.Fprintf(&text, "\n\n%s\n%s", heading, link)
		if code, err := qrcode.New(link, qrcode.Low); err == nil { // only a link of thousands of letters has none
			text.WriteString("\n" + strings.TrimSuffix(code.ToSmallString(false), "\n"))
		}
	}
	return text.String()
}
