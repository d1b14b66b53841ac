package kernel

import (
	"github.com/ludoprobe/ludoprobe/games/goblins/internal/rules"
)

// A Path is the kernel built for one instruction set.
type Path struct {
	Name        string
	mirrorSides func(*board)
	wake        func(*board) (awake int)
	step        func(b *board, awake int) (alarms int)
}

// NewWorld returns a world that is ready to Start.
func (p Path) NewWorld() *World { return &World{path: p} }

// A World plays one game at a time, and reuses its memory for the next.
type World struct {
	board
	path Path

	week      int
	tribes    []rules.Tribe
	realms    []realm // by tribe
	plots     []plot  // by cell
	offset    [rules.Directions]int
	restless  bool // some cell has news
	takeovers []takeover
}

// A plot is what the Go side knows of a cell.
type plot struct {
	home int32 // the cell itself, or the one that this ghost repeats
	slot int32 // its place in its owner's realm
	// The cell is wired as the claimant's: its owner, or else the tribe likeliest to win it.
	claimant, rival int16
}

// Start lays out a new game. The world keeps the tribes' science up to date in the given slice.
func (w *World) Start(width, height int, tribes []rules.Tribe) {
	w.week, w.tribes = 0, tribes
	w.resize(width, height, len(tribes))
	w.offset = [...]int{rules.West: -1, rules.East: 1, rules.North: -w.stride * lanes, rules.South: w.stride * lanes}
	w.layOut()
	w.resetRealms()
	for i, t := range tribes {
		w.found(w.at(t.X, t.Y), i, rules.VillageSize)
	}
}

// Cell returns a cell's owner, or rules.Nobody, and its population.
func (w *World) Cell(x, y int) (owner int, population float64) {
	cell := w.at(x, y)
	if w.owner[cell] == rules.Nobody {
		return rules.Nobody, 0
	}
	r, lane := split(cell)
	return int(w.owner[cell]), w.runs[r].population[lane]
}

// PlayWeek plays one week.
func (w *World) PlayWeek() {
	w.week++
	risen := w.research()
	if w.restless {
		w.mirror()
		awake := w.path.wake(&w.board)
		w.restless = awake > 0
		w.judge(w.alarms[:w.path.step(&w.board, awake)])
		// A run whose pushes differ between the two has news, so next week it writes the other one too.
		w.push, w.nextPush = w.nextPush, w.push
		w.moveBorders()
	}
	if risen {
		w.raiseLevels()
	}
}
