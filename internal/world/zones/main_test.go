package zones_test

import (
	"flag"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/ludoprobe/ludoprobe/internal/app"
	"github.com/ludoprobe/ludoprobe/internal/proctest"
	"github.com/ludoprobe/ludoprobe/internal/store/storetest"
	"github.com/ludoprobe/ludoprobe/internal/world/zones/zonestest"
)

func TestMain(m *testing.M) {
	// These tests mostly wait for leases, so more of them run at once than there are cores.
	testing.Init()
	_ = flag.Set("test.parallel", "16")
	testscript.Main(m, map[string]func(){"ludoprobe": app.Main})
}

func bareRig(t *testing.T) *zonestest.Rig {
	t.Parallel()
	return zonestest.NewRig(proctest.Yard{T: t}, storetest.MySQL(t))
}

func newRig(t *testing.T) (*zonestest.Rig, *proctest.Broker) {
	r := bareRig(t)
	broker := r.Broker()
	r.NATS, r.NodeFlags = broker.URL, []string{"--lease", "2"}
	return r, broker
}

func wantExit(t *testing.T, p *proctest.Process, status int, text string) {
	t.Helper()
	if p.Wait() != status || !strings.Contains(p.Stderr(), text) {
		t.Errorf("want exit status %d and %q, got %d from %v", status, text, p.Wait(), p)
	}
}
