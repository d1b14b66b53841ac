package server

import (
	"context"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/ludoprobe/ludoprobe/internal/server/auth"
	"github.com/ludoprobe/ludoprobe/internal/server/jobs"
)

type byID struct {
	ID string `path:"id" maxLength:"64"`
}

type jobQuery struct {
	ID   string  `path:"id" maxLength:"64"`
	Wait float64 `query:"wait" minimum:"0" maximum:"30" doc:"Wait this many seconds for it to end."`
}

func (s *server) routeJobs() {
	register(s, "GET /jobs", "list-jobs", "List the running jobs, for the host", func(ctx context.Context, _ *struct{}) ([]jobs.Job, error) {
		return s.jobs.Running(), auth.HostOnly(ctx, "list jobs")
	})
	register(s, "GET /jobs/{id}", "get-job", "Say how a job is going", func(ctx context.Context, in *jobQuery) (jobs.Job, error) {
		return s.jobs.Job(ctx, in.ID, time.Duration(in.Wait*float64(time.Second)))
	})
	register(s, "DELETE /jobs/{id}", "cancel-job", "Cancel a job", func(ctx context.Context, in *byID) (jobs.Job, error) {
		return s.jobs.Cancel(ctx, in.ID)
	})

	const resultPath = apiRoot + "/jobs/{id}/result"
	s.api.OpenAPI().AddOperation(&huma.Operation{
		Method: http.MethodGet, Path: resultPath, OperationID: "get-job-result", Tags: []string{"jobs"}, Summary: "Get a job's result",
		Parameters: []*huma.Param{{Name: "id", In: "path", Required: true, Schema: &huma.Schema{Type: huma.TypeString}}},
		Responses:  s.responses("200", &huma.Response{Description: "What the operation's own route answers"}),
	})
	s.handle("GET "+resultPath, func(w http.ResponseWriter, r *http.Request) error {
		result, err := s.jobs.Result(r.Context(), r.PathValue("id"))
		if err == nil {
			writeResult(w, result, "result")
		}
		return err
	})
}
