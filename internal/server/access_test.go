package server_test

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/ludoprobe/ludoprobe/internal/proctest"
	"github.com/ludoprobe/ludoprobe/internal/server/servertest"
	"github.com/ludoprobe/ludoprobe/internal/store/storetest"
)

const (
	dice      = "POST /api/v1/dice"
	threeDice = `{"expressions": ["3d6"]}`
)

func TestOtherSitesAreRefused(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t)
	port := s.URL[strings.LastIndex(s.URL, ":"):]
	for _, ours := range []string{"127.0.0.1", "localhost", "[::1]"} {
		s.Do(dice, threeDice, "Host: "+ours+port, "Origin: http://"+ours+port).Expect(t, 200)
	}
	for _, foreign := range []string{"rebound.example", "localhost.example", "192.0.2.77", "127.0.0.1.example"} {
		s.Do("GET /", "", "Host: "+foreign+port).Expect(t, 403, "does not answer to the name")
	}
	for _, foreign := range []string{"http://site.example", "null", "http://127.0.0.1:1", s.URL + ".example"} {
		s.Do(dice, threeDice, "Origin: "+foreign).Expect(t, 403, "may not use")
	}
	s.Do("GET /", "", "X-Forwarded-For: 192.0.2.77").Expect(t, 403, "--public")

	policy := s.Do("GET /", "").Expect(t, 200).Header.Get("Content-Security-Policy")
	if !strings.Contains(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
		t.Errorf("the policy is %q", policy)
	}
}

func TestASharedServerNeedsATokenEvenFromLoopback(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, "--lan")
	for _, route := range []string{"GET /", "GET /icon.svg", "GET /healthz", "GET /metrics", "GET /openapi.json", dice} {
		s.Do(route, threeDice, "Authorization: ").Expect(t, 401, "needs a token")
		s.Do(route, threeDice, servertest.Bearer(s.Guest[1:]+"A")).Expect(t, 401, "wrong")
		s.Do(route, threeDice, servertest.Bearer(s.Guest)).Expect(t, 200)
	}
	s.Do("GET /", "", "Host: rebound.example").Expect(t, 403)

	redirect := s.Do("GET //elsewhere.example/?token="+s.Guest, "", "Authorization: ").Expect(t, 303).Header
	cookie, err := http.ParseSetCookie(redirect.Get("Set-Cookie"))
	if err != nil || !cookie.HttpOnly || cookie.SameSite != http.SameSiteLaxMode ||
		redirect.Get("Location") != "/elsewhere.example/" {
		t.Fatalf("the redirect has %v", redirect)
	}
	s.Do("GET /api/v1/visit", "", "Authorization: ", "Cookie: "+cookie.Name+"="+cookie.Value).Expect(t, 200, `"guest"`)

	output := s.Stderr() + s.Do("GET /metrics", "").Body
	if strings.Contains(output, s.Host) || strings.Contains(output, s.Guest) {
		t.Errorf("a token is in the log or the metrics: %s", output)
	}
}

func TestBehindAProxy(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, "--public", "https://Play.example:443/")
	s.WaitForOutput(`https://play.example/\?token=`)
	s.Do(dice, threeDice, "Authorization: ").Expect(t, 401)
	s.Do(dice, threeDice, "Origin: https://play.example").Expect(t, 200)
	s.Do(dice, threeDice, "Host: play.example", "Origin: https://play.example").Expect(t, 200)
	s.Do(dice, threeDice, "Host: play.example", "Origin: http://play.example").Expect(t, 403)
	cookie := s.Do("GET /?token="+s.Host, "", "Host: play.example").Header.Get("Set-Cookie")
	if !strings.Contains(cookie, "Secure") {
		t.Errorf("the cookie is %q", cookie)
	}
}

func TestAGuestCannotDoWhatAHostCan(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, "--lan")
	guest := servertest.Bearer(s.Guest)
	for _, operation := range []string{"models", "solve", "run", "compare", "sweep", "tune", "matchup", "jobs/solve"} {
		s.Do("POST /api/v1/"+operation, script(coin), guest).Expect(t, 403, "only the host may run scripts")
	}
	s.Do("POST /api/v1/solve", script(coin)).Expect(t, 200, `"1/2"`)
	s.Do("POST /api/v1/models", "{}", guest).Expect(t, 200, "goblins")
	for _, route := range []string{
		"POST /api/v1/life/run", "GET /api/v1/jobs", "GET /api/v1/invitation", "DELETE /api/v1/invitation",
	} {
		s.Do(route, "", guest).Expect(t, 403, "only the host")
	}
}

func TestGamesThatWouldTakeGigabytesAreRefused(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, "--lan")
	guest := servertest.Bearer(s.Guest)
	game := fmt.Sprintf(`{"game": {"text": %q}}`, `{"width": 501, "height": 500, "weeks": 1,
		"tribes": [{"name": "Alone", "x": 0, "y": 0,
		"tech": 0, "exp": 50, "eco": 50, "switch_week": 1, "new_tech": 0, "new_exp": 50, "new_eco": 50}]}`)
	s.Do("POST /api/v1/goblins/play", game, guest).Expect(t, 422, "for a guest the maximum is 250,000")
	s.Do("POST /api/v1/goblins/play", game).Expect(t, 200, "Alone")
	s.Do("POST /api/v1/goblins/tournament", `{"games": 20001}`, guest).Expect(t, 422, "for a guest the maximum is 20,000")

	large := strings.Repeat("a,", 600_000)
	s.Do("POST /api/v1/boarding/raid", `{"marines": "`+large+`"}`).Expect(t, 422, "marines is too long")
	s.Do("POST /api/v1/retreat", `{"army": ["`+large+`"]}`).Expect(t, 422, "army is too long")
	s.Do("POST /api/v1/retreat", `{"battle": {"text": "`+large+`"}}`).Expect(t, 422, "the maximum is 1 MiB")
	s.Do("POST /api/v1/catan/pieces", `{"map": {"text": "`+large+`"}}`).Expect(t, 422, "the maximum is 1 MiB")
}

func TestLinksLastUntilTheyAreRevoked(t *testing.T) {
	t.Parallel()
	db := garden(t)
	s := servertest.Start(t, "--lan", "--db", db)
	host, guest := s.Host, s.Guest
	s.Restart()
	s.Do(dice, threeDice, servertest.Bearer(guest)).Expect(t, 200)

	link := servertest.Decode[struct{ Link string }](t, s.Do("DELETE /api/v1/invitation", "").Expect(t, 200).Body).Link
	s.Do(dice, threeDice, servertest.Bearer(guest)).Expect(t, 401, "revoked")
	s.Restart()
	if s.Host != host || s.Guest == guest || !strings.HasSuffix(link, s.Guest) {
		t.Errorf("after a restart the tokens are %s and %s, and the new link was %s", s.Host, s.Guest, link)
	}
	s.Kill()
	servertest.Start(t, "--db", db, "--new-links").Kill() // with no --lan
	s.Restart()
	s.Do(dice, threeDice, servertest.Bearer(host)).Expect(t, 401)
}

func TestGatewaysFollowEachOthersLinks(t *testing.T) {
	t.Parallel()
	flags := []string{
		"--db", storetest.MySQL(t), "--nats", proctest.ProcessGroup{T: t}.StartBroker().URL,
		"--public", "https://play.example",
	}
	first := servertest.Start(t, flags...)
	second := servertest.Start(t, append(flags, "--new-links")...)
	for old, fresh := range map[string]string{first.Host: second.Host, first.Guest: second.Guest} {
		first.WaitUntil("the old link is refused", func() bool {
			return first.Do(dice, threeDice, servertest.Bearer(old)).Status == 401
		})
		first.Do(dice, threeDice, servertest.Bearer(fresh)).Expect(t, 200)
	}
}

func TestNoRequestNamesAFileOrADatabaseOfTheServer(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t)
	s.Do("POST /api/v1/nature/run", `{"db": "world.db"}`).Expect(t, 404)
	s.Do("POST /api/v1/solve", `{"model": "../../examples/craps.star"}`).Expect(t, 422, "unknown model")
}

// send writes a request by hand, and returns the status.
func send(t *testing.T, conn net.Conn, request string) int {
	t.Helper()
	go func() { _, _ = conn.Write([]byte(request)) }() // the server need not read it all
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if err != nil {
		t.Fatal(err)
	}
	return response.StatusCode
}

func dial(t *testing.T, s *servertest.Server) net.Conn {
	t.Helper()
	conn, err := net.Dial("tcp", strings.TrimPrefix(s.URL, "http://"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	return conn
}

func TestOversizedBodiesAreRefused(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t)
	const size = 25 << 20
	for name, rest := range map[string]string{
		"announced, and never sent": fmt.Sprintf("Content-Length: %d\r\n\r\n", size),
		"of no stated length": fmt.Sprintf("Transfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n0\r\n\r\n",
			size, strings.Repeat(" ", size)),
	} {
		if status := send(t, dial(t, s), dice+" HTTP/1.1\r\nHost: localhost\r\n"+rest); status != 413 {
			t.Errorf("a body %s got %d", name, status)
		}
	}
	s.Do("POST /api/v1/drafts", strings.Repeat(" ", 8<<20)).Expect(t, 413, "the maximum is 8 MiB")
	s.Do("POST /api/v1/drafts", `{"version": 1, "inputs": "`+strings.Repeat("<", 2<<20)+`"}`).Expect(t, 413)
	s.Do(dice, `{"expressions": ["d100000", "d99999"]}`).Expect(t, 413, "the result is over")
}

func TestConcurrentLargeBodiesAndCallsAreLimited(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, "--lan", "--workers", "1")
	guest, padded := servertest.Bearer(s.Guest), threeDice+strings.Repeat(" ", 70_000)
	for noun, held := range map[string]string{
		"large requests": "Content-Length: 1000000\r\n\r\n",
		"calls":          fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(endless), endless),
	} {
		var conns []net.Conn
		for answer := (servertest.Response{}); !strings.Contains(answer.Body, "busy with 8 "+noun); {
			if conns = append(conns, dial(t, s)); len(conns) > 100 {
				t.Fatalf("%s have no limit", noun)
			}
			_, _ = fmt.Fprintf(conns[len(conns)-1],
				"POST /api/v1/goblins/tournament HTTP/1.1\r\nHost: localhost\r\n%s\r\n%s", guest, held)
			answer = s.Do(dice, padded, guest)
		}
		s.Do(dice, padded).Expect(t, 200) // the host's
		for _, conn := range conns {
			_ = conn.Close()
		}
		s.WaitUntil("there is room again", func() bool { return s.Do(dice, padded, guest).Status == 200 })
	}
}

func TestConnectionsHaveALimit(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t)
	var idle []net.Conn
	for range 2000 {
		idle = append(idle, dial(t, s))
	}
	s.Do("GET /healthz", "").Expect(t, 429, "connections")
	for _, conn := range idle {
		_ = conn.Close()
	}
	s.WaitUntil("there is room again", func() bool { return s.Do("GET /healthz", "").Status == 200 })
}

func TestAScriptThatRunsOutOfMemoryDoesNotStopTheServer(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t)
	s.Do("POST /api/v1/solve", script("HOARD = [0] * 200000000\n"+coin)).Expect(t, 422, "memory")
	s.Do("POST /api/v1/solve", script(coin)).Expect(t, 200)
}
