package nature

import "slices"

// These limit the size of a map's history, however long the world runs.
const (
	maxCensuses    = 1000
	maxExtinctions = 100
)

// A Census counts what is on a map at one tick.
type Census struct {
	Tick     int `json:"tick"`
	Trees    int `json:"trees"`
	Bugs     int `json:"bugs"`
	Lineages int `json:"lineages"`
	Tally
}

// A Tally counts what has happened on a map since tick 0.
type Tally struct {
	Acts        int `json:"acts"` // one for each bug in each tick
	Meals       int `json:"meals"`
	Births      int `json:"births"`
	Extinctions int `json:"extinctions"`
}

// Census counts what is on the map now.
func (m *Map) Census() Census {
	return Census{m.world.tick, m.trees.Population(), len(m.bugs), len(m.lineageSizes()), m.tally}
}

func (m *Map) lineageSizes() map[*Lineage]int {
	sizes := map[*Lineage]int{}
	for i := range m.bugs {
		sizes[m.bugs[i].lineage]++
	}
	return sizes
}

// History returns evenly spaced censuses from tick 0, followed by one for the current tick. The interval is 10 ticks
// at first, and doubles whenever there would be more than 1,000 censuses.
func (m *Map) History() []Census { return m.historyUpTo(m.Census()) }

func (m *Map) historyUpTo(now Census) []Census {
	earlier := slices.DeleteFunc(slices.Clone(m.history), func(c Census) bool { return c.Tick == now.Tick })
	return append(earlier, now)
}

// Extinctions returns the ticks at which the map's last bug died: the latest 100 at most.
func (m *Map) Extinctions() []int { return slices.Clone(m.extinctions) }

// recordCensus takes a census if one is due, and drops the old ones that are not at a multiple of the interval.
func (m *Map) recordCensus(census func() Census) {
	if interval := censusInterval(m.world.tick); m.world.tick%interval == 0 {
		m.history = slices.DeleteFunc(m.history, func(c Census) bool { return c.Tick%interval != 0 })
		m.history = append(m.history, census())
	}
}

func censusInterval(tick int) int {
	interval := 10
	for tick/interval >= maxCensuses {
		interval *= 2
	}
	return interval
}
