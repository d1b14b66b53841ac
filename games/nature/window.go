package nature

// A band is some rows of a map, from the top one down. It may cross the map's edge.
type band struct {
	Top  int `json:"top"`
	Rows int `json:"rows"`
}

func (b band) contains(y int) bool { return uint(y-b.Top) < uint(b.Rows) }

// overlaps reports whether two bands of a map of some height have a row in common.
func (b band) overlaps(other band, height int) bool {
	return min(b.Rows, other.Rows) > 0 && (wrap(other.Top-b.Top, height) < b.Rows || wrap(b.Top-other.Top, height) < other.Rows)
}

func (b band) fits(m MapPlan) bool { return b.Top >= 0 && b.Rows >= 0 && b.Rows <= m.Height-b.Top }

// A window is the band of a map that is in memory, and is played as a torus of its own. Row 0 of a
// Map's cells is the window's top. Its first and last rows may be a margin, which is its neighbours'.
type window struct {
	band
	margin int
}

func (w window) owned() band { return band{w.Top + w.margin, w.Rows - 2*w.margin} }

// windowsFor returns windows with no margins.
func windowsFor(bands []band) (windows []window) {
	for _, b := range bands {
		windows = append(windows, window{band: b})
	}
	return windows
}

func bandsOf(windows []window) (bands []band) {
	for _, w := range windows {
		bands = append(bands, w.owned())
	}
	return bands
}

// localRow returns the row in memory of the map's y. It is past the last if that is not held.
func (m *Map) localRow(y int) int { return wrap(y-m.window.Top, m.plan.Height) }

// globalY is the other way round.
func (m *Map) globalY(row int) int { return wrap(row+m.window.Top, m.plan.Height) }

// ownsRow reports whether a row in memory is held, and not as a margin.
func (m *Map) ownsRow(row int) bool {
	return row >= m.window.margin && row < m.window.Rows-m.window.margin
}

// globalIndex returns a cell's index in the whole map. Draws are made from that, so the cut changes none.
func (m *Map) globalIndex(at int) int {
	if m.window.Top == 0 {
		return at
	}
	return wrap(at+m.window.Top*m.plan.Width, m.plan.Width*m.plan.Height)
}

// minZoneRows keeps a zone's two borders apart, and its window within the map.
const minZoneRows = 2 * Reach

// zoneCount returns how many of some zones have rows of a map: the first ones.
func (m MapPlan) zoneCount(zones int) int { return min(zones, m.Height/minZoneRows) }

// Band returns the rows that one of some zones has of the map: from top to just before bottom.
// A map has at most one zone for each 8 rows, so the last zones may have none of a small one.
func (m MapPlan) Band(zone, zones int) (top, bottom int) {
	if zones = m.zoneCount(zones); zone >= zones {
		return 0, 0
	}
	return m.Height * zone / zones, m.Height * (zone + 1) / zones
}

// windows returns one zone's window on each map.
func (p *Plan) windows(zone, zones int) []window {
	windows := make([]window, len(p.Maps))
	for i, m := range p.Maps {
		top, bottom := m.Band(zone, zones)
		margin := 0
		if rows := bottom - top; rows > 0 && rows < m.Height {
			margin = Reach
		}
		windows[i] = window{band{top - margin, bottom - top + 2*margin}, margin}
	}
	return windows
}
