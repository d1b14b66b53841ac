package server_test

import (
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ludoprobe/ludoprobe/internal/proctest"
	"github.com/ludoprobe/ludoprobe/internal/server/servertest"
	"github.com/ludoprobe/ludoprobe/internal/store/storetest"
)

const plantAction = `{"verb": "plant", "map": "meadow", "x": 4, "y": 4, "player": "Ada"}`

func waitForHealth(s *servertest.Server, status int, text string) {
	s.WaitUntil("/healthz says "+text, func() bool {
		health := s.Do("GET /healthz", "")
		return health.Status == status && strings.Contains(health.Body, text)
	})
}

// wantRefusals checks that a guest is told the cause wherever the database is needed, and none of the secrets.
func wantRefusals(t *testing.T, s *servertest.Server, cause string, secrets ...string) {
	t.Helper()
	guest := servertest.Bearer(s.Guest)
	s.WaitUntil("the world stops", func() bool { return strings.Contains(s.Do("GET /api/v1/world", "").Body, cause) })
	for _, response := range []servertest.Response{
		s.Do("GET /healthz", "", guest).Expect(t, 503, cause),
		s.Do("GET /api/v1/world", "", guest).Expect(t, 200, cause),
		s.Do("POST /api/v1/world/actions", plantAction, guest).Expect(t, 503, cause),
		s.Do("POST /api/v1/drafts", `{"version": 1, "inputs": "a=1"}`, guest).Expect(t, 503, cause),
	} {
		for _, secret := range secrets {
			if strings.Contains(response.Body, secret) {
				t.Errorf("a guest sees %q in %s", secret, response.Body)
			}
		}
	}
}

func TestServerOutlivesItsDatabase(t *testing.T) {
	t.Parallel()
	direct := storetest.MySQL(t)
	proxy := proctest.StartProxy(t, direct)
	address, _ := url.Parse(proxy.URL)
	password, _ := address.User.Password()
	secrets := []string{address.Hostname(), address.Port(), address.Path[1:], address.User.Username(), password}
	s := servertest.Start(t, "--db", proxy.URL, "--public", "http://play.example.org", "--pace", "10")
	s.Do("POST /api/v1/world/actions", plantAction).Expect(t, 200, `"actions":1`)

	// The database stores this action, but stops before it can say so.
	s.Do("POST /api/v1/world/step", "").Expect(t, 200)
	proxy.DownAfter("COMMIT")
	s.Do("POST /api/v1/world/actions", plantAction).Expect(t, 503)
	wantRefusals(t, s, "the database server cannot be reached", secrets...)
	job := servertest.Decode[struct{ ID string }](t, s.Do("POST /api/v1/jobs/dice", `{"expressions": ["d6"]}`).Body)

	proxy.SetDown(false)
	waitForHealth(s, 200, "ok")
	s.WaitForOutput("the database works again")
	s.Do("POST /api/v1/world/actions", plantAction).Expect(t, 200, `"actions":2`)
	s.Do("GET /api/v1/jobs/"+job.ID+"?wait=30", "").Expect(t, 200, `"state":"done"`)

	// Another process acts while the server is cut off, and has gone before the server is back.
	proxy.SetDown(true)
	s.Run("nature", "act", "plant", "--at", "1,1", "--db", direct)
	proxy.SetDown(false)
	waitForHealth(s, 503, "another process has changed")
	wantRefusals(t, s, "another process has changed", secrets...)
	s.WaitForOutput("level=ERROR.*another process has changed")
	s.Interrupt()
	if world := servertest.Command[struct{ Actions int }](t, "nature", "run", "--db", direct); world.Actions != 3 {
		t.Errorf("the stored world has %d actions, want 3", world.Actions)
	}
}

func TestHealthReportsAMovedFileWithoutItsPath(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "private.db")
	s := servertest.Start(t, "--db", path, "--public", "http://play.example.org")
	s.Do("GET /healthz", "").Expect(t, 200, "ok")
	if err := os.Rename(path, path+".moved"); err != nil {
		t.Skip("this system keeps an open file in place:", err)
	}
	wantRefusals(t, s, "moved or deleted", "private.db", filepath.Dir(path))
	if err := os.Rename(path+".moved", path); err != nil {
		t.Fatal(err)
	}
	waitForHealth(s, 200, "ok")
}

func TestRunWaitsForItsDatabase(t *testing.T) {
	t.Parallel()
	direct := storetest.MySQL(t)
	proxy := proctest.StartProxy(t, direct)
	processes := proctest.ProcessGroup{T: t}
	run := []string{"nature", "run", "--size", "60", "--json", "--until"}
	processes.Run(append(run, "0", "--db", direct)...)

	proxy.DownAfter("COMMIT")
	interrupted := processes.Start(append(run, "50", "--db", proxy.URL)...)
	interrupted.WaitForOutput("cannot be reached.*waiting")
	proxy.SetDown(false)
	type world struct{ Hash string }
	got := servertest.Decode[world](t, interrupted.Result())
	if want := servertest.Decode[world](t, processes.Run(append(run, "50")...)); got != want {
		t.Errorf("the hash is %s, want %s", got.Hash, want.Hash)
	}
}
