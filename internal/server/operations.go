package server

import (
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"reflect"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/ops"
	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/internal/server/auth"
	"github.com/ludoprobe/ludoprobe/internal/server/form"
	"github.com/ludoprobe/ludoprobe/internal/server/jobs"
	"github.com/ludoprobe/ludoprobe/internal/server/openapi"
	"github.com/ludoprobe/ludoprobe/internal/server/problem"
	"github.com/ludoprobe/ludoprobe/internal/server/tasks"
	"github.com/ludoprobe/ludoprobe/internal/version"
)

// An operationRoute is an operation with its route's name, such as goblins/tournament.
type operationRoute struct {
	name, topic string
	op.Op
}

// routeOperations adds two routes for each operation: one waits for the result, and one starts a job.
func (s *server) routeOperations() {
	for _, topic := range ops.Topics() {
		s.api.SetGroup(topic.Name)
		for _, operation := range topic.Ops {
			// An input with an environment variable names a resource of this machine, such as a database.
			// A request must not choose that, so such operations get no route.
			if slices.ContainsFunc(operation.NewCall().Inputs, func(input op.Input) bool { return input.Env != "" }) {
				continue
			}
			r := operationRoute{name: tasks.RouteName(topic, operation), topic: topic.Name, Op: operation}
			s.describe(r)
			s.api.Handle("POST "+openapi.Root+"/"+r.name, func(w http.ResponseWriter, req *http.Request) error {
				return s.handleCall(w, req, r)
			})
			s.api.Handle("POST "+openapi.Root+"/jobs/"+r.name, func(w http.ResponseWriter, req *http.Request) error {
				return s.handleStartJob(w, req, r)
			})
		}
	}
}

// describe adds an operation's two routes to the OpenAPI document.
func (s *server) describe(r operationRoute) {
	result := openapi.JSONResponse("The result", s.api.TypeSchema(r.Result))
	result.Headers = map[string]*huma.Param{warningHeader: {
		Description: "One for each warning, percent-encoded, up to about 2 KB in all.",
		Schema:      &huma.Schema{Type: huma.TypeString},
	}}
	body := &huma.MediaType{Schema: s.api.InputSchema(r.NewCall())}
	call := huma.Operation{
		Method:      http.MethodPost,
		Path:        openapi.Root + "/" + r.name,
		OperationID: strings.ReplaceAll(r.name, "/", "-"),
		Tags:        []string{r.topic},
		Summary:     r.Summary,
		Description: r.Help,
		RequestBody: &huma.RequestBody{Content: map[string]*huma.MediaType{"application/json": body}},
		Responses:   s.api.Responses("200", result),
	}
	if formats := tasks.Formats(r.Output); len(formats) > 0 {
		out := &huma.Schema{Type: huma.TypeString}
		for _, format := range formats {
			out.Enum = append(out.Enum, format)
		}
		call.Parameters = []*huma.Param{{
			Name: "out", In: "query", Schema: out,
			Description: "Respond with a file in this format, as --out would save it.",
		}}
	}
	job := call
	call.Parameters = append(slices.Clip(call.Parameters), envelopeParameter)
	s.api.Document().AddOperation(&call)

	job.Path = openapi.Root + "/jobs/" + r.name
	job.OperationID = "start-" + call.OperationID
	job.Summary = r.Summary + ", as a job"
	job.Responses = s.api.Responses("202", openapi.JSONResponse("The job", s.api.SchemaOf(jobs.Job{})))
	job.Parameters = append(job.Parameters, &huma.Param{
		Name: "reuse", In: "query", Schema: &huma.Schema{Type: huma.TypeBoolean},
		Description: "If the same request was already made with reuse, and its job is running or done, return that job.",
	})
	s.api.Document().AddOperation(&job)
}

func (s *server) handleCall(w http.ResponseWriter, req *http.Request, r operationRoute) error {
	task, _, err := r.readTask(req)
	if err != nil {
		return err
	}
	result, err := s.jobs.Call(req.Context(), task)
	if err == nil {
		writeResult(w, req, result, r.Name)
	}
	return err
}

func (s *server) handleStartJob(w http.ResponseWriter, req *http.Request, r operationRoute) error {
	task, call, err := r.readTask(req)
	if err != nil {
		return err
	}
	task.Label = r.label(call)
	var id string
	if req.URL.Query().Get("reuse") == "true" {
		// The role is part of the ID, because each role has its own limits.
		id = contentHash(task.Body, fmt.Appendln(nil, r.name, task.Format, task.ByGuest, version.Number))
	}
	job, err := s.jobs.Start(req.Context(), id, task)
	if err != nil {
		return err
	}
	w.Header().Set("Location", openapi.Root+"/jobs/"+id)
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(http.StatusAccepted)
	_ = huma.DefaultJSONFormat.Marshal(w, job) // fails only if the client has disconnected
	return nil
}

// label describes a call by its operation and the inputs that differ from their defaults,
// such as "goblins tournament: entries spring.csv (412 bytes), games 500".
func (r operationRoute) label(call op.Call) string {
	const maxValueLength, maxLength = 40, 200
	var given []string
	for i, unset := range r.NewCall().Inputs {
		input := call.Inputs[i]
		if reflect.DeepEqual(input.Value.Interface(), unset.Value.Interface()) {
			continue
		}
		var values []string
		for _, file := range input.Files() {
			values = append(values, fmt.Sprintf("%s (%s)", file.Name, render.Count(len(file.Data), "byte")))
		}
		if values == nil {
			values = []string{describeValue(input.Value)}
		}
		given = append(given, input.Name+" "+fault.Truncate(strings.Join(values, " "), maxValueLength))
	}
	label := strings.ReplaceAll(r.name, "/", " ")
	if given != nil {
		label += ": " + strings.Join(given, ", ")
	}
	return fault.Truncate(label, maxLength)
}

func describeValue(value reflect.Value) string {
	switch value := reflect.Indirect(value).Interface().(type) {
	case op.TextOrFile:
		return value.Text
	case op.Folder:
		return value.Name
	default:
		return fmt.Sprint(value)
	}
}

// contentHash returns an id that only someone who has the contents can compute.
func contentHash(contents ...[]byte) string {
	hash := sha256.New()
	for _, part := range contents {
		hash.Write(part)
	}
	return fmt.Sprintf("%.12x", hash.Sum(nil))
}

// readTask decodes a request into a task and its inputs, and checks that the visitor may run it.
func (r operationRoute) readTask(req *http.Request) (task jobs.Request, call op.Call, err error) {
	ctx := req.Context()
	task = jobs.Request{
		Task:    tasks.Task{Operation: r.name, Format: req.URL.Query().Get("out"), ByGuest: auth.RoleOf(ctx) != auth.Host},
		Batched: r.Batched,
	}
	if formats := tasks.Formats(r.Output); task.Format != "" && !slices.Contains(formats, task.Format) {
		err = fault.Newf("%s has no file output; remove the out parameter", r.name)
		if len(formats) > 0 {
			err = fault.Unknown("format", task.Format, formats)
		}
		return task, call, problem.FromError(err, problem.At("query.out"))
	}
	if r.HostOnly {
		if err := auth.RequireHost(ctx, "use "+r.name+", which can need gigabytes of memory"); err != nil {
			return task, call, err
		}
	}
	if task.Body, err = io.ReadAll(req.Body); err != nil {
		return task, call, err
	}
	call = r.NewCall()
	if err := form.Decode(call, task.Body); err != nil {
		return task, call, err
	}
	if slices.ContainsFunc(call.Inputs, func(input op.Input) bool { return input.Script && input.Files() != nil }) {
		return task, call, auth.RequireHost(ctx, "run scripts")
	}
	return task, call, nil
}
