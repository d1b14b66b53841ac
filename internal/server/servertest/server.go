// Package servertest runs the real server on loopback, and sends it requests, for tests.
package servertest

import (
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ludoprobe/ludoprobe/internal/proctest"
)

// A Server is a process of "ludoprobe serve".
type Server struct {
	*proctest.Process
	URL         string // on loopback, wherever else it listens
	Host, Guest string // the links' tokens, if it has any

	t     *testing.T
	env   []string
	flags []string
}

// Start starts a server with a new SQLite file and a paused world, unless the flags say otherwise.
// The test's main must be [testscript.Main].
func Start(t *testing.T, flags ...string) *Server {
	t.Helper()
	return StartWithEnv(t, nil, flags...)
}

// StartWithEnv is like [Start], and adds environment variables.
func StartWithEnv(t *testing.T, env []string, flags ...string) *Server {
	t.Helper()
	defaults := []string{"--db", filepath.Join(t.TempDir(), "workbench.db"), "--pace", "0"}
	s := &Server{t: t, URL: "http://127.0.0.1:0", env: env, flags: append(defaults, flags...)}
	s.Restart()
	return s
}

// OmitFlag leaves a flag and its value out of later restarts.
func (s *Server) OmitFlag(name string) {
	i := slices.Index(s.flags, name)
	s.flags = slices.Delete(s.flags, i, i+2)
}

// Restart kills the server if it runs, and starts it again at the same address, with any further flags.
func (s *Server) Restart(flags ...string) {
	s.t.Helper()
	if s.Process != nil {
		s.Kill()
	}
	s.Process = proctest.ProcessGroup{T: s.t, Env: s.env}.Start(slices.Concat([]string{"serve", "--addr", strings.TrimPrefix(s.URL, "http://")}, s.flags, flags)...)
	s.URL = "http://127.0.0.1:" + s.WaitForOutput(`msg=listening addr=\S+:(\d+)`)[1]
	s.WaitForOutput("Ludoprobe is at")
	if slices.Contains(s.flags, "--lan") || slices.Contains(s.flags, "--public") {
		tokens := s.WaitForOutput(`(?s)token=(\w+)\n.*token=(\w+)\n`)
		s.Host, s.Guest = tokens[1], tokens[2]
	}
}

// A Response is a response with its body read.
type Response struct {
	Status int
	Header http.Header
	Body   string
}

// Do sends a request such as "POST /api/v1/dice", with headers such as "Origin: null".
// It sends the host's token unless an Authorization header is given, and follows no redirect.
func (s *Server) Do(request, body string, headers ...string) Response {
	s.t.Helper()
	method, path, _ := strings.Cut(request, " ")
	r, err := http.NewRequestWithContext(s.t.Context(), method, s.URL+path, strings.NewReader(body))
	if err != nil {
		s.t.Fatal(err)
	}
	for _, header := range append([]string{"Content-Type: application/json", Bearer(s.Host)}, headers...) {
		name, value, _ := strings.Cut(header, ": ")
		r.Header.Set(name, value)
	}
	r.Host, r.Close = cmp.Or(r.Header.Get("Host"), r.Host), true
	response, err := new(http.Transport).RoundTrip(r)
	if err != nil {
		s.t.Fatalf("%s: %v: %v", request, err, s.Process)
	}
	defer func() { _ = response.Body.Close() }()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		s.t.Fatal(err)
	}
	return Response{response.StatusCode, response.Header, string(text)}
}

// Bearer returns the Authorization header for a token.
func Bearer(token string) string { return "Authorization: Bearer " + token }

// Expect fails the test unless the response has this status, and each of the texts.
func (a Response) Expect(t *testing.T, status int, texts ...string) Response {
	t.Helper()
	if a.Status != status || slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(a.Body, text) }) {
		t.Fatalf("got %d %.600s\nwant %d with %q", a.Status, a.Body, status, texts)
	}
	return a
}

// Decode reads a JSON document.
func Decode[T any](t *testing.T, document string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(document), &value); err != nil {
		t.Fatalf("%v in %.600s", err, document)
	}
	return value
}

// Command returns the --json document of a command line.
func Command[T any](t *testing.T, args ...string) T {
	t.Helper()
	return Decode[T](t, proctest.ProcessGroup{T: t}.Run(append(args, "--json")...))
}
