package nature

// Reach is how far anything can be felt in one tick. What a cell holds depends only on the cells that
// were within Reach of it, across and down: a bug's step (1) may lose to a rival's (2), who saw a tree (3)
// that its neighbours made (4). The one exception is that founders return when a whole map has no bugs.
const Reach = 4

const (
	// A core is woken only for this many bugs.
	minBugsPerWorker = 8000
	// Bugs are grouped by row now and then, so that each finds its cells in the cache.
	groupInterval = 24
)

// step plays a tick of a whole map.
func (m *Map) step(workers int) {
	hadBugs := len(m.bugs) > 0
	m.beginTick(workers)
	m.addChildren(m.applyIntents())

	if len(m.bugs) == 0 && m.recordExtinction(hadBugs) {
		m.addFounders()
	}
	m.recordCensus(m.Census)
}

// beginTick plays a tick up to where bugs act. Every bug decides before any acts, so their order does not matter.
func (m *Map) beginTick(workers int) {
	if m.world.tick%groupInterval == 0 {
		m.groupBugsByRow()
	}
	m.growTrees(workers)
	m.decide(min(workers, len(m.bugs)/minBugsPerWorker))
	m.claimCells()
}

// recordExtinction records an extinction, if that is why there are no bugs, and reports whether new founders are due.
func (m *Map) recordExtinction(diedOut bool) (refound bool) {
	if diedOut {
		m.tally.Extinctions++
		m.extinctions = append(m.extinctions[max(0, len(m.extinctions)+1-maxExtinctions):], m.world.tick)
	}
	return m.plan.Settings.Refound && m.plan.Settings.Founders > 0
}
