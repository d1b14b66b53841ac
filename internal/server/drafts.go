package server

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/ludoprobe/ludoprobe/internal/server/problem"
	"github.com/ludoprobe/ludoprobe/internal/store"
)

const (
	mostDraftSize = 8 << 20
	draftRoom     = 256 << 20
)

// A draft is a page's inputs, when they are too large for its address.
type draft struct {
	Version int    `json:"version" minimum:"1" maximum:"1"`
	Inputs  string `json:"inputs" doc:"As they would stand after the # of the address."`
}

type draftName struct {
	ID string `json:"id"`
}

func (s *server) routeDrafts() {
	shelf := s.store.Shelf("drafts", draftRoom)
	register(s, "POST /drafts", "store-draft", "Store a page's inputs", func(ctx context.Context, in *struct{ Body draft }) (draftName, error) {
		data, err := json.Marshal(in.Body)
		if err != nil {
			return draftName{}, err
		}
		if len(data) > mostDraftSize { // escapes can make it larger than the body was
			return draftName{}, problem.TooLarge(mostDraftSize)
		}
		return draftName{nameOf(data)}, shelf.Put(ctx, nameOf(data), data)
	}, func(o *huma.Operation) { o.MaxBodyBytes, o.BodyReadTimeout = mostDraftSize, bodyTime })

	register(s, "GET /drafts/{id}", "get-draft", "Get a page's stored inputs", func(ctx context.Context, in *byID) (stored draft, _ error) {
		data, err := shelf.Get(ctx, in.ID)
		if errors.Is(err, store.ErrNotShelved) {
			return stored, problem.New(http.StatusNotFound, "this link's inputs are not on this server: it is from another, or they have made way for newer ones")
		}
		if err == nil {
			err = json.Unmarshal(data, &stored)
		}
		return stored, err
	})
}
