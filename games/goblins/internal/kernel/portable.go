package kernel

import (
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/ludoprobe/ludoprobe/games/goblins/internal/rules"
)

// portable does in Go what the assembly does, for all other processors.
var portable = Path{"portable", (*board).mirrorSides, (*board).wake, (*board).step}

// mirrorSides copies the pushes and news at each end of every row to the ghosts beyond the other end.
func (b *board) mirrorSides() {
	used := 2 * ((b.width-1)%lanes + 1) // the bits of a row's last news that are on the map
	for y := range b.height {
		start, end := b.at(0, y), b.at(b.width, y)
		for i := range margin {
			b.push[end+i], b.push[start-1-i] = b.push[start+i], b.push[end-1-i]
		}
		first, last := start/lanes, (end-1)/lanes
		tail := uint16(b.news[last]) & (1<<used - 1)
		past, before := tail|uint16(b.news[first])<<used, (tail<<8|uint16(b.news[last-1]))>>used
		b.news[first-1], b.news[last], b.news[last+1] = uint8(before), uint8(past), uint8(past>>8)
	}
}

// wake lists the runs that hear any news, and returns how many there are. It takes eight at a time.
func (b *board) wake() (awake int) {
	eight := binary.LittleEndian.Uint64
	for r := b.origin; r < b.origin+b.blocks*blockRuns; r += 8 {
		ears, i, own := &b.ears[r/blockRuns], r%blockRuns, eight(b.news[r:])
		// Feeders are heard only by hungry cells. Sideways, lane 0 is fed by a lane 3, and lane 3 by a lane 0.
		hear := func(from int, ear *[blockRuns]uint8, hungry uint64) uint64 {
			open := eight(ear[i:])
			return eight(b.news[from:]) & (open | open&hungry>>1)
		}
		heard := hear(r, &ears.own, 0) | hear(r-1, &ears.west, own<<6) | hear(r+1, &ears.east, own>>6)
		for far := range rules.Catapults {
			rows := (far + 1) * b.stride
			heard |= hear(r-rows, &ears.north[far], own) | hear(r+rows, &ears.south[far], own)
		}
		for heard &= changedBits; heard != 0; awake++ {
			run := bits.TrailingZeros64(heard) / 8
			b.awake[awake] = int32(r + run)
			heard &^= 0xFF << (8 * run)
		}
	}
	return awake
}

// step plays a week on the awake runs, and returns how many raised an alarm.
func (b *board) step(awake int) (alarms int) {
	row := b.stride * lanes
	for _, r := range b.awake[:awake] {
		run, news, alarm := &b.runs[r], uint8(0), int32(0)
		for lane := range lanes {
			cell := int(r)*lanes + lane
			weigh := func(kind, distance int) float64 {
				w := &run.weights[kind][lane]
				sum := w[rules.West].value() * b.push[cell-distance]
				sum = math.FMA(w[rules.East].value(), b.push[cell+distance], sum)
				sum = math.FMA(w[rules.North].value(), b.push[cell-distance*row], sum)
				return math.FMA(w[rules.South].value(), b.push[cell+distance*row], sum)
			}
			fed, lost := weigh(feeding, 1), 0.0
			for distance := rules.Melee; distance <= b.reach; distance++ {
				if run.weights[distance][lane] != [rules.Directions]weight{} {
					lost += weigh(distance, distance)
				}
			}
			before := run.population[lane]
			grown := math.FMA(villagers(before), run.growthRate[lane], before)
			left := min(grown+fed, run.cap[lane]) - lost

			run.population[lane] = max(left, trace)
			b.nextPush[cell] = villagers(left) * run.pushRate[lane]
			b.villagers[b.owner[cell]+1][lane] += rules.Count(left) - rules.Count(before)
			if run.population[lane] != before {
				news |= laneBit(lane)
			}
			if grown < run.cap[lane] {
				news |= laneBit(lane) << 1
			}
			empty, dies := math.Signbit(run.pushRate[lane]), left <= rules.Tolerance
			if empty != dies || empty && b.push[cell-1]+b.push[cell+1]+b.push[cell-row]+b.push[cell+row] > upset*fed {
				alarm |= 1 << lane
			}
		}
		if b.news[r] = news; alarm != 0 {
			b.alarms[alarms] = r<<lanes | alarm
			alarms++
		}
	}
	return alarms
}

// villagers is a cell's population if it is a village, and otherwise 0.
func villagers(population float64) float64 {
	if rules.IsVillage(population) {
		return population
	}
	return 0
}
