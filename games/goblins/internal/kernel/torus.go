package kernel

import "github.com/ludoprobe/ludoprobe/games/goblins/internal/rules"

// layOut makes every cell empty, and ties each ghost to the cell that it repeats.
func (w *World) layOut() {
	w.plots = zeroed(w.plots, len(w.owner))
	for y := -margin; y < w.height+margin; y++ {
		for x := -margin; x < w.width+margin; x++ {
			home := w.at(rules.Wrap(x, w.width), rules.Wrap(y, w.height))
			w.plots[w.at(x, y)] = plot{home: int32(home), claimant: rules.Nobody, rival: rules.Nobody}
		}
	}
	for y := range w.height {
		for x := range w.width {
			w.vacate(w.at(x, y))
			r, _ := split(w.at(x, y))
			w.ears[r/blockRuns].own[r%blockRuns] = 0xFF
		}
		// Lanes past the row's end are stepped too. As idle colonies they never change or raise an alarm.
		for x := w.width; x%lanes != 0; x++ {
			r, lane := split(w.at(x, y))
			w.runs[r].population[lane], w.runs[r].cap[lane] = 1, 1
		}
	}
}

// neighbour returns the cell at a distance from another, round the torus.
func (w *World) neighbour(cell, direction, distance int) int {
	return int(w.plots[cell+distance*w.offset[direction]].home)
}

// mirror copies pushes and news from each edge of the map to the ghosts beyond the opposite one.
func (w *World) mirror() {
	w.path.mirrorSides(&w.board)
	mirrorRows(w.push, w.origin*lanes, w.stride*lanes, w.height)
	mirrorRows(w.news, w.origin, w.stride, w.height)
}

func mirrorRows[T any](plane []T, top, stride, height int) {
	bottom, ghosts := top+height*stride, margin*stride
	copy(plane[top-ghosts:top], plane[bottom-ghosts:])
	copy(plane[bottom:bottom+ghosts], plane[top:])
}
