package server

import (
	"context"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/ludoprobe/ludoprobe/internal/server/auth"
	"github.com/ludoprobe/ludoprobe/internal/server/jobs"
	"github.com/ludoprobe/ludoprobe/internal/server/openapi"
)

type idPath struct {
	ID string `path:"id" maxLength:"64"`
}

type cancelQuery struct {
	ID  string `path:"id" maxLength:"64"`
	Key string `query:"key" maxLength:"64" doc:"The job's cancel_key. A guest needs it for a job that was reused."`
}

type jobQuery struct {
	ID   string  `path:"id" maxLength:"64"`
	Wait float64 `query:"wait" minimum:"0" maximum:"30" doc:"Wait up to this many seconds for the job to end."`
}

func (s *server) routeJobs() {
	openapi.Register(s.api, openapi.Route{
		Pattern: "GET /jobs",
		ID:      "list-jobs",
		Summary: "List the running jobs (host only)",
	}, func(ctx context.Context, _ *struct{}) ([]jobs.Job, error) {
		return s.jobs.Running(), auth.RequireHost(ctx, "list jobs")
	})
	openapi.Register(s.api, openapi.Route{
		Pattern: "GET /jobs/{id}",
		ID:      "get-job",
		Summary: "Get a job's state and progress",
	}, func(ctx context.Context, in *jobQuery) (jobs.Job, error) {
		return s.jobs.Job(ctx, in.ID, time.Duration(in.Wait*float64(time.Second)))
	})
	openapi.Register(s.api, openapi.Route{
		Pattern: "DELETE /jobs/{id}",
		ID:      "cancel-job",
		Summary: "Cancel a job",
	}, func(ctx context.Context, in *cancelQuery) (jobs.Job, error) {
		return s.jobs.Cancel(ctx, in.ID, in.Key)
	})

	const resultPath = openapi.Root + "/jobs/{id}/result"
	s.api.Document().AddOperation(&huma.Operation{
		Method: http.MethodGet, Path: resultPath, OperationID: "get-job-result",
		Tags: []string{"jobs"}, Summary: "Get a job's result",
		Parameters: []*huma.Param{
			{Name: "id", In: "path", Required: true, Schema: &huma.Schema{Type: huma.TypeString}},
			envelopeParameter,
		},
		Responses: s.api.Responses("200", &huma.Response{Description: "The same response as the operation's own route"}),
	})
	s.api.Handle("GET "+resultPath, func(w http.ResponseWriter, r *http.Request) error {
		result, err := s.jobs.Result(r.Context(), r.PathValue("id"))
		if err == nil {
			writeResult(w, r, result, "result")
		}
		return err
	})
}
