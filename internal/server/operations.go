package server

import (
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/url"
	"path"
	"slices"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/ops"
	"github.com/ludoprobe/ludoprobe/internal/server/auth"
	"github.com/ludoprobe/ludoprobe/internal/server/form"
	"github.com/ludoprobe/ludoprobe/internal/server/jobs"
	"github.com/ludoprobe/ludoprobe/internal/server/problem"
	"github.com/ludoprobe/ludoprobe/internal/version"
)

// A route is an operation of the catalog, under a name such as goblins/tournament.
type route struct {
	name, topic string
	op.Op
}

// routeOperations offers each operation twice: to be waited for, and as a job.
func (s *server) routeOperations() {
	for _, topic := range ops.Topics() {
		for _, operation := range topic.Ops {
			// What the environment may fill in is the machine's own business, such as a database to open.
			if slices.ContainsFunc(operation.NewCall().Inputs, func(input op.Input) bool { return input.Env != "" }) {
				continue
			}
			r := route{path.Join(topic.Name, operation.Name), topic.Name, operation}
			s.describe(r)
			s.handle("POST "+apiRoot+"/"+r.name, func(w http.ResponseWriter, req *http.Request) error { return s.call(w, req, r) })
			s.handle("POST "+apiRoot+"/jobs/"+r.name, func(w http.ResponseWriter, req *http.Request) error { return s.start(w, req, r) })
		}
	}
}

func (s *server) call(w http.ResponseWriter, req *http.Request, r route) error {
	task, _, err := r.read(req)
	if err != nil {
		return err
	}
	result, err := s.jobs.Call(req.Context(), task)
	if err == nil {
		writeResult(w, result, r.Name)
	}
	return err
}

func (s *server) start(w http.ResponseWriter, req *http.Request, r route) error {
	task, body, err := r.read(req)
	if err != nil {
		return err
	}
	id := rand.Text()
	if req.URL.Query().Get("reuse") == "true" {
		id = nameOf(fmt.Appendln(body, r.name, task.Format, task.ByGuest, version.Number)) // each role has its own limits
	}
	job, err := s.jobs.Start(req.Context(), id, task)
	if err != nil {
		return err
	}
	w.Header().Set("Location", apiRoot+"/jobs/"+id)
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(http.StatusAccepted)
	_ = s.api.Marshal(w, "application/json", job) // a client that has gone needs no answer
	return nil
}

// nameOf names some contents, in a way that only those who have them can work out.
func nameOf(contents []byte) string { return fmt.Sprintf("%.12x", sha256.Sum256(contents)) }

// read makes a task of a request, if its sender may ask for that.
func (r route) read(req *http.Request) (task jobs.Task, body []byte, err error) {
	ctx := req.Context()
	task = jobs.Task{
		Operation: r.name, Call: r.NewCall(), Format: req.URL.Query().Get("out"),
		ByGuest: auth.RoleOf(ctx) != auth.Host, Batched: r.Batched,
	}
	if formats := jobs.Formats(r.Output); task.Format != "" && !slices.Contains(formats, task.Format) {
		err = fault.Newf("%s saves no file; leave out out", r.name)
		if len(formats) > 0 {
			err = fault.Unknown("format", task.Format, formats)
		}
		return task, nil, problem.Of(err, problem.At("query.out"))
	}
	if r.Costly {
		err = auth.HostOnly(ctx, "use "+r.name+", which can take gigabytes")
	}
	if err == nil {
		body, err = io.ReadAll(req.Body)
	}
	if err == nil {
		err = form.Fill(task.Call, body)
	}
	if err == nil && slices.ContainsFunc(task.Call.Inputs, func(input op.Input) bool { return input.Script && input.Files() != nil }) {
		err = auth.HostOnly(ctx, "run scripts")
	}
	return task, body, err
}

func writeResult(w http.ResponseWriter, result jobs.Result, name string) {
	for _, warning := range result.Warnings {
		w.Header().Add(warningHeader, url.PathEscape(warning))
	}
	w.Header().Set("Content-Type", mediaType(result.Format))
	if result.Format != "" {
		w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name + "." + result.Format}))
	}
	_, _ = w.Write(result.Data)
}

func mediaType(format string) string {
	if format == "" {
		return "application/json"
	}
	if known := mime.TypeByExtension("." + format); known != "" {
		return known
	}
	return "application/octet-stream"
}
