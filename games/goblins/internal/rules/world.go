package rules

import (
	"math"
	"slices"
)

// A World plays one game at a time, visiting every cell every week. The zero value is ready for Start.
type World struct {
	width, height, week int

	tribes    []Tribe
	cells     []cell          // row by row
	snapshot  []Neighbour     // the cells as they were at the start of the week
	villagers []VillagerCount // by tribe
}

type cell struct {
	owner      int
	population float64
}

var emptyCell = cell{owner: Nobody}

// Start sets up a new game. The world updates the tribes' shares and science in the given slice.
func (w *World) Start(width, height int, tribes []Tribe) {
	*w = World{
		width:     width,
		height:    height,
		tribes:    tribes,
		cells:     slices.Repeat([]cell{emptyCell}, width*height),
		snapshot:  make([]Neighbour, width*height),
		villagers: make([]VillagerCount, len(tribes)),
	}
	for i, t := range tribes {
		w.cells[t.Y*width+t.X] = cell{owner: i, population: VillageSize}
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

// splitBudgets is step 1 of the rules. It computes each village's push, and counts each tribe's villagers.
func (w *World) splitBudgets() {
	clear(w.villagers)
	for i, c := range w.cells {
		w.snapshot[i] = Neighbour{Owner: c.owner}
		if IsVillage(c.population) {
			w.snapshot[i].Push = c.population * w.tribes[c.owner].PushRate()
			w.villagers[c.owner] += CountVillagers(c.population)
		}
	}
}

// research is step 2. It adds the week's science points.
func (w *World) research() {
	for i := range w.tribes {
		t := &w.tribes[i]
		t.Military.Research(w.villagers[i], t.TechRate())
		t.Civil.Research(w.villagers[i], t.GrowthRate())
	}
}

// grow is step 3. A village grows by what it spends on eco.
func (w *World) grow(c *cell) {
	if IsVillage(c.population) {
		c.population = math.FMA(c.population, w.tribes[c.owner].GrowthRate(), c.population)
	}
}

// expand is steps 4 and 5. A cell gains its own tribe's pushes, or gets a new colony, and is then capped.
func (w *World) expand(c *cell, x, y int) {
	var adjacent Ring
	w.fillRing(&adjacent, x, y, 1)
	if c.owner != Nobody {
		c.population += adjacent.TotalPush(c.owner)
	} else if founder, _, lead := adjacent.Strongest(); lead > Tolerance {
		*c = cell{owner: founder, population: lead}
	}
	if c.owner != Nobody {
		c.population = min(c.population, w.tribes[c.owner].Cap())
	}
}

// attack is step 6. A cell takes damage from every enemy village in range.
func (w *World) attack(c *cell, x, y int) {
	if c.owner == Nobody {
		return
	}
	var damage float64
	var attackers Ring
	for distance := Melee; distance <= Catapults; distance++ {
		w.fillRing(&attackers, x, y, distance)
		damage += attackers.Damage(c.owner, distance, w.tribes)
	}
	c.population -= damage
	if c.population <= Tolerance {
		*c = emptyCell
	}
}

// raiseLevels is step 7.
func (w *World) raiseLevels() {
	for i := range w.tribes {
		w.tribes[i].Civil.LevelUp()
		w.tribes[i].Military.LevelUp()
	}
}

// fillRing reads the four cells at a distance from (x, y).
func (w *World) fillRing(ring *Ring, x, y, distance int) {
	ring[West] = w.snapshot[y*w.width+Wrap(x-distance, w.width)]
	ring[East] = w.snapshot[y*w.width+Wrap(x+distance, w.width)]
	ring[North] = w.snapshot[Wrap(y-distance, w.height)*w.width+x]
	ring[South] = w.snapshot[Wrap(y+distance, w.height)*w.width+x]
}

// Wrap returns a coordinate modulo side. The coordinate must be from −side to 2 × side − 1.
func Wrap(coordinate, side int) int {
	switch {
	case coordinate < 0:
		return coordinate + side
	case coordinate >= side:
		return coordinate - side
	}
	return coordinate
}
