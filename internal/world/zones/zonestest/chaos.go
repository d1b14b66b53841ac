package zonestest

import (
	"fmt"
	"slices"
	"time"

	"github.com/ludoprobe/ludoprobe/internal/proctest"
	"github.com/ludoprobe/ludoprobe/lab"
)

// A ChaosRun describes a seeded series of faults, injected into three nodes, three brokers and the database.
type ChaosRun struct {
	Seed   lab.Seed
	Faults int
	Lease  time.Duration
	// OnRound is called with each round's faults, and the time that the world took to run again. That time counts
	// from the start of the faults if the world should tolerate them, and from their repair otherwise.
	OnRound func(faults []string, recovery time.Duration)
}

// An injectedFault is one way of breaking a part of the cluster.
type injectedFault struct {
	name           string
	inject, repair func()
	// If tolerated is set, the world must run again before the fault is repaired.
	// Any other fault is repaired after a random time of up to two leases.
	tolerated bool
}

// The components that a fault can affect.
const (
	nodeComponent = iota
	brokerComponent
	databaseComponent
	componentCount
)

// componentWeights lists each component as often as it should be chosen.
var componentWeights = []int{
	nodeComponent, nodeComponent, nodeComponent,
	brokerComponent, brokerComponent,
	databaseComponent,
}

// RunChaos starts the brokers and nodes, injects faults while a [Checker] uses the world, and verifies the result.
// One round in four has two faults at once, in different components.
func (c *TestCluster) RunChaos(run ChaosRun) CheckResult {
	c.T.Helper()
	brokers, url := c.StartNATSCluster()
	proxy := c.StartDBProxy()
	c.NATS = url
	c.DB = proxy.URL
	c.NodeFlags = []string{"--lease", fmt.Sprint(run.Lease.Seconds())}
	for range 3 {
		c.StartNode()
	}
	checker := c.StartChecker(SmallPlan(), 50)

	random := run.Seed.Rand()
	pick := func(faults []injectedFault) injectedFault { return faults[random.IntN(len(faults))] }
	for remaining := run.Faults; remaining > 0; {
		nodes := c.WaitForNodes(3)
		checker.WaitForProgress()
		faults := [componentCount][]injectedFault{
			nodeComponent:     c.nodeFaults(nodes[0], nodes[1]),
			brokerComponent:   brokerFaults(brokers, brokers[random.IntN(len(brokers))]),
			databaseComponent: databaseFaults(proxy),
		}
		first := componentWeights[random.IntN(len(componentWeights))]
		round := []injectedFault{pick(faults[first])}
		second := (first + 1 + random.IntN(componentCount-1)) % componentCount
		if remaining > 1 && random.IntN(4) == 0 {
			round = append(round, pick(faults[second]))
		}
		if first == nodeComponent {
			slices.Reverse(round) // repair the node last, because it cannot start without a broker
		}
		remaining -= len(round)

		duration := time.Duration(2 * random.Float64() * float64(run.Lease))
		run.OnRound(runRound(checker, round, duration))
	}
	return checker.Verify()
}

// runRound injects and repairs some faults. They last for the given duration, unless they are all tolerated.
func runRound(checker *Checker, round []injectedFault, duration time.Duration) (names []string, took time.Duration) {
	injected := time.Now()
	tolerated := true
	for _, f := range round {
		f.inject()
		names = append(names, f.name)
		tolerated = tolerated && f.tolerated
	}
	if tolerated {
		checker.WaitForProgress()
		took = time.Since(injected)
	} else {
		time.Sleep(duration)
	}

	for _, f := range round {
		f.repair()
	}
	repaired := time.Now()
	checker.WaitForProgress()
	if !tolerated {
		took = time.Since(repaired)
	}
	return names, took
}

func (c *TestCluster) nodeFaults(leader, other *proctest.Process) []injectedFault {
	interruptLeader := func() { leader.Interrupt() }
	var extra *proctest.Process
	startExtra := func() { extra = c.StartNode() }
	killExtra := func() { extra.Kill() }
	return []injectedFault{
		{name: "the coordinator is killed", inject: leader.Kill, repair: leader.Restart, tolerated: true},
		{name: "a node is killed", inject: other.Kill, repair: other.Restart, tolerated: true},
		{name: "the coordinator freezes past its lease", inject: leader.Suspend, repair: leader.Resume, tolerated: true},
		{name: "a node freezes past its lease", inject: other.Suspend, repair: other.Resume, tolerated: true},
		{name: "the coordinator freezes for a while", inject: leader.Suspend, repair: leader.Resume},
		{name: "the coordinator is stopped", inject: interruptLeader, repair: leader.Restart, tolerated: true},
		{name: "a node joins, and is killed", inject: startExtra, repair: killExtra},
	}
}

func brokerFaults(all []*proctest.Broker, one *proctest.Broker) []injectedFault {
	killAll := func() {
		for _, broker := range all {
			broker.Kill()
		}
	}
	restartAll := func() {
		for _, broker := range all {
			broker.Restart()
		}
	}
	return []injectedFault{
		{name: "a broker is killed", inject: one.Kill, repair: one.Restart, tolerated: true},
		{name: "a broker freezes", inject: one.Suspend, repair: one.Resume, tolerated: true},
		{name: "all brokers are killed", inject: killAll, repair: restartAll},
	}
}

func databaseFaults(proxy *proctest.Proxy) []injectedFault {
	pauseNow := func() { proxy.PauseAt("") }
	pauseAtAction := func() { proxy.PauseAt(RequestIDKey) }
	return []injectedFault{
		{name: "the database pauses", inject: pauseNow, repair: proxy.Resume},
		{name: "the database pauses during an action", inject: pauseAtAction, repair: proxy.Resume},
	}
}
