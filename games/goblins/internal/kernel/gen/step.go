package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A stepper writes the function that plays a week on the awake runs, and returns how many raised an alarm.
type stepper struct {
	instructionSet
	board record
	rows  rows

	weightMasks   [3]vector
	village, bias Mem
}

// A fight is a run halfway through its week.
type fight struct {
	index           reg.GPVirtual
	hungry          vector // where a cell needs feeding to reach its cap
	upset           vector // where a rival may win a cell, if it is empty
	villagersBefore vector // the populations at the week's start, or 0 for colonies
	left            vector // and after the attacks
}

// step's loop settles each run only once the next has fought. One run's chain of dependent
// instructions is too long for the processor to overlap with the next by itself.
func step(set instructionSet) {
	Implement("step" + set.name())
	Attributes(NOSPLIT)
	s := stepper{instructionSet: set, board: loadBoard()}
	awake, last := s.board.get("awake"), Load(Param("awake"), GP64())
	end, alarms := AllocLocal(8), AllocLocal(8)
	MOVQ(U32(0), alarms)
	TESTQ(last, last)
	JZ(LabelRef("done"))

	Comment("The last run fights twice, so that the loop needs no other ending.")
	LEAQ(Mem{Base: awake, Index: last, Scale: 4}, last)
	MOVQ(last, end)
	again := GP32()
	MOVL(Mem{Base: last, Disp: -4}, again)
	MOVL(again, Mem{Base: last})

	s.loadConstants()
	changes := s.board.get("changes")
	pending := s.fight(Mem{Base: awake}, "first")
	Label("run")
	ADDQ(U8(4), awake)
	next := s.fight(Mem{Base: awake}, "next")
	alarm := s.settle(pending, Mem{Base: changes})
	ADDQ(U8(vectorSize), changes)
	TESTL(alarm.As32(), alarm.As32())
	JNZ(LabelRef("alarm"))
	Label("advance")
	MOVQ(next.index, pending.index)
	VMOVAPD(next.hungry, pending.hungry)
	VMOVAPD(next.upset, pending.upset)
	VMOVAPD(next.villagersBefore, pending.villagersBefore)
	VMOVAPD(next.left, pending.left)
	CMPQ(awake, end)
	JNE(LabelRef("run"))
	s.count(end)

	Label("done")
	VZEROUPPER()
	count := GP64()
	MOVQ(alarms, count)
	Store(count, ReturnIndex(0))
	RET()

	Label("alarm")
	SHLL(U8(lanes), pending.index.As32())
	ORL(pending.index.As32(), alarm.As32())
	MOVQ(alarms, count)
	MOVL(alarm.As32(), Mem{Base: s.board.get("alarms"), Index: count, Scale: 4})
	INCQ(alarms)
	JMP(LabelRef("advance"))
}

func (s *stepper) loadConstants() {
	stride := s.board.get("stride")
	SHLQ(shift(vectorSize), stride)
	s.rows = newRows(stride)
	s.village = number(value(rules, "VillageSize") - value(rules, "Tolerance"))
	s.bias = number(value(rules, "CensusBias"))

	// Shuffles that move a lane's second or third weight to its top and clear the rest; a mask for the fourth.
	const cleared, nextLane = 0x808080808080, 0x0808 << 48
	for i, name := range []string{"secondWeight", "thirdWeight"} {
		low := uint64(0x0302+0x0202*i)<<48 | cleared
		s.weightMasks[i] = load(table(name, low, low+nextLane, low, low+nextLane))
	}
	s.weightMasks[2] = load(everyLane(0xFFFF << 48))
}

// fight is the rules' steps 3 to 6, for the run whose index is at the given place.
func (s *stepper) fight(place Mem, label string) (f fight) {
	f.index = GP64()
	MOVL(place, f.index.As32())
	run, here := record{"run", s.locate("runs", f.index, sizeOf("run"))}, s.locate("push", f.index, vectorSize)
	north, south := s.rows.around(here)
	ring := func(distance int) [4]Op {
		west, east := Mem{Base: here, Disp: -8 * distance}, Mem{Base: here, Disp: 8 * distance}
		return [4]Op{west, east, north[distance-1], south[distance-1]}
	}

	Comment("Expand, and fight hand to hand.")
	var adjacent [4]Op
	for direction, push := range ring(1) {
		adjacent[direction] = load(push.(Mem))
	}
	fed, lost := s.weigh(run, 0, adjacent), s.weigh(run, 1, adjacent)
	all := apply(VADDPD, apply(VADDPD, adjacent[0].(vector), adjacent[1]), apply(VADDPD, adjacent[2].(vector), adjacent[3]))
	f.upset = where(all, greater, apply(VMULPD, fed, number(value(kernel, "upset"))))

	Comment("Grow.")
	grown := load(run.at("population"))
	f.villagersBefore = s.keepAtLeast(grown, s.village)
	VFMADD231PD(run.at("growthRate"), f.villagersBefore, grown)
	f.hungry = where(grown, less, run.at("cap"))
	capped := apply(VMINPD, apply(VADDPD, grown, fed), run.at("cap"))

	Comment("Shoot, as far as any tribe can.")
	for distance := 2; distance <= 3; distance++ {
		CMPQ(s.board.at("reach"), U8(distance))
		JLT(LabelRef(label + "Fought"))
		VADDPD(s.weigh(run, distance, ring(distance)), lost, lost)
	}
	Label(label + "Fought")
	f.left = apply(VSUBPD, capped, lost)
	return f
}

// weigh returns the sum of four pushes, each times the run's weight of one kind.
func (s *stepper) weigh(run record, kind int, pushes [4]Op) vector {
	packed := load(run.at("weights").Offset(kind * vectorSize))
	sum := apply(VMULPD, apply(VPSLLQ, packed, U8(48)), pushes[0])
	VFMADD231PD(pushes[1], apply(VPSHUFB, packed, s.weightMasks[0]), sum)
	VFMADD231PD(pushes[2], apply(VPSHUFB, packed, s.weightMasks[1]), sum)
	VFMADD231PD(pushes[3], apply(VANDPD, packed, s.weightMasks[2]), sum)
	return sum
}

// settle stores what a fight left, with next week's pushes, and returns the mask of alarms.
func (s *stepper) settle(f fight, change Mem) (alarm reg.GPVirtual) {
	Comment("Settle the run before.")
	run := record{"run", s.locate("runs", f.index, sizeOf("run"))}
	after := apply(VMAXPD, f.left, number(value(kernel, "trace")))
	halves, news := YMM(), GP32()
	VBLENDPS(U8(0xAA), f.hungry, where(after, notEqual, run.at("population")), halves)
	VMOVMSKPS(halves, news)
	VMOVUPD(after, run.at("population"))
	MOVB(news.As8(), Mem{Base: s.board.get("news"), Index: f.index, Scale: 1})

	villagers, pushRate := s.keepAtLeast(f.left, s.village), load(run.at("pushRate"))
	VMOVUPD(apply(VMULPD, villagers, pushRate), Mem{Base: s.locate("nextPush", f.index, vectorSize)})
	VMOVDQU(apply(VPSUBQ, apply(VADDPD, villagers, s.bias), apply(VADDPD, f.villagersBefore, s.bias)), change)

	Comment("An empty cell raises an alarm if it is upset or lives, and any other if it dies.")
	empty, dies := pushRate, where(f.left, atMost, number(value(rules, "Tolerance")))
	alarm = GP64()
	VMOVMSKPD(apply(VORPD, apply(VANDPD, empty, f.upset), apply(VXORPD, empty, dies)), alarm.As32())
	return alarm
}

// count adds the change in each cell's census to its owner's. In the main loop these additions,
// which may or may not meet at one address, would hold up the loads behind them.
func (s *stepper) count(end Mem) {
	awake, changes := s.board.get("awake"), s.board.get("changes")
	owners, totals, index := s.board.get("owner"), s.board.get("villagers"), GP64()
	Label("count")
	MOVL(Mem{Base: awake}, index.As32())
	for lane := range lanes {
		owner, change := GP64(), GP64()
		MOVWQSX(Mem{Base: owners, Index: index, Scale: 2 * lanes, Disp: 2 * lane}, owner)
		SHLQ(shift(vectorSize), owner)
		MOVQ(Mem{Base: changes, Disp: 8 * lane}, change)
		ADDQ(change, Mem{Base: totals, Index: owner, Scale: 1, Disp: vectorSize + 8*lane})
	}
	ADDQ(U8(vectorSize), changes)
	ADDQ(U8(4), awake)
	CMPQ(awake, end)
	JNE(LabelRef("count"))
}

// locate points at a run's part of a slice that has size bytes for each run.
func (s *stepper) locate(slice string, index reg.GPVirtual, size int) reg.GPVirtual {
	pointer := GP64()
	MOVQ(index, pointer)
	SHLQ(shift(size), pointer)
	ADDQ(s.board.at(slice), pointer)
	return pointer
}
