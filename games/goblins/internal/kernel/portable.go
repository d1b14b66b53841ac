package kernel

import (
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/ludoprobe/ludoprobe/games/goblins/internal/rules"
)

// portable is the backend in pure Go, for processors that cannot run the assembly.
var portable = Backend{
	Name:           "portable",
	copySideGhosts: (*board).copySideGhosts,
	findActive:     (*board).findActive,
	step:           (*board).step,
}

// copySideGhosts copies the pushes and flags at each end of every row to the ghosts beyond the other end.
func (b *board) copySideGhosts() {
	usedBits := 2 * ((b.width-1)%lanes + 1) // the flag bits of a row's last group that belong to the map
	for y := range b.height {
		start, end := b.index(0, y), b.index(b.width, y)
		for i := range ghostDepth {
			b.push[end+i] = b.push[start+i]
			b.push[start-1-i] = b.push[end-1-i]
		}
		first, last := start/lanes, (end-1)/lanes
		tail := uint16(b.flags[last]) & (1<<usedBits - 1)
		pastEnd := tail | uint16(b.flags[first])<<usedBits             // the tail, then the row's first four lanes
		beforeStart := (tail<<8 | uint16(b.flags[last-1])) >> usedBits // the row's last four lanes
		b.flags[first-1] = uint8(beforeStart)
		b.flags[last] = uint8(pastEnd)
		b.flags[last+1] = uint8(pastEnd >> 8)
	}
}

// findActive lists in b.active the groups that depend on a changed cell, and returns how many there are.
// It tests eight groups at a time, with one byte of a uint64 for each.
func (b *board) findActive() (active int) {
	load8 := binary.LittleEndian.Uint64
	for g := b.origin; g < b.origin+b.blocks*blockGroups; g += 8 {
		deps := &b.dependencies[g/blockGroups]
		i := g % blockGroups
		// relevant returns the flags of the groups at from that matter to these eight.
		// A supporter matters only where belowCap has the high bit of its lane.
		relevant := func(from int, masks *[blockGroups]uint8, belowCap uint64) uint64 {
			mask := load8(masks[i:])
			return load8(b.flags[from:]) & (mask | mask&belowCap>>1)
		}
		// Lane 0 is supported by lane 3 of the group to the west, and lane 3 by lane 0 of the group to the east.
		own := load8(b.flags[g:])
		changed := relevant(g, &deps.own, 0) | relevant(g-1, &deps.west, own<<6) | relevant(g+1, &deps.east, own>>6)
		for d := range rules.Catapults {
			rows := (d + 1) * b.stride
			changed |= relevant(g-rows, &deps.north[d], own) | relevant(g+rows, &deps.south[d], own)
		}
		changed &= changedBits
		for changed != 0 {
			next := bits.TrailingZeros64(changed) / 8
			b.active[active] = int32(g + next)
			active++
			changed &^= 0xFF << (8 * next)
		}
	}
	return active
}

// step plays a week on the active groups. It lists in b.events the groups in which a cell
// may change owner, and returns how many there are.
func (b *board) step(active int) (events int) {
	row := b.stride * lanes
	for _, g := range b.active[:active] {
		group := &b.groups[g]
		var flags uint8
		var eventLanes int32
		for lane := range lanes {
			cell := int(g)*lanes + lane
			weightedPush := func(kind, distance int) float64 {
				w := &group.weights[kind][lane]
				sum := w[rules.West].value() * b.push[cell-distance]
				sum = math.FMA(w[rules.East].value(), b.push[cell+distance], sum)
				sum = math.FMA(w[rules.North].value(), b.push[cell-distance*row], sum)
				return math.FMA(w[rules.South].value(), b.push[cell+distance*row], sum)
			}
			gain := weightedPush(support, 1)
			damage := 0.0
			for distance := rules.Melee; distance <= b.reach; distance++ {
				if group.weights[distance][lane] != [rules.Directions]weight{} {
					damage += weightedPush(distance, distance)
				}
			}
			before := group.population[lane]
			grown := math.FMA(villagers(before), group.growthRate[lane], before)
			after := min(grown+gain, group.cap[lane]) - damage

			group.population[lane] = max(after, emptyPopulation)
			b.nextPush[cell] = villagers(after) * group.pushRate[lane]
			b.villagers[b.owner[cell]+1][lane] += rules.CountVillagers(after) - rules.CountVillagers(before)
			if group.population[lane] != before {
				flags |= laneBit(lane)
			}
			if grown < group.cap[lane] {
				flags |= laneBit(lane) << 1
			}

			// An event is an owned cell that dies, an empty cell that survives, or one that a rival may win.
			empty := math.Signbit(group.pushRate[lane])
			dies := after <= rules.Tolerance
			if empty != dies ||
				empty && b.push[cell-1]+b.push[cell+1]+b.push[cell-row]+b.push[cell+row] > rivalRatio*gain {
				eventLanes |= 1 << lane
			}
		}
		b.flags[g] = flags
		if eventLanes != 0 {
			b.events[events] = g<<lanes | eventLanes
			events++
		}
	}
	return events
}

// villagers returns a cell's population if it is a village, and otherwise 0.
func villagers(population float64) float64 {
	if rules.IsVillage(population) {
		return population
	}
	return 0
}
