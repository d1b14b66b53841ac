package server

import (
	"cmp"
	"net/http"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/ludoprobe/ludoprobe/internal/server/form"
	"github.com/ludoprobe/ludoprobe/internal/server/jobs"
	"github.com/ludoprobe/ludoprobe/internal/server/problem"
	"github.com/ludoprobe/ludoprobe/internal/version"
)

const (
	apiRoot       = "/api/v1"
	warningHeader = "Ludoprobe-Warning"
)

// newAPI leaves out huma's page of documentation, which loads from another site.
func newAPI(mux *http.ServeMux) huma.API {
	return humago.New(mux, huma.Config{
		OpenAPI: &huma.OpenAPI{
			Info: &huma.Info{
				Title: "Ludoprobe", Version: version.Number,
				Description: "Each command is a route. Its flags are the request's keys, and its --json document is the answer.",
			},
			Components: &huma.Components{
				Schemas:         huma.NewMapRegistry("#/components/schemas/", form.SchemaName),
				SecuritySchemes: map[string]*huma.SecurityScheme{"token": {Type: "http", Scheme: "bearer", Description: "From the host's or the guests' link."}},
			},
			Security: []map[string][]string{{"token": {}}, {}},
		},
		OpenAPIPath: "/openapi", Formats: huma.DefaultFormats,
	})
}

// Describe returns the API's OpenAPI document.
func Describe() *huma.OpenAPI {
	s := &server{}
	s.route()
	return s.api.OpenAPI()
}

// describe adds an operation's two routes to the document.
func (s *server) describe(r route) {
	document := s.api.OpenAPI()
	schemas := form.Describer{Registry: document.Components.Schemas}
	result := s.answer("The result", schemas.Of(r.Result))
	result.Headers = map[string]*huma.Param{warningHeader: {Description: "One for each warning, percent-encoded.", Schema: &huma.Schema{Type: huma.TypeString}}}

	call := huma.Operation{
		Method: http.MethodPost, Path: apiRoot + "/" + r.name, OperationID: strings.ReplaceAll(r.name, "/", "-"),
		Tags: []string{cmp.Or(r.topic, "other")}, Summary: r.Summary, Description: r.Help,
		RequestBody: &huma.RequestBody{Content: map[string]*huma.MediaType{"application/json": {Schema: schemas.Inputs(r.NewCall())}}},
		Responses:   s.responses("200", result),
	}
	if formats := jobs.Formats(r.Output); len(formats) > 0 {
		out := &huma.Schema{Type: huma.TypeString}
		for _, format := range formats {
			out.Enum = append(out.Enum, format)
		}
		call.Parameters = []*huma.Param{{Name: "out", In: "query", Description: "Answer with a file of this format, as --out saves it.", Schema: out}}
	}
	document.AddOperation(&call)

	job := call
	job.Path, job.OperationID, job.Summary = apiRoot+"/jobs/"+r.name, "start-"+call.OperationID, r.Summary+", as a job"
	job.Responses = s.responses("202", s.answer("The job", s.schemaOf(jobs.Job{})))
	job.Parameters = append(job.Parameters, &huma.Param{
		Name: "reuse", In: "query", Schema: &huma.Schema{Type: huma.TypeBoolean},
		Description: "If the same request was made with reuse before, and is running or done, answer with that job.",
	})
	document.AddOperation(&job)
}

func (s *server) schemaOf(value any) *huma.Schema {
	return s.api.OpenAPI().Components.Schemas.Schema(reflect.TypeOf(value), true, "")
}

func (s *server) answer(description string, schema *huma.Schema) *huma.Response {
	return &huma.Response{Description: description, Content: map[string]*huma.MediaType{"application/json": {Schema: schema}}}
}

func (s *server) responses(status string, success *huma.Response) map[string]*huma.Response {
	failure := &huma.Response{Description: "A problem", Content: map[string]*huma.MediaType{problem.MediaType: {Schema: s.schemaOf(problem.Problem{})}}}
	return map[string]*huma.Response{status: success, "default": failure}
}
