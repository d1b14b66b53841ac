package zones_test

import (
	"flag"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/ludoprobe/ludoprobe/internal/cluster/clustertest"
	"github.com/ludoprobe/ludoprobe/internal/program"
	"github.com/ludoprobe/ludoprobe/internal/store/storetest"
	"github.com/ludoprobe/ludoprobe/internal/zones/zonestest"
)

func TestMain(m *testing.M) {
	// These tests mostly wait for leases, so more of them run at once than there are cores.
	testing.Init()
	_ = flag.Set("test.parallel", "16")
	testscript.Main(m, map[string]func(){"ludoprobe": program.Main})
}

func bareRig(t *testing.T) *zonestest.Rig {
	t.Parallel()
	return zonestest.NewRig(clustertest.Yard{T: t}, storetest.MySQL(t))
}

func newRig(t *testing.T) (*zonestest.Rig, *clustertest.Broker) {
	r := bareRig(t)
	broker := r.Broker()
	r.NATS, r.NodeFlags = broker.URL, []string{"--lease", "2"}
	return r, broker
}

func wantExit(t *testing.T, p *clustertest.Process, status int, text string) {
	t.Helper()
	if p.Wait() != status || !strings.Contains(p.Stderr(), text) {
		t.Errorf("want exit status %d and %q, got %d from %v", status, text, p.Wait(), p)
	}
}
