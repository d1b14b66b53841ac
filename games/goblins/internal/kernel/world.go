package kernel

import (
	"github.com/ludoprobe/ludoprobe/games/goblins/internal/rules"
)

// A Backend is the kernel's inner loops for one instruction set. They are documented in portable.go.
type Backend struct {
	Name           string
	copySideGhosts func(*board)
	findActive     func(*board) (active int)
	step           func(b *board, active int) (events int)
}

// NewWorld returns a world that uses this backend, and is ready for Start.
func (b Backend) NewWorld() *World { return &World{backend: b} }

// A World plays one game at a time, and reuses its memory for the next.
type World struct {
	board
	backend Backend

	week         int
	tribes       []rules.Tribe
	tribeStates  []tribeState          // indexed by tribe
	cells        []cellInfo            // indexed by cell
	offset       [rules.Directions]int // from a cell's index to its neighbour's
	mayChange    bool                  // false when no cell can change next week
	ownerChanges []ownerChange
}

// cellInfo is the data about a cell that the assembly does not need.
type cellInfo struct {
	source int32 // the cell's own index or, for a ghost, the index of the cell that it copies
	slot   int32 // the cell's position in its owner's tribeState.cells

	// assumedOwner is the tribe that the cell's weights are computed for:
	// its owner or, if it is empty, the tribe that is likeliest to found a colony on it.
	assumedOwner int16
	runnerUp     int16 // for an empty cell, the tribe with the second-largest push
}

// Start sets up a new game. The world updates the tribes' shares and science in the given slice.
func (w *World) Start(width, height int, tribes []rules.Tribe) {
	w.week = 0
	w.tribes = tribes
	w.reset(width, height, len(tribes))
	row := w.stride * lanes
	w.offset = [...]int{rules.West: -1, rules.East: 1, rules.North: -row, rules.South: row}
	w.resetCells()
	w.resetTribeStates()
	for i, t := range tribes {
		w.addCell(w.index(t.X, t.Y), i, rules.VillageSize)
	}
}

// resetCells makes every cell empty, and links each ghost to the cell that it copies.
func (w *World) resetCells() {
	w.cells = zeroed(w.cells, len(w.owner))
	for y := -ghostDepth; y < w.height+ghostDepth; y++ {
		for x := -ghostDepth; x < w.width+ghostDepth; x++ {
			source := w.index(rules.Wrap(x, w.width), rules.Wrap(y, w.height))
			w.cells[w.index(x, y)] = cellInfo{source: int32(source), assumedOwner: rules.Nobody, runnerUp: rules.Nobody}
		}
	}
	for y := range w.height {
		for x := range w.width {
			w.setEmpty(w.index(x, y))
			g, _ := groupAndLane(w.index(x, y))
			w.dependencies[g/blockGroups].own[g%blockGroups] = 0xFF
		}
		// The unused lanes of a row's last group are stepped too.
		// As colonies at their cap, they never change or cause an event.
		for x := w.width; x%lanes != 0; x++ {
			g, lane := groupAndLane(w.index(x, y))
			w.groups[g].population[lane] = 1
			w.groups[g].cap[lane] = 1
		}
	}
}

// Cell returns a cell's owner, or rules.Nobody, and its population.
func (w *World) Cell(x, y int) (owner int, population float64) {
	cell := w.index(x, y)
	if w.owner[cell] == rules.Nobody {
		return rules.Nobody, 0
	}
	g, lane := groupAndLane(cell)
	return int(w.owner[cell]), w.groups[g].population[lane]
}

// PlayWeek plays one week.
func (w *World) PlayWeek() {
	w.week++
	levelReached := w.research()
	if w.mayChange {
		w.copyGhosts()
		active := w.backend.findActive(&w.board)
		w.mayChange = active > 0
		events := w.backend.step(&w.board, active)
		w.resolveEvents(w.events[:events])
		// Inactive groups have the same pushes in both buffers. A group whose pushes differ is flagged
		// as changed, so it is stepped next week and then writes the other buffer too.
		w.push, w.nextPush = w.nextPush, w.push
		w.applyOwnerChanges()
	}
	if levelReached {
		w.raiseLevels()
	}
}

// markChanged makes a cell's group active next week, together with every group that depends on the cell.
func (w *World) markChanged(cell int) {
	g, lane := groupAndLane(cell)
	w.flags[g] |= laneBit(lane)
	w.mayChange = true
}

// neighbour returns the cell at a distance from another, wrapping around the torus. It is never a ghost.
func (w *World) neighbour(cell, direction, distance int) int {
	return int(w.cells[cell+distance*w.offset[direction]].source)
}

// copyGhosts copies pushes and flags from each edge of the map to the ghosts beyond the opposite edge.
func (w *World) copyGhosts() {
	w.backend.copySideGhosts(&w.board)
	copyGhostRows(w.push, w.origin*lanes, w.stride*lanes, w.height)
	copyGhostRows(w.flags, w.origin, w.stride, w.height)
}

func copyGhostRows[T any](grid []T, top, stride, height int) {
	bottom := top + height*stride
	ghosts := ghostDepth * stride
	copy(grid[top-ghosts:top], grid[bottom-ghosts:])
	copy(grid[bottom:bottom+ghosts], grid[top:])
}
