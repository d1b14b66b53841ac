package server

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/ludoprobe/ludoprobe/internal/server/openapi"
	"github.com/ludoprobe/ludoprobe/internal/server/problem"
	"github.com/ludoprobe/ludoprobe/internal/store"
)

const (
	maxDraftSize  = 8 << 20
	maxDraftsSize = 256 << 20
)

// A draft is a page's inputs, stored because they are too long for its URL.
type draft struct {
	Version int    `json:"version" minimum:"1" maximum:"1"`
	Inputs  string `json:"inputs" doc:"The inputs as they would appear after the # in the page's URL."`
}

type draftID struct {
	ID string `json:"id"`
}

func (s *server) routeDrafts() {
	drafts := s.store.Documents("drafts", maxDraftsSize)
	openapi.Register(s.api, openapi.Route{
		Pattern: "POST /drafts",
		ID:      "store-draft",
		Summary: "Store a page's inputs",
		Configure: func(o *huma.Operation) {
			o.MaxBodyBytes = maxDraftSize
			o.BodyReadTimeout = readTimeout
		},
	}, func(ctx context.Context, in *struct{ Body draft }) (draftID, error) {
		data, err := json.Marshal(in.Body)
		if err != nil {
			return draftID{}, err
		}
		if len(data) > maxDraftSize { // escapes can make it larger than the body was
			return draftID{}, problem.TooLarge(maxDraftSize)
		}
		id := contentHash(data)
		return draftID{id}, drafts.Put(ctx, id, data)
	})

	openapi.Register(s.api, openapi.Route{
		Pattern: "GET /drafts/{id}",
		ID:      "get-draft",
		Summary: "Get a page's stored inputs",
	}, func(ctx context.Context, in *idPath) (stored draft, _ error) {
		data, err := drafts.Get(ctx, in.ID)
		if errors.Is(err, store.ErrNoDocument) {
			return stored, problem.New(http.StatusNotFound,
				"this link's inputs are not on this server: the link is from another server, "+
					"or its inputs were deleted because only recent ones are kept")
		}
		if err == nil {
			err = json.Unmarshal(data, &stored)
		}
		return stored, err
	})
}
