package server_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/ludoprobe/ludoprobe/internal/proctest"
	"github.com/ludoprobe/ludoprobe/internal/server/jobs"
	"github.com/ludoprobe/ludoprobe/internal/server/servertest"
	"github.com/ludoprobe/ludoprobe/internal/store/storetest"
)

const (
	contests = "POST /api/v1/jobs/goblins/tournament"
	short    = `{"games": 2, "worlds": ["small"]}`
	endless  = `{"games": 20000}` // the most that a guest may ask for, which takes minutes
)

func job(t *testing.T, answer servertest.Response, status int) jobs.Job {
	t.Helper()
	return servertest.Decode[jobs.Job](t, answer.Expect(t, status).Body)
}

func TestFinishedJobsAndDraftsSurviveAKill(t *testing.T) {
	t.Parallel()
	storetest.OnBoth(t, func(t *testing.T, address string) {
		s := servertest.Start(t, "--db", address)
		finished := job(t, s.Do(contests+"?reuse=true", short), 202)
		s.Do("GET /api/v1/jobs/"+finished.ID+"?wait=30", "").Expect(t, 200, `"done"`, "so few games")
		failed := job(t, s.Do(contests, `{"games": -1}`), 202)
		s.Do("GET /api/v1/jobs/"+failed.ID+"?wait=30", "").Expect(t, 200, `"failed"`)
		interrupted := job(t, s.Do(contests, endless), 202)
		saved := s.Do("POST /api/v1/drafts", `{"version": 1, "inputs": "a=Żółć"}`).Expect(t, 200)
		draft := servertest.Decode[struct{ ID string }](t, saved.Body)

		s.Restart()
		want := s.Do("POST /api/v1/goblins/tournament", short).Expect(t, 200).Body
		s.Do("GET /api/v1/jobs/"+finished.ID+"/result", "").Expect(t, 200, want)
		s.Do(contests+"?reuse=true", short).Expect(t, 202, finished.ID, `"done"`)
		s.Do("GET /api/v1/jobs/"+failed.ID+"/result", "").Expect(t, 422, "body.games")
		s.Do("GET /api/v1/jobs/"+interrupted.ID, "").Expect(t, 404, "start it again")
		s.Do("GET /api/v1/drafts/"+draft.ID, "").Expect(t, 200, "a=Żółć")
	})
}

func TestJobsShowProgressHaveALimitAndCanBeCancelled(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, "--lan", "--workers", "1")
	guest := servertest.Bearer(s.Guest)
	var path string
	for range 4 {
		path = "/api/v1/jobs/" + job(t, s.Do(contests, endless, guest), 202).ID
	}
	s.Do(contests, short, guest).Expect(t, 429, "busy with 4 jobs")
	hosts := "/api/v1/jobs/" + job(t, s.Do(contests, endless), 202).ID
	s.Do("DELETE "+hosts, "", guest).Expect(t, 403, "only the host may")
	s.Do("DELETE "+hosts, "").Expect(t, 200)

	s.WaitUntil("it has progress", func() bool { return job(t, s.Do("GET "+path, ""), 200).Progress.Done > 0 })
	s.Do("GET "+path+"/result", "").Expect(t, 409, "still running")
	s.Do("DELETE "+path, "", guest).Expect(t, 200)
	s.Do("GET "+path+"?wait=30", "").Expect(t, 200, `"cancelled"`)
	s.Do(contests, short, guest).Expect(t, 202)
}

func TestOnlyTheStarterOrTheHostCancelsAReusedJob(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, "--lan", "--workers", "1")
	guest := servertest.Bearer(s.Guest)
	started := job(t, s.Do(contests+"?reuse=true", endless, guest), 202)
	joined := job(t, s.Do(contests+"?reuse=true", endless, guest), 202)
	if joined.ID != started.ID || joined.CancelKey != "" {
		t.Fatalf("the second request got %+v", joined)
	}
	path := "/api/v1/jobs/" + started.ID
	s.Do("DELETE "+path, "", guest).Expect(t, 403, "someone else started")
	s.Do("DELETE "+path+"?key=guess", "", guest).Expect(t, 403)
	s.Do("GET /api/v1/jobs", "").Expect(t, 200, `"goblins tournament: games 20000"`, `"started_by":"guest"`)
	s.Do("DELETE "+path+"?key="+started.CancelKey, "", guest).Expect(t, 200)
	s.Do("GET "+path+"?wait=30", "").Expect(t, 200, `"cancelled"`)
}

func TestJobsGoToWorkersWheneverThereAreAny(t *testing.T) {
	t.Parallel()
	processes := proctest.ProcessGroup{T: t}
	url := processes.StartBroker().URL
	s := servertest.Start(t, "--nats", url)
	result := func() string {
		path := "GET /api/v1/jobs/" + job(t, s.Do(contests, short), 202).ID
		s.WaitUntil("it has ended", func() bool { return job(t, s.Do(path+"?wait=30", ""), 200).State != "running" })
		return s.Do(path+"/result", "").Expect(t, 200).Body
	}
	alone := result()
	processes.Start("worker", "--nats", url, "--workers", "1").WaitForOutput("is ready")
	if withWorker := result(); withWorker != alone {
		t.Errorf("with a worker it gives %s\nand alone %s", withWorker, alone)
	}
	type statusResult struct{ Workers []struct{ Ranges int } }
	var status statusResult
	s.WaitUntil("the worker answers", func() bool {
		status = servertest.Command[statusResult](t, "status", "--nats", url)
		return len(status.Workers) > 0
	})
	if status.Workers[0].Ranges == 0 {
		t.Error("the worker did nothing")
	}
}

// The sample was made by a server, which was asked for these two and then stopped.
func TestAWorkbenchOfVersion1Opens(t *testing.T) {
	t.Parallel()
	db := filepath.Join(t.TempDir(), "workbench.db")
	sample, err := os.ReadFile("testdata/workbench.v1.db")
	if err == nil {
		err = os.WriteFile(db, sample, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	s := servertest.Start(t, "--db", db)
	s.Do("GET /api/v1/jobs/4a91c164a63e1dc7925b3901/result", "").Expect(t, 200, `"mean_fraction":"21/2"`)
	s.Do("GET /api/v1/drafts/bacb0976842ca733d1c8a6a4", "").Expect(t, 200, "dice=3d6")
}
