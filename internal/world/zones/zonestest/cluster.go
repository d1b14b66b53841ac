// Package zonestest runs a world on real node processes, for tests and benchmarks.
//
// A [TestCluster] starts the processes. A [Checker] plays and watches the world through gateways, and finally compares
// everything it saw with the same world in one process. [TestCluster.RunChaos] injects random failures meanwhile.
package zonestest

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/natsx"
	"github.com/ludoprobe/ludoprobe/internal/proctest"
	"github.com/ludoprobe/ludoprobe/internal/world/zones"
	"github.com/ludoprobe/ludoprobe/internal/world/zones/client"
)

// A TestCluster is a MySQL database, a broker, and the nodes that use them.
type TestCluster struct {
	proctest.ProcessGroup
	// NATS and DB are the addresses that each process is given.
	NATS, DB string
	// NodeFlags are passed to every node.
	NodeFlags []string

	directDB      string // the database's own address, even if DB is that of a proxy
	nodes         []*proctest.Process
	discoveryConn *natsx.Conn
}

// NewCluster returns a cluster on an empty database. Set its NATS field before starting any process.
func NewCluster(processes proctest.ProcessGroup, database string) *TestCluster {
	return &TestCluster{ProcessGroup: processes, DB: database, directDB: database}
}

// Must fails the test if err is not nil, and prints the nodes' output.
func (c *TestCluster) Must(err error) {
	c.T.Helper()
	if err != nil {
		c.T.Fatalf("%v\n%v", err, c.nodes)
	}
}

// StartCommand starts a Ludoprobe command with the cluster's broker and database. The flags can override those.
func (c *TestCluster) StartCommand(command string, flags ...string) *proctest.Process {
	c.T.Helper()
	args := slices.Concat(strings.Fields(command), []string{"--nats", c.NATS, "--db", c.DB}, flags)
	return c.Start(args...)
}

// StartNode starts a node.
func (c *TestCluster) StartNode(flags ...string) *proctest.Process {
	c.T.Helper()
	node := c.StartCommand("node", slices.Concat(c.NodeFlags, flags)...)
	c.nodes = append(c.nodes, node)
	return node
}

// RunWorld runs "nature run" on the nodes with the given flags, and returns the world's hash.
func (c *TestCluster) RunWorld(flags string) (hash string) {
	c.T.Helper()
	output := c.StartCommand("nature run --json " + flags).Result()
	var report struct{ Hash string }
	c.Must(json.Unmarshal([]byte(output), &report))
	return report.Hash
}

// WaitForNodes waits until exactly count nodes have zones in the same epoch.
// It returns their processes, with the coordinator first.
func (c *TestCluster) WaitForNodes(count int) (nodes []*proctest.Process) {
	c.T.Helper()
	if c.discoveryConn == nil {
		c.discoveryConn = c.OpenSession().Conn
	}
	c.WaitUntil("the zones are assigned", func() bool {
		nodes = c.assignedNodes()
		return len(nodes) == count
	})
	return nodes
}

// assignedNodes returns the running nodes, with the coordinator first, or nil unless they are all in one epoch.
func (c *TestCluster) assignedNodes() (nodes []*proctest.Process) {
	infos, _ := zones.Nodes(context.Background(), c.discoveryConn) // after a failure, the caller tries again
	coordinator := slices.IndexFunc(infos, func(info zones.NodeStatus) bool { return info.IsCoordinator })
	if coordinator < 0 {
		return nil
	}
	infos[0], infos[coordinator] = infos[coordinator], infos[0]
	for _, info := range infos {
		// A node prints its name when it starts.
		i := slices.IndexFunc(c.nodes, func(node *proctest.Process) bool {
			return strings.Contains(node.Stdout(), " "+info.Name+" ")
		})
		if i < 0 || info.Epoch == 0 || info.Epoch != infos[0].Epoch {
			return nil
		}
		nodes = append(nodes, c.nodes[i])
	}
	return nodes
}

// OpenSession connects this process to the broker, and directly to the database.
func (c *TestCluster) OpenSession() zones.Session {
	c.T.Helper()
	session, err := zones.Connect(context.Background(), natsx.Input{NATS: c.NATS}, c.directDB, "test", func(string) {})
	c.Must(err)
	c.T.Cleanup(session.Close)
	return session
}

// OpenGateway opens a gateway in this process, with its own session. If there is no world, it creates one from plan.
func (c *TestCluster) OpenGateway(plan nature.Plan) *client.Gateway {
	c.T.Helper()
	options := client.GatewayOptions{
		Address: c.directDB,
		Plan:    func() (nature.Plan, error) { return plan, nil },
	}
	gateway, err := client.OpenGateway(context.Background(), c.OpenSession(), options)
	c.Must(err)
	c.T.Cleanup(func() { _ = gateway.Close() })
	return gateway
}

// SmallPlan returns a busy world with two small maps. The borders between its zones run through tiles.
func SmallPlan() nature.Plan {
	plan := nature.NewPlan(1)
	for i, height := range []int{75, 40} {
		m := &plan.Maps[i]
		m.Width = 64
		m.Height = height
		m.Settings.Boulder = 4
		m.Settings.Sprouts = 0.001
		m.Settings.Lifespan = 200
	}
	return plan
}

// RequestIDKey is the JSON key of a logged action's request ID. Pausing a proxy at it catches the write of an action.
const RequestIDKey = "receipt"

// StartDBProxy starts a proxy in front of the cluster's database.
func (c *TestCluster) StartDBProxy() *proctest.Proxy { return proctest.StartProxy(c.T, c.directDB) }
