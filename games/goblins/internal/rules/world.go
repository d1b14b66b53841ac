package rules

import (
	"math"
	"slices"
)

// A World plays one game at a time, visiting every cell every week. The zero value is ready to Start.
type World struct {
	width, height, week int

	tribes    []Tribe
	cells     []cell   // row by row
	pushers   []Pusher // the cells as they were at the week's start
	villagers []Census // by tribe
}

type cell struct {
	owner      int
	population float64
}

var empty = cell{owner: Nobody}

// Start lays out a new game. The world keeps the tribes' science up to date in the given slice.
func (w *World) Start(width, height int, tribes []Tribe) {
	*w = World{
		width: width, height: height, tribes: tribes,
		cells:     slices.Repeat([]cell{empty}, width*height),
		pushers:   make([]Pusher, width*height),
		villagers: make([]Census, len(tribes)),
	}
	for i, t := range tribes {
		w.cells[t.Y*width+t.X] = cell{i, VillageSize}
	}
}

// Cell returns a cell's owner, or Nobody, and its population.
func (w *World) Cell(x, y int) (owner int, population float64) {
	c := w.cells[y*w.width+x]
	return c.owner, c.population
}

// PlayWeek plays one week. Every push is fixed before any cell changes,
// so the order in which cells are visited does not matter.
func (w *World) PlayWeek() {
	w.week++
	w.switchShares()
	w.splitBudgets()
	w.research()
	for y := range w.height {
		for x := range w.width {
			c := &w.cells[y*w.width+x]
			w.grow(c)
			w.expand(c, x, y)
			w.attack(c, x, y)
		}
	}
	w.raiseLevels()
}

func (w *World) switchShares() {
	for i := range w.tribes {
		if t := &w.tribes[i]; t.SwitchWeek == w.week {
			t.Shares = t.NewShares
		}
	}
}

// splitBudgets is step 1.
func (w *World) splitBudgets() {
	clear(w.villagers)
	for i, c := range w.cells {
		w.pushers[i] = Pusher{Owner: c.owner}
		if IsVillage(c.population) {
			w.pushers[i].Push = c.population * w.tribes[c.owner].PushRate()
			w.villagers[c.owner] += Count(c.population)
		}
	}
}

// research is step 2.
func (w *World) research() {
	for i := range w.tribes {
		t := &w.tribes[i]
		t.Military.Research(w.villagers[i], t.TechRate())
		t.Civil.Research(w.villagers[i], t.GrowthRate())
	}
}

// grow is step 3.
func (w *World) grow(c *cell) {
	if IsVillage(c.population) {
		c.population = math.FMA(c.population, w.tribes[c.owner].GrowthRate(), c.population)
	}
}

// expand is steps 4 and 5.
func (w *World) expand(c *cell, x, y int) {
	var adjacent Ring
	w.look(&adjacent, x, y, 1)
	if c.owner != Nobody {
		c.population += adjacent.Pushes(c.owner)
	} else if founder, _, lead := adjacent.Contest(); lead > Tolerance {
		*c = cell{founder, lead}
	}
	if c.owner != Nobody {
		c.population = min(c.population, w.tribes[c.owner].Cap())
	}
}

// attack is step 6, as the victim sees it.
func (w *World) attack(c *cell, x, y int) {
	if c.owner == Nobody {
		return
	}
	var lost float64
	var attackers Ring
	for distance := Melee; distance <= Catapults; distance++ {
		w.look(&attackers, x, y, distance)
		lost += attackers.Hits(c.owner, distance, w.tribes)
	}
	if c.population -= lost; c.population <= Tolerance {
		*c = empty
	}
}

// raiseLevels is step 7.
func (w *World) raiseLevels() {
	for i := range w.tribes {
		w.tribes[i].Civil.Rise()
		w.tribes[i].Military.Rise()
	}
}

// look fills in the ring of cells at a distance from (x, y).
func (w *World) look(ring *Ring, x, y, distance int) {
	ring[West] = w.pushers[y*w.width+Wrap(x-distance, w.width)]
	ring[East] = w.pushers[y*w.width+Wrap(x+distance, w.width)]
	ring[North] = w.pushers[Wrap(y-distance, w.height)*w.width+x]
	ring[South] = w.pushers[Wrap(y+distance, w.height)*w.width+x]
}

// Wrap brings a coordinate that is at most one side's length off the torus back onto it.
func Wrap(at, side int) int {
	switch {
	case at < 0:
		return at + side
	case at >= side:
		return at - side
	}
	return at
}
