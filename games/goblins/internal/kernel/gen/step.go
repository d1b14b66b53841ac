package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A stepEmitter holds the registers and constants that the parts of the step function share.
type stepEmitter struct {
	instructionSet
	board structPointer
	rows  rowOffsets

	weightMasks      [3]vector
	villageThreshold Mem
	fixedPointBias   Mem
}

// A groupResult is the registers that hold a group's new state, after it is computed and before it is stored.
type groupResult struct {
	index           reg.GPVirtual
	belowCap        vector // the lanes that growth alone leaves below their cap
	rivalMayWin     vector // the lanes that, if they are empty, a tribe other than the assumed owner may win
	villagersBefore vector // the populations at the start of the week, with 0 for colonies
	after           vector // the populations after the attacks
}

// emitStep emits the function that plays a week on the active groups, and returns the number of events.
//
// The loop is software-pipelined: it stores each group only after computing the next. One group's chain
// of dependent instructions is too long for out-of-order execution to overlap it with the next group's.
func emitStep(set instructionSet) {
	Implement("step" + set.name())
	Attributes(NOSPLIT)
	s := stepEmitter{instructionSet: set, board: loadBoard()}
	active := s.board.load("active")
	last := Load(Param("active"), GP64())
	end := AllocLocal(8)
	events := AllocLocal(8)
	MOVQ(U32(0), events)
	TESTQ(last, last)
	JZ(LabelRef("done"))

	Comment("Append the last group to the list again, so that the pipelined loop needs no epilogue.")
	LEAQ(Mem{Base: active, Index: last, Scale: 4}, last)
	MOVQ(last, end)
	lastGroup := GP32()
	MOVL(Mem{Base: last, Disp: -4}, lastGroup)
	MOVL(lastGroup, Mem{Base: last})

	s.loadConstants()
	deltas := s.board.load("villagerDeltas")
	pending := s.computeGroup(Mem{Base: active}, "first")
	Label("group")
	ADDQ(U8(4), active)
	next := s.computeGroup(Mem{Base: active}, "next")
	event := s.storeGroup(pending, Mem{Base: deltas})
	ADDQ(U8(vectorSize), deltas)
	TESTL(event.As32(), event.As32())
	JNZ(LabelRef("event"))
	Label("advance")
	MOVQ(next.index, pending.index)
	VMOVAPD(next.belowCap, pending.belowCap)
	VMOVAPD(next.rivalMayWin, pending.rivalMayWin)
	VMOVAPD(next.villagersBefore, pending.villagersBefore)
	VMOVAPD(next.after, pending.after)
	CMPQ(active, end)
	JNE(LabelRef("group"))
	s.addVillagerDeltas(end)

	Label("done")
	VZEROUPPER()
	count := GP64()
	MOVQ(events, count)
	Store(count, ReturnIndex(0))
	RET()

	Label("event")
	SHLL(U8(lanes), pending.index.As32())
	ORL(pending.index.As32(), event.As32())
	MOVQ(events, count)
	MOVL(event.As32(), Mem{Base: s.board.load("events"), Index: count, Scale: 4})
	INCQ(events)
	JMP(LabelRef("advance"))
}

func (s *stepEmitter) loadConstants() {
	stride := s.board.load("stride")
	SHLQ(log2(vectorSize), stride)
	s.rows = newRowOffsets(stride)
	s.villageThreshold = broadcastFloat(floatConstant(rules, "VillageSize") - floatConstant(rules, "Tolerance"))
	s.fixedPointBias = broadcastFloat(floatConstant(rules, "FixedPointBias"))

	// Each lane packs four 16-bit weights. A weight becomes a float64 when it is moved to the lane's top and
	// the rest is cleared. The second and third weights need a byte shuffle for that, and the fourth a mask.
	const (
		clearBytes = 0x808080808080
		nextLane   = 0x0808 << 48
	)
	for i, name := range []string{"secondWeight", "thirdWeight"} {
		low := uint64(0x0302+0x0202*i)<<48 | clearBytes
		s.weightMasks[i] = load(table(name, low, low+nextLane, low, low+nextLane))
	}
	s.weightMasks[2] = load(broadcastBits(0xFFFF << 48))
}

// computeGroup emits steps 3 to 6 of the rules, for the group whose index is stored at indexAddress.
func (s *stepEmitter) computeGroup(indexAddress Mem, labelPrefix string) (r groupResult) {
	r.index = GP64()
	MOVL(indexAddress, r.index.As32())
	group := s.groupAt(r.index)
	push := s.elementPointer("push", r.index, vectorSize)
	north, south := s.rows.around(push)
	ring := func(distance int) [4]Op {
		west := Mem{Base: push, Disp: -8 * distance}
		east := Mem{Base: push, Disp: 8 * distance}
		return [4]Op{west, east, north[distance-1], south[distance-1]}
	}

	Comment("Support and melee from the adjacent cells.")
	var adjacent [4]Op
	for direction, address := range ring(1) {
		adjacent[direction] = load(address.(Mem))
	}
	gain := s.weightedPush(group, 0, adjacent)
	damage := s.weightedPush(group, 1, adjacent)
	horizontal := apply(VADDPD, adjacent[0].(vector), adjacent[1])
	vertical := apply(VADDPD, adjacent[2].(vector), adjacent[3])
	totalPush := apply(VADDPD, horizontal, vertical)
	rivalThreshold := apply(VMULPD, gain, broadcastFloat(floatConstant(kernel, "rivalRatio")))
	r.rivalMayWin = compare(totalPush, greater, rivalThreshold)

	Comment("Growth and the cap.")
	grown := load(group.field("population"))
	r.villagersBefore = s.zeroBelow(grown, s.villageThreshold)
	VFMADD231PD(group.field("growthRate"), r.villagersBefore, grown)
	r.belowCap = compare(grown, less, group.field("cap"))
	capped := apply(VMINPD, apply(VADDPD, grown, gain), group.field("cap"))

	Comment("Archers and catapults, if any tribe has them.")
	for distance := 2; distance <= 3; distance++ {
		CMPQ(s.board.field("reach"), U8(distance))
		JLT(LabelRef(labelPrefix + "DamageDone"))
		VADDPD(s.weightedPush(group, distance, ring(distance)), damage, damage)
	}
	Label(labelPrefix + "DamageDone")
	r.after = apply(VSUBPD, capped, damage)
	return r
}

// weightedPush returns the sum of four pushes, each multiplied by the group's weight of the given kind.
func (s *stepEmitter) weightedPush(group structPointer, kind int, pushes [4]Op) vector {
	packed := load(group.field("weights").Offset(kind * vectorSize))
	sum := apply(VMULPD, apply(VPSLLQ, packed, U8(48)), pushes[0])
	VFMADD231PD(pushes[1], apply(VPSHUFB, packed, s.weightMasks[0]), sum)
	VFMADD231PD(pushes[2], apply(VPSHUFB, packed, s.weightMasks[1]), sum)
	VFMADD231PD(pushes[3], apply(VANDPD, packed, s.weightMasks[2]), sum)
	return sum
}

// storeGroup stores a group's populations, flags, next week's pushes and change in villagers.
// It returns the mask of the lanes that have an event.
func (s *stepEmitter) storeGroup(r groupResult, villagerDelta Mem) (eventLanes reg.GPVirtual) {
	Comment("Store the previous group.")
	group := s.groupAt(r.index)
	population := apply(VMAXPD, r.after, broadcastFloat(floatConstant(kernel, "emptyPopulation")))
	// A lane's two flags come from the sign bits of its two 32-bit halves.
	halves, flags := YMM(), GP32()
	changed := compare(population, notEqual, group.field("population"))
	VBLENDPS(U8(0xAA), r.belowCap, changed, halves)
	VMOVMSKPS(halves, flags)
	VMOVUPD(population, group.field("population"))
	MOVB(flags.As8(), Mem{Base: s.board.load("flags"), Index: r.index, Scale: 1})

	villagers := s.zeroBelow(r.after, s.villageThreshold)
	pushRate := load(group.field("pushRate"))
	nextPush := apply(VMULPD, villagers, pushRate)
	VMOVUPD(nextPush, Mem{Base: s.elementPointer("nextPush", r.index, vectorSize)})
	countAfter := apply(VADDPD, villagers, s.fixedPointBias)
	countBefore := apply(VADDPD, r.villagersBefore, s.fixedPointBias)
	VMOVDQU(apply(VPSUBQ, countAfter, countBefore), villagerDelta)

	Comment("An event is an owned cell that dies, an empty cell that survives, or one that a rival may win.")
	empty := pushRate // only the sign bit matters, and an empty cell's rate is −0
	dies := compare(r.after, lessOrEqual, broadcastFloat(floatConstant(rules, "Tolerance")))
	eventLanes = GP64()
	contested := apply(VANDPD, empty, r.rivalMayWin)
	diesOrSurvives := apply(VXORPD, empty, dies)
	VMOVMSKPD(apply(VORPD, contested, diesOrSurvives), eventLanes.As32())
	return eventLanes
}

// addVillagerDeltas adds each cell's change in villagers to its owner's total. This is a separate loop
// because the additions may or may not alias each other, which would stall the main loop's loads.
func (s *stepEmitter) addVillagerDeltas(end Mem) {
	active := s.board.load("active")
	deltas := s.board.load("villagerDeltas")
	owners := s.board.load("owner")
	totals := s.board.load("villagers")
	index := GP64()
	Label("addDeltas")
	MOVL(Mem{Base: active}, index.As32())
	for lane := range lanes {
		owner, delta := GP64(), GP64()
		MOVWQSX(Mem{Base: owners, Index: index, Scale: 2 * lanes, Disp: 2 * lane}, owner)
		SHLQ(log2(vectorSize), owner)
		MOVQ(Mem{Base: deltas, Disp: 8 * lane}, delta)
		ADDQ(delta, Mem{Base: totals, Index: owner, Scale: 1, Disp: vectorSize + 8*lane})
	}
	ADDQ(U8(vectorSize), deltas)
	ADDQ(U8(4), active)
	CMPQ(active, end)
	JNE(LabelRef("addDeltas"))
}

func (s *stepEmitter) groupAt(index reg.GPVirtual) structPointer {
	return structPointer{typeName: "group", register: s.elementPointer("groups", index, sizeOf("group"))}
}

// elementPointer returns a pointer to a group's part of one of the board's slices, which has size bytes for each group.
func (s *stepEmitter) elementPointer(slice string, index reg.GPVirtual, size int) reg.GPVirtual {
	pointer := GP64()
	MOVQ(index, pointer)
	SHLQ(log2(size), pointer)
	ADDQ(s.board.field(slice), pointer)
	return pointer
}
