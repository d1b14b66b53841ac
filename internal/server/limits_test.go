package server_test

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/ludoprobe/ludoprobe/internal/server/servertest"
)

func TestATaskOverTheMemoryBudgetIsStoppedAndTheServerGoesOn(t *testing.T) {
	t.Parallel()
	s := servertest.StartWithEnv(t, []string{"LUDOPROBE_MEMORY_MIB=300"}, "--lan")
	guest := servertest.Bearer(s.Guest)
	for _, request := range [][2]string{
		{dice, `{"expressions": ["16d100000"]}`},
		{"POST /api/v1/run", `{"model": "nature", "set": ["size=2048", "founders=1", "trees=0", "ticks=10"]}`},
	} {
		s.Do(request[0], request[1], guest).Expect(t, 422, "100 MiB", "memory")
		s.Do(dice, threeDice, guest).Expect(t, 200)
	}
}

func TestHugeNamesAndManyKeysStaySmall(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t)
	body := fmt.Sprintf(`{"entries": {"name": %q, "text": "a,1,2\nb,3"}}`, strings.Repeat("n", 100_000))
	if response := s.Do("POST /api/v1/goblins/check", body).Expect(t, 422); len(response.Body) > 10_000 {
		t.Errorf("the problem has %d bytes", len(response.Body))
	}
	keys := "{" + strings.Repeat(`"a": {},`, 1000) + `"b": {}}`
	s.Do(dice, keys).Expect(t, 400, "more than 1000 keys")
	s.Do("POST /api/v1/run", `{"model": "catan", "table": `+keys+"}").Expect(t, 422, "up to 1000 names")
}

func TestGuestsConnectionsDoNotShutOutTheHost(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, "--lan")
	for range 2000 {
		dial(t, s)
	}
	s.WaitUntil("guests are refused", func() bool {
		return s.Do("GET /api/v1/visit", "", servertest.Bearer(s.Guest)).Status == 429
	})
	s.Do("DELETE /api/v1/invitation", "").Expect(t, 200)
}

func TestSignsOfAProxyAreRefusedWithoutPublic(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t)
	for _, header := range []string{
		"X-Forwarded-For: 192.0.2.1", "X-Forwarded-Proto: https", "X-Real-IP: 192.0.2.1", "Via: 1.1 proxy", "CF-Ray: 1",
	} {
		s.Do("GET /api/v1/visit", "", header).Expect(t, 403, "through a proxy", "--public")
	}
	s.Do("GET /api/v1/visit", "", "Referer: https://play.example/", "Sec-Fetch-Site: same-origin").Expect(t, 403, "Referer")
	s.Do("GET /", "", "Referer: https://blog.example/", "Sec-Fetch-Site: cross-site").Expect(t, 200)

	// This is all that nginx sends for a plain proxy_pass.
	address := strings.TrimPrefix(s.URL, "http://")
	for path, want := range map[string]int{"/api/v1/visit": 403, "/healthz": 200} {
		conn, err := net.Dial("tcp", address)
		if err != nil {
			t.Fatal(err)
		}
		_, _ = fmt.Fprintf(conn, "GET %s HTTP/1.0\r\nHost: %s\r\nConnection: close\r\n\r\n", path, address)
		response, err := http.ReadResponse(bufio.NewReader(conn), nil)
		_ = conn.Close()
		if err != nil || response.StatusCode != want {
			t.Errorf("%s gives %v, %v; want %d", path, response, err, want)
		}
	}
}

func TestManyWarningsFitAProxysBuffer(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t)
	script := fmt.Sprintf(`
[print(i, %q) for i in range(30)]
def start(p):
    return finish(win = True)
def step(p, state):
    return state
`, strings.Repeat("ż", 60))
	body := fmt.Sprintf(`{"model": {"name": "a.star", "text": %q}}`, script)

	response := s.Do("POST /api/v1/solve", body).Expect(t, 200)
	var headers strings.Builder
	_ = response.Header.Write(&headers)
	if headers.Len() > 4000 || !strings.Contains(headers.String(), "envelope=true") {
		t.Errorf("the headers have %d bytes:\n%s", headers.Len(), &headers)
	}
	envelope := servertest.Decode[struct {
		Result   map[string]any
		Warnings []string
	}](t, s.Do("POST /api/v1/solve?envelope=true", body).Expect(t, 200).Body)
	if len(envelope.Warnings) != 20 || len(envelope.Result) == 0 {
		t.Errorf("the envelope holds %+v", envelope)
	}
}

func TestPagesHaveTheirOwnMediaTypes(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t)
	for path, want := range map[string]string{
		"/": "text/html", "/bundle/main.js": "text/javascript", "/bundle/main.css": "text/css", "/icon.svg": "image/svg+xml",
	} {
		if got := s.Do("GET "+path, "").Expect(t, 200).Header.Get("Content-Type"); !strings.HasPrefix(got, want) {
			t.Errorf("%s is %s, want %s", path, got, want)
		}
	}
}

func TestASweepWhoseResultCannotFitIsRefusedAtOnce(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t)
	s.Do("POST /api/v1/sweep", `{"model": "retreat", "vary": ["count=1..1000000"]}`).
		Expect(t, 413, "the result is over 10 MiB", "a sweep of 1,000,000 points takes at least")
}
