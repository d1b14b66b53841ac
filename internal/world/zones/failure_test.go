package zones_test

import (
	"context"
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/proctest"
	"github.com/ludoprobe/ludoprobe/internal/store"
	"github.com/ludoprobe/ludoprobe/internal/world/live"
	"github.com/ludoprobe/ludoprobe/internal/world/zones/client"
	"github.com/ludoprobe/ludoprobe/internal/world/zones/zonestest"
)

func TestShortChaosRunMatchesOneProcess(t *testing.T) {
	newClusterWithoutBroker(t).RunChaos(zonestest.ChaosRun{
		Seed:    1,
		Faults:  4,
		Lease:   2 * time.Second,
		OnRound: func(faults []string, recovery time.Duration) { t.Log(faults, recovery) },
	})
}

func TestNothingIsLostWhenNodesJoinAndLeave(t *testing.T) {
	c, _ := newCluster(t)
	c.StartNode()
	checker := c.StartChecker(zonestest.SmallPlan(), 50)
	checker.WaitForProgress()
	for range 3 {
		c.StartNode()
	}

	nodes := c.WaitForNodes(4)
	checker.WaitForProgress()
	nodes[1].Kill()

	nodes = c.WaitForNodes(3)
	checker.WaitForProgress()
	nodes[0].Kill() // the coordinator

	nodes = c.WaitForNodes(2)
	nodes[1].Suspend()
	checker.WaitForProgress()
	nodes[1].Resume()

	c.WaitForNodes(2)
	checker.WaitForProgress()
	checker.Verify()
}

func TestNothingIsLostWhenBrokerOrDatabaseFails(t *testing.T) {
	c, broker := newCluster(t)
	proxy := c.StartDBProxy()
	c.DB = proxy.URL
	c.StartNode()
	c.StartNode()
	checker := c.StartChecker(zonestest.SmallPlan(), 50)
	waitForStatus := func(trouble string) {
		c.WaitUntil(trouble, func() bool { return checker.Gateways[1].Status().Trouble == trouble })
	}
	c.WaitForNodes(2)
	checker.WaitForProgress()

	broker.Restart()
	checker.WaitForProgress()

	broker.Wipe()
	waitForStatus("not connected to NATS")
	broker.Restart()
	checker.WaitForProgress()

	proxy.PauseAt(zonestest.RequestIDKey)
	waitForStatus("waiting for the database")
	proxy.Resume()
	checker.WaitForProgress()
	checker.Verify()
}

var plantAction = nature.Action{Verb: nature.Plant, Player: "Ada Lovelace", Map: "meadow", Width: 9, Height: 70}

// An interceptedCluster has two nodes, each behind a proxy that pauses when the node writes plantAction to the log.
type interceptedCluster struct {
	*zonestest.TestCluster
	gateway *client.Gateway
	proxies [2]*proctest.Proxy
	nodes   [2]*proctest.Process
}

func newInterceptedCluster(t *testing.T) *interceptedCluster {
	cluster, _ := newCluster(t)
	c := &interceptedCluster{TestCluster: cluster, gateway: cluster.OpenGateway(zonestest.SmallPlan())}
	for i := range c.nodes {
		c.proxies[i] = c.StartDBProxy()
		c.proxies[i].PauseAt(plantAction.Player)
		c.nodes[i] = c.StartNode("--db", c.proxies[i].URL)
	}
	c.WaitForNodes(2)
	return c
}

// waitForWrite waits until the coordinator's write is held back, and returns the coordinator and its proxy.
// It lets the other node write freely.
func (c *interceptedCluster) waitForWrite() (*proctest.Process, *proctest.Proxy) {
	var i int
	c.WaitUntil("the write is held back", func() bool {
		i = slices.IndexFunc(c.proxies[:], (*proctest.Proxy).Paused)
		return i >= 0
	})
	c.proxies[1-i].Resume()
	return c.nodes[i], c.proxies[i]
}

func TestLateWriteOfFrozenCoordinatorIsFenced(t *testing.T) {
	c := newInterceptedCluster(t)
	ctx, cancelAction := context.WithCancel(t.Context())
	go func() { _, _ = c.gateway.Act(ctx, plantAction) }()
	coordinator, proxy := c.waitForWrite()
	coordinator.Suspend()
	cancelAction()
	c.WaitForNodes(1)
	c.Must(c.gateway.Step(t.Context()))

	proxy.Resume()
	coordinator.Resume()
	c.WaitForNodes(2)
	log, err := c.OpenSession().Store.ActionsAfter(t.Context(), store.Checkpoint{})
	if err != nil || len(log) > 0 {
		t.Errorf("the log has %d actions, with error %v", len(log), err)
	}
}

func TestActionWithLostResponseIsAppliedOnce(t *testing.T) {
	c := newInterceptedCluster(t)
	var acting errgroup.Group
	var applied live.Moment
	acting.Go(func() (err error) {
		applied, err = c.gateway.Act(t.Context(), plantAction)
		return err
	})
	coordinator, proxy := c.waitForWrite()
	coordinator.Kill()
	proxy.Resume()
	c.Must(acting.Wait())
	c.Must(c.gateway.Step(t.Context()))
	if now := c.gateway.Status(); applied.Actions != 1 || now.Actions != 1 {
		t.Errorf("the action was applied at %+v, and the world is at %+v", applied, now)
	}
}
