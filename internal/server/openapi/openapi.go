// Package openapi registers the server's routes and builds their OpenAPI document, on top of huma.
//
// [Register] adds a typed route, whose input huma validates and describes. Routes that huma cannot describe,
// such as operations and the WebSocket, use [API.Handle] and add their own entry to [API.Document].
package openapi

import (
	"context"
	"log/slog"
	"net/http"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/ludoprobe/ludoprobe/internal/server/form"
	"github.com/ludoprobe/ludoprobe/internal/server/problem"
	"github.com/ludoprobe/ludoprobe/internal/version"
)

// Root is the path under which the API's routes are.
const Root = "/api/v1"

// An API is a set of routes with their OpenAPI document.
type API struct {
	Mux *http.ServeMux

	huma  huma.API
	log   *slog.Logger
	names schemaNames
}

// New returns an API with no routes but its document. It leaves out huma's documentation page, which loads from a CDN.
func New(log *slog.Logger) *API {
	a := &API{Mux: http.NewServeMux(), log: log}
	a.names = schemaNames{byType: map[reflect.Type]string{}, taken: map[string]reflect.Type{}}
	a.huma = humago.New(a.Mux, huma.Config{
		OpenAPI: &huma.OpenAPI{
			Info: &huma.Info{
				Title:       "Ludoprobe",
				Version:     version.Number,
				Description: "Each command is a route. The request's keys are its flags, and the response is its --json document.",
			},
			Components: &huma.Components{
				Schemas: huma.NewMapRegistry(schemaPrefix, a.names.nameOf),
				SecuritySchemes: map[string]*huma.SecurityScheme{
					"token": {Type: "http", Scheme: "bearer", Description: "The token in the host's or the guests' link."},
				},
			},
			Security: []map[string][]string{{"token": {}}, {}},
		},
		OpenAPIPath: "/openapi",
		Formats:     huma.DefaultFormats,
	})
	// These belong to no group, so they are named before any group is set.
	a.SchemaOf(problem.Problem{})
	a.SchemaOf(huma.ErrorModel{})
	a.TypeSchema(reflect.TypeFor[form.Upload]())
	return a
}

// Document returns the OpenAPI document.
func (a *API) Document() *huma.OpenAPI { return a.huma.OpenAPI() }

// Handle adds a route. If the handler returns an error, the response is that error as a problem document.
func (a *API) Handle(pattern string, handler func(http.ResponseWriter, *http.Request) error) {
	a.Mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		if err := handler(w, r); err != nil {
			a.problemOf(r.Context(), err).Write(w)
		}
	})
}

// A Route describes a typed route.
type Route struct {
	Pattern string // a method and a path under [Root], such as "GET /jobs"
	ID      string
	Summary string
	// Configure changes huma's settings for the route. It may be nil.
	Configure func(*huma.Operation)
}

// Register adds a typed route. Huma validates its input, and describes its input and output.
func Register[In, Out any](a *API, route Route, handler func(context.Context, *In) (Out, error)) {
	method, path, _ := strings.Cut(route.Pattern, " ")
	operation := huma.Operation{
		Method:      method,
		Path:        Root + path,
		OperationID: route.ID,
		Summary:     route.Summary,
		Tags:        strings.Split(path, "/")[1:2],
	}
	if route.Configure != nil {
		route.Configure(&operation)
	}
	if operation.MaxBodyBytes > 0 {
		operation.Middlewares = append(operation.Middlewares, refuseLargeBody(operation.MaxBodyBytes))
	}
	huma.Register(a.huma, operation, func(ctx context.Context, in *In) (*struct{ Body Out }, error) {
		out, err := handler(ctx, in)
		if err != nil {
			return nil, a.problemOf(ctx, err)
		}
		return &struct{ Body Out }{out}, nil
	})
}

// refuseLargeBody answers before huma does, because huma's own message gives the limit as a bare number of bytes.
func refuseLargeBody(limit int64) func(huma.Context, func(huma.Context)) {
	return func(ctx huma.Context, next func(huma.Context)) {
		if r, w := humago.Unwrap(ctx); r.ContentLength >= limit {
			problem.TooLarge(limit).Write(w)
			return
		}
		next(ctx)
	}
}

func (a *API) problemOf(ctx context.Context, err error) *problem.Problem {
	if ctx.Err() != nil {
		return problem.New(http.StatusServiceUnavailable, "the request was interrupted; try again")
	}
	p := problem.FromError(err, problem.At("body"))
	if p.Status >= http.StatusInternalServerError {
		a.log.Error("a request failed", "error", err)
	}
	return p
}

// SchemaOf returns huma's schema for a value's type.
func (a *API) SchemaOf(value any) *huma.Schema {
	return a.Document().Components.Schemas.Schema(reflect.TypeOf(value), true, "")
}

// JSONResponse describes a response whose body has this schema.
func JSONResponse(description string, schema *huma.Schema) *huma.Response {
	return &huma.Response{Description: description, Content: map[string]*huma.MediaType{"application/json": {Schema: schema}}}
}

// Responses describes a route that gives either this response or a problem document.
func (a *API) Responses(status string, success *huma.Response) map[string]*huma.Response {
	failure := &huma.Response{
		Description: "An error",
		Content:     map[string]*huma.MediaType{problem.MediaType: {Schema: a.SchemaOf(problem.Problem{})}},
	}
	return map[string]*huma.Response{status: success, "default": failure}
}
