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
	// These tests mostly wait for leases, so run more of them at once than there are cores.
	testing.Init()
	_ = flag.Set("test.parallel", "16")
	testscript.Main(m, map[string]func(){"ludoprobe": app.Main})
}

// newClusterWithoutBroker also marks the test as parallel.
func newClusterWithoutBroker(t *testing.T) *zonestest.TestCluster {
	t.Parallel()
	return zonestest.NewCluster(proctest.ProcessGroup{T: t}, storetest.MySQL(t))
}

// newCluster returns a cluster with one broker, a short lease and no nodes yet.
func newCluster(t *testing.T) (*zonestest.TestCluster, *proctest.Broker) {
	c := newClusterWithoutBroker(t)
	broker := c.StartBroker()
	c.NATS = broker.URL
	c.NodeFlags = []string{"--lease", "2"}
	return c, broker
}

// wantExit waits for a process, and checks its exit status and that its standard error contains a text.
func wantExit(t *testing.T, p *proctest.Process, status int, text string) {
	t.Helper()
	if p.Wait() != status || !strings.Contains(p.Stderr(), text) {
		t.Errorf("want exit status %d and %q, got %d from %v", status, text, p.Wait(), p)
	}
}
