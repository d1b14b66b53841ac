package zonestest

import (
	"fmt"
	"slices"
	"time"

	"github.com/ludoprobe/ludoprobe/internal/proctest"
	"github.com/ludoprobe/ludoprobe/lab"
)

// An Ordeal is a seeded run of mixed faults, on three nodes and a cluster of three brokers.
type Ordeal struct {
	Seed   lab.Seed
	Faults int
	Lease  time.Duration
	// Tell is given each round's faults, and how long the world took to move again: from their start if it can outlive them, or else from their end.
	Tell func(faults []string, took time.Duration)
}

// A blow is a fault. If it is survivable, the world must move again before it is mended. Any other lasts up to two leases.
type blow struct {
	name         string
	strike, mend func()
	survivable   bool
}

// Suffer puts a rig through an ordeal. One round in four has two faults at once.
func (r *Rig) Suffer(o Ordeal) Verdict {
	r.T.Helper()
	var brokers []*proctest.Broker
	brokers, r.NATS = r.Cluster()
	relay := r.NewRelay()
	r.DB, r.NodeFlags = relay.Address, []string{"--lease", fmt.Sprint(o.Lease.Seconds())}
	for range 3 {
		r.Node()
	}
	w, random := r.Witness(SmallPlan(), 50), o.Seed.Rand()
	for left := o.Faults; left > 0; {
		nodes := r.AwaitDeal(3)
		w.AwaitMotion()
		parts := [][]blow{r.nodeBlows(nodes[0], nodes[1]), brokerBlows(brokers, brokers[random.IntN(3)]), databaseBlows(relay)}
		first := []int{0, 0, 0, 1, 1, 2}[random.IntN(6)]
		round := []blow{parts[first][random.IntN(len(parts[first]))]}
		if second := parts[(first+1+random.IntN(2))%3]; left > 1 && random.IntN(4) == 0 {
			round = append(round, second[random.IntN(len(second))])
		}
		if first == 0 {
			slices.Reverse(round) // a node is mended last, as it does not start without a broker
		}
		left -= len(round)
		o.Tell(w.endure(round, time.Duration(2*random.Float64()*float64(o.Lease))))
	}
	return w.Judge()
}

func (w *Witness) endure(round []blow, length time.Duration) (faults []string, took time.Duration) {
	start, survivable := time.Now(), true
	for _, b := range round {
		b.strike()
		faults, survivable = append(faults, b.name), survivable && b.survivable
	}
	if survivable {
		w.AwaitMotion()
		took = time.Since(start)
	} else {
		time.Sleep(length)
	}
	for _, b := range round {
		b.mend()
	}
	mended := time.Now()
	if w.AwaitMotion(); !survivable {
		took = time.Since(mended)
	}
	return faults, took
}

func (r *Rig) nodeBlows(conductor, other *proctest.Process) []blow {
	var extra *proctest.Process
	return []blow{
		{"the conductor is killed", conductor.Kill, conductor.Restart, true},
		{"a node is killed", other.Kill, other.Restart, true},
		{"the conductor freezes past its lease", conductor.Freeze, conductor.Thaw, true},
		{"a node freezes past its lease", other.Freeze, other.Thaw, true},
		{"the conductor freezes for a while", conductor.Freeze, conductor.Thaw, false},
		{"the conductor is stopped", func() { conductor.Interrupt() }, conductor.Restart, true},
		{"a node joins, and is killed", func() { extra = r.Node() }, func() { extra.Kill() }, false},
	}
}

func brokerBlows(all []*proctest.Broker, one *proctest.Broker) []blow {
	each := func(do func(*proctest.Broker)) func() {
		return func() {
			for _, b := range all {
				do(b)
			}
		}
	}
	return []blow{
		{"a broker is killed", one.Kill, one.Restart, true},
		{"a broker freezes", one.Freeze, one.Thaw, true},
		{"all brokers are killed", each((*proctest.Broker).Kill), each((*proctest.Broker).Restart), false},
	}
}

func databaseBlows(relay *Relay) []blow {
	pauseAt := func(text string) func() { return func() { relay.PauseAt(text) } }
	return []blow{
		{"the database pauses", pauseAt(""), relay.Resume, false},
		{"the database pauses in an action", pauseAt("receipt"), relay.Resume, false},
	}
}
