package server

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/coder/websocket"
	"github.com/danielgtaylor/huma/v2"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/server/problem"
	"github.com/ludoprobe/ludoprobe/internal/world/live"
)

const (
	viewPath        = apiRoot + "/world/view"
	mostRequestSize = 1 << 10
	mostReasonSize  = 123 // that a closing frame holds
)

func (s *server) routeView() {
	s.api.OpenAPI().AddOperation(&huma.Operation{
		Method: http.MethodGet, Path: viewPath, OperationID: "view-world", Summary: "Watch the world, over a WebSocket", Tags: []string{"world"},
		Description: `Send {"view": {"map", "x", "y", "width", "height"}} to see a rectangle, and {"seen": N} after every 16 messages. ` +
			"The messages are binary: the view whole, and then its changes. docs/operating/live-world.md has their form.",
		Responses: s.responses("101", &huma.Response{Description: "The WebSocket"}),
	})
	s.handle("GET "+viewPath, func(w http.ResponseWriter, r *http.Request) error {
		if !strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
			return problem.New(http.StatusUpgradeRequired, "this route is a WebSocket; a proxy must pass on the Upgrade and Connection headers")
		}
		viewer, err := s.hub.Join()
		if err != nil {
			return problem.New(http.StatusTooManyRequests, "%v", err)
		}
		defer viewer.Leave()
		// The gate has checked the origin, and unlike this library it knows the public name. Accept answers its own failures.
		if conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true}); err == nil {
			watch(r.Context(), conn, viewer)
		}
		return nil
	})
}

// watch carries a viewer's requests and messages until either way fails.
func watch(ctx context.Context, conn *websocket.Conn, viewer *live.Viewer) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	// Closing ends any read or write. That costs less than a context with a deadline for each message.
	context.AfterFunc(ctx, func() { _ = conn.CloseNow() })
	stuck := time.AfterFunc(live.Patience, stop)
	defer stuck.Stop()
	conn.SetReadLimit(mostRequestSize)
	go func() {
		defer stop()
		if err := hear(ctx, conn, viewer); fault.Is(err) {
			reason := err.Error()
			_ = conn.Close(websocket.StatusPolicyViolation, strings.ToValidUTF8(reason[:min(len(reason), mostReasonSize)], ""))
		}
	}()
	for {
		message, err := viewer.Next(ctx)
		if err != nil || conn.Write(context.Background(), websocket.MessageBinary, message) != nil {
			return
		}
		stuck.Reset(live.Patience) // even a still world has a pulse
	}
}

func hear(ctx context.Context, conn *websocket.Conn, viewer *live.Viewer) error {
	for {
		_, request, err := conn.Read(ctx)
		if err == nil {
			err = viewer.Hear(ctx, request)
		}
		if err != nil {
			return err
		}
	}
}
