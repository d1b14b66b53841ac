package main

import (
	"bufio"
	"errors"
	"io"
	"log"
	"net/http"
	"os/exec"
	"regexp"
	"strconv"
	"strings"

	"github.com/ludoprobe/ludoprobe/bench/internal/measure"
)

// A server is a process of "ludoprobe serve" whose world starts paused.
type server struct {
	process *exec.Cmd
	address string
}

func startServer(workspace measure.Workspace, db string) *server {
	process := exec.Command(workspace.Path("ludoprobe.exe"), "serve", "--addr", "127.0.0.1:0", "--db", db, "--pace", "0")
	stdout, err := process.StdoutPipe()
	measure.Must(err)
	measure.Must(process.Start())
	greeting, err := bufio.NewReader(stdout).ReadString('\n')
	measure.Must(err)
	return &server{process, regexp.MustCompile(`http://127\.0\.0\.1:\d+`).FindString(greeting)}
}

func (s *server) stop() {
	_ = s.process.Process.Kill()
	_ = s.process.Wait() // the error only says that it was killed
}

// must stops the server and exits if there is an error.
func (s *server) must(err error) {
	if err != nil {
		s.stop()
		log.Fatal(err)
	}
}

func (s *server) read(response *http.Response, err error) string {
	s.must(err)
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	s.must(err)
	if response.StatusCode >= http.StatusBadRequest {
		s.must(errors.New(string(body)))
	}
	return string(body)
}

func (s *server) post(path, body string) {
	s.read(http.Post(s.address+"/api/v1"+path, "application/json", strings.NewReader(body)))
}

func (s *server) metrics() map[string]float64 {
	values := map[string]float64{}
	for line := range strings.Lines(s.read(http.Get(s.address + "/metrics"))) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), " ")
		values[name], _ = strconv.ParseFloat(value, 64)
	}
	return values
}
