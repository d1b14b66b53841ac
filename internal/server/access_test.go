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
		s.Ask(dice, threeDice, "Host: "+ours+port, "Origin: http://"+ours+port).Want(t, 200)
	}
	for _, foreign := range []string{"rebound.example", "localhost.example", "192.0.2.77", "127.0.0.1.example"} {
		s.Ask("GET /", "", "Host: "+foreign+port).Want(t, 403, "does not answer to the name")
	}
	for _, foreign := range []string{"http://site.example", "null", "http://127.0.0.1:1", s.URL + ".example"} {
		s.Ask(dice, threeDice, "Origin: "+foreign).Want(t, 403, "may not use")
	}
	s.Ask("GET /", "", "X-Forwarded-For: 192.0.2.77").Want(t, 403, "--public")

	policy := s.Ask("GET /", "").Want(t, 200).Header.Get("Content-Security-Policy")
	if !strings.Contains(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
		t.Errorf("the policy is %q", policy)
	}
}

func TestASharedServerNeedsATokenEvenFromLoopback(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, "--lan")
	for _, route := range []string{"GET /", "GET /icon.svg", "GET /healthz", "GET /metrics", "GET /openapi.json", dice} {
		s.Ask(route, threeDice, "Authorization: ").Want(t, 401, "needs a token")
		s.Ask(route, threeDice, servertest.As(s.Guest[1:]+"A")).Want(t, 401, "wrong")
		s.Ask(route, threeDice, servertest.As(s.Guest)).Want(t, 200)
	}
	s.Ask("GET /", "", "Host: rebound.example").Want(t, 403)

	redirect := s.Ask("GET //elsewhere.example/?token="+s.Guest, "", "Authorization: ").Want(t, 303).Header
	cookie, err := http.ParseSetCookie(redirect.Get("Set-Cookie"))
	if err != nil || !cookie.HttpOnly || cookie.SameSite != http.SameSiteLaxMode || redirect.Get("Location") != "/elsewhere.example/" {
		t.Fatalf("the redirect has %v", redirect)
	}
	s.Ask("GET /api/v1/visit", "", "Authorization: ", "Cookie: "+cookie.Name+"="+cookie.Value).Want(t, 200, `"guest"`)

	if output := s.Stderr() + s.Ask("GET /metrics", "").Body; strings.Contains(output, s.Host) || strings.Contains(output, s.Guest) {
		t.Errorf("a token is in the log or the metrics: %s", output)
	}
}

func TestBehindAProxy(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, "--public", "https://Play.example:443/")
	s.Await(`https://play.example/\?token=`)
	s.Ask(dice, threeDice, "Authorization: ").Want(t, 401)
	s.Ask(dice, threeDice, "Origin: https://play.example").Want(t, 200)
	s.Ask(dice, threeDice, "Host: play.example", "Origin: https://play.example").Want(t, 200)
	s.Ask(dice, threeDice, "Host: play.example", "Origin: http://play.example").Want(t, 403)
	if cookie := s.Ask("GET /?token="+s.Host, "", "Host: play.example").Header.Get("Set-Cookie"); !strings.Contains(cookie, "Secure") {
		t.Errorf("the cookie is %q", cookie)
	}
}

func TestAGuestCannotDoWhatAHostCan(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, "--lan")
	guest := servertest.As(s.Guest)
	for _, operation := range []string{"models", "solve", "run", "compare", "sweep", "tune", "matchup", "jobs/solve"} {
		s.Ask("POST /api/v1/"+operation, script(coin), guest).Want(t, 403, "only the host may run scripts")
	}
	s.Ask("POST /api/v1/solve", script(coin)).Want(t, 200, `"1/2"`)
	s.Ask("POST /api/v1/models", "{}", guest).Want(t, 200, "goblins")
	for _, route := range []string{"POST /api/v1/life/run", "GET /api/v1/jobs", "GET /api/v1/invitation", "DELETE /api/v1/invitation"} {
		s.Ask(route, "", guest).Want(t, 403, "only the host")
	}
}

func TestGamesThatWouldTakeGigabytesAreRefused(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, "--lan")
	guest := servertest.As(s.Guest)
	game := fmt.Sprintf(`{"game": {"text": %q}}`, `{"width": 501, "height": 500, "weeks": 1, "tribes": [{"name": "Alone", "x": 0, "y": 0,
		"tech": 0, "exp": 50, "eco": 50, "switch_week": 1, "new_tech": 0, "new_exp": 50, "new_eco": 50}]}`)
	s.Ask("POST /api/v1/goblins/play", game, guest).Want(t, 422, "for a guest the maximum is 250,000")
	s.Ask("POST /api/v1/goblins/play", game).Want(t, 200, "Alone")
	s.Ask("POST /api/v1/goblins/tournament", `{"games": 20001}`, guest).Want(t, 422, "for a guest the maximum is 20,000")

	large := strings.Repeat("a,", 600_000)
	s.Ask("POST /api/v1/boarding/raid", `{"marines": "`+large+`"}`).Want(t, 422, "marines is too long")
	s.Ask("POST /api/v1/retreat", `{"army": ["`+large+`"]}`).Want(t, 422, "army is too long")
	s.Ask("POST /api/v1/retreat", `{"battle": {"text": "`+large+`"}}`).Want(t, 422, "the maximum is 1 MiB")
	s.Ask("POST /api/v1/catan/pieces", `{"map": {"text": "`+large+`"}}`).Want(t, 422, "the maximum is 1 MiB")
}

func TestLinksLastUntilTheyAreRevoked(t *testing.T) {
	t.Parallel()
	db := garden(t)
	s := servertest.Start(t, "--lan", "--db", db)
	host, guest := s.Host, s.Guest
	s.Restart()
	s.Ask(dice, threeDice, servertest.As(guest)).Want(t, 200)

	link := servertest.Decode[struct{ Link string }](t, s.Ask("DELETE /api/v1/invitation", "").Want(t, 200).Body).Link
	s.Ask(dice, threeDice, servertest.As(guest)).Want(t, 401, "revoked")
	s.Restart()
	if s.Host != host || s.Guest == guest || !strings.HasSuffix(link, s.Guest) {
		t.Errorf("after a restart the tokens are %s and %s, and the new link was %s", s.Host, s.Guest, link)
	}
	s.Kill()
	servertest.Start(t, "--db", db, "--new-links").Kill() // with no --lan
	s.Restart()
	s.Ask(dice, threeDice, servertest.As(host)).Want(t, 401)
}

func TestGatewaysFollowEachOthersLinks(t *testing.T) {
	t.Parallel()
	flags := []string{"--db", storetest.MySQL(t), "--nats", proctest.Yard{T: t}.Broker().URL, "--public", "https://play.example"}
	first := servertest.Start(t, flags...)
	second := servertest.Start(t, append(flags, "--new-links")...)
	for old, fresh := range map[string]string{first.Host: second.Host, first.Guest: second.Guest} {
		first.Until("the old link is refused", func() bool { return first.Ask(dice, threeDice, servertest.As(old)).Status == 401 })
		first.Ask(dice, threeDice, servertest.As(fresh)).Want(t, 200)
	}
}

func TestNoRequestNamesAFileOrADatabaseOfTheServer(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t)
	s.Ask("POST /api/v1/nature/run", `{"db": "world.db"}`).Want(t, 404)
	s.Ask("POST /api/v1/solve", `{"model": "../../examples/craps.star"}`).Want(t, 422, "unknown model")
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
		"of no stated length":       fmt.Sprintf("Transfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n0\r\n\r\n", size, strings.Repeat(" ", size)),
	} {
		if status := send(t, dial(t, s), dice+" HTTP/1.1\r\nHost: localhost\r\n"+rest); status != 413 {
			t.Errorf("a body %s got %d", name, status)
		}
	}
	s.Ask("POST /api/v1/drafts", `{"version": 1, "inputs": "`+strings.Repeat("<", 2<<20)+`"}`).Want(t, 413)
	s.Ask(dice, `{"expressions": ["d100000", "d99999"]}`).Want(t, 413, "the result is over")
}

func TestConcurrentLargeBodiesAndCallsAreLimited(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, "--lan", "--workers", "1")
	guest, padded := servertest.As(s.Guest), threeDice+strings.Repeat(" ", 70_000)
	for noun, held := range map[string]string{
		"large requests": "Content-Length: 1000000\r\n\r\n",
		"calls":          fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(endless), endless),
	} {
		var conns []net.Conn
		for answer := (servertest.Answer{}); !strings.Contains(answer.Body, "busy with 8 "+noun); {
			if conns = append(conns, dial(t, s)); len(conns) > 100 {
				t.Fatalf("%s have no limit", noun)
			}
			_, _ = fmt.Fprintf(conns[len(conns)-1], "POST /api/v1/goblins/tournament HTTP/1.1\r\nHost: localhost\r\n%s\r\n%s", guest, held)
			answer = s.Ask(dice, padded, guest)
		}
		s.Ask(dice, padded).Want(t, 200) // the host's
		for _, conn := range conns {
			_ = conn.Close()
		}
		s.Until("there is room again", func() bool { return s.Ask(dice, padded, guest).Status == 200 })
	}
}

func TestConnectionsHaveALimit(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t)
	var idle []net.Conn
	for range 2000 {
		idle = append(idle, dial(t, s))
	}
	s.Ask("GET /healthz", "").Want(t, 429, "connections")
	for _, conn := range idle {
		_ = conn.Close()
	}
	s.Until("there is room again", func() bool { return s.Ask("GET /healthz", "").Status == 200 })
}

func TestAScriptThatRunsOutOfMemoryDoesNotStopTheServer(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t)
	s.Ask("POST /api/v1/solve", script("HOARD = [0] * 200000000\n"+coin)).Want(t, 422, "memory")
	s.Ask("POST /api/v1/solve", script(coin)).Want(t, 200)
}
