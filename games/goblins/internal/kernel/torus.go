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
			w.ears[r/blockRuns].own[r%blockRuns] = 0x0F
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
	first, _ := split(w.at(0, 0))
	last, lastLane := split(w.at(w.width-1, 0))
	used := uint(lastLane+1) & 7 // lanes of a row's last run that are on the map
	for range w.height {
		// Each seam has three cells on one side, and three ghosts on the other.
		west := (*[2 * margin]float64)(w.push[first*lanes-margin:])
		east := (*[2 * margin]float64)(w.push[first*lanes-margin+w.width:])
		west[0], west[1], west[2] = east[0], east[1], east[2]
		east[3], east[4], east[5] = west[3], west[4], west[5]

		tail := w.news[last] & (1<<used - 1)
		past := tail | (w.news[first]&0x0F)<<used
		before := (tail<<lanes | w.news[last-1]&0x0F) >> used
		w.news[first-1], w.news[last], w.news[last+1] = before*0x11, (past&0x0F)*0x11, (past>>lanes)*0x11
		first, last = first+w.stride, last+w.stride
	}
	mirrorRows(w.push, w.origin*lanes, w.stride*lanes, w.height)
	mirrorRows(w.news, w.origin, w.stride, w.height)
}

func mirrorRows[T any](plane []T, top, stride, height int) {
	bottom, ghosts := top+height*stride, margin*stride
	copy(plane[top-ghosts:top], plane[bottom-ghosts:])
	copy(plane[bottom:bottom+ghosts], plane[top:])
}
