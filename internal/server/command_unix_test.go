//go:build unix

package server_test

import (
	"strings"
	"syscall"
	"testing"

	"github.com/ludoprobe/ludoprobe/internal/proctest"
	"github.com/ludoprobe/ludoprobe/internal/server/servertest"
)

func TestSIGTERMStopsTheServerCleanlyDuringAJob(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t)
	s.Do(contests, endless).Expect(t, 202)
	s.Signal(syscall.SIGTERM)
	if status := s.Wait(); status != 0 || strings.Contains(s.Stderr(), "ERROR") {
		t.Errorf("exit status %d: %v", status, s.Process)
	}
}

func TestWithNoDatabaseItUsesTheDataFolder(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	processes := proctest.ProcessGroup{T: t, Env: []string{"XDG_DATA_HOME=" + folder}}
	first := processes.Start("serve", "--addr", "127.0.0.1:0")
	address := first.WaitForOutput(`at http://(\S+)\n.* kept in ` + folder + "/ludoprobe/workbench.db")[1]

	for cause, flags := range map[string][]string{
		"choose another --addr": {"--addr", address},
		"another process":       {"--addr", "127.0.0.1:0"},
		"a host and a port":     {"--addr", "8080"},
		"a URL with no path":    {"--addr", "127.0.0.1:0", "--public", "play.example"},
	} {
		second := processes.Start(append([]string{"serve"}, flags...)...)
		if second.Wait() == 0 || !strings.Contains(second.Stderr(), cause) {
			t.Errorf("want %q from %v", cause, second)
		}
	}
}
