package nature

// Reach is the greatest distance, in cells along either axis, over which one cell can affect another in one tick. The
// longest chain has four links: a cell depends on whether the bug next to it moves away (1), which depends on a rival
// that claims the same target (2), which depends on a tree that the rival sees (3), which depends on the tree's
// neighbours (4). The one exception is that founders return when a whole map has no bugs.
const Reach = 4

const (
	// With fewer bugs than this, starting another goroutine costs more than it saves.
	minBugsPerWorker = 8000
	// Bugs are sorted by row once in this many ticks, so that consecutive bugs read nearby memory.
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

// beginTick runs the part of a tick before the bugs act. All bugs decide first, so their order does not matter.
func (m *Map) beginTick(workers int) {
	if m.world.tick%groupInterval == 0 {
		m.groupBugsByRow()
	}
	m.growTrees(workers)
	m.decide(min(workers, len(m.bugs)/minBugsPerWorker))
	m.claimCells()
}

// recordExtinction is called when a map has no bugs. It records an extinction if they died in this tick, and reports
// whether the map should get new founders.
func (m *Map) recordExtinction(diedOut bool) (refound bool) {
	if diedOut {
		m.tally.Extinctions++
		m.extinctions = append(m.extinctions[max(0, len(m.extinctions)+1-maxExtinctions):], m.world.tick)
	}
	return m.plan.Settings.Refound && m.plan.Settings.Founders > 0
}
