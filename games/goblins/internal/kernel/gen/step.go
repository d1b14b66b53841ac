package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// upset is how many times the claimant's push all four pushes must be before another tribe can win
// an empty cell. It must outdo the claimant and then survive its melee, so this is 3, less a margin.
const upset = 2.999

// A stepper writes the function that plays a week on the awake runs, and returns how many raised an alarm.
type stepper struct {
	instructionSet
	board record
	rows  rows

	// The run at hand: its index, itself, and its place in the plane of pushes.
	index reg.GPVirtual
	run   record
	here  reg.GPVirtual

	// Constants, kept in registers.
	weightMasks                            [3]vector
	village, bias, trace, tolerance, upset vector
}

func step(set instructionSet) {
	Implement("step" + set.name())
	Attributes(NOSPLIT)
	s := stepper{instructionSet: set, board: loadBoard(), index: GP64(), run: record{"run", GP64()}, here: GP64()}
	s.loadConstants()
	stride := s.board.get("stride")
	SHLQ(shift(vectorSize), stride)
	s.rows = newRows(stride)

	awake, end, alarms := s.board.get("awake"), Load(Param("awake"), GP64()), GP64()
	LEAQ(Mem{Base: awake, Index: end, Scale: 4}, end)
	XORL(alarms.As32(), alarms.As32())
	CMPQ(awake, end)
	JEQ(LabelRef("done"))

	Label("run")
	MOVL(Mem{Base: awake}, s.index.As32())
	s.locate(s.run.pointer, "runs", sizeOf("run"))
	s.locate(s.here, "push", vectorSize)
	alarm := s.playWeek()
	TESTL(alarm.As32(), alarm.As32())
	JNZ(LabelRef("alarm"))
	Label("next")
	ADDQ(U8(4), awake)
	CMPQ(awake, end)
	JNE(LabelRef("run"))

	Label("done")
	VZEROUPPER()
	Store(alarms, ReturnIndex(0))
	RET()

	Label("alarm")
	SHLL(U8(lanes), s.index.As32())
	ORL(s.index.As32(), alarm.As32())
	MOVL(alarm.As32(), Mem{Base: s.board.get("alarms"), Index: alarms, Scale: 4})
	INCQ(alarms)
	JMP(LabelRef("next"))
}

func (s *stepper) loadConstants() {
	tolerance := value(rules, "Tolerance")
	s.village, s.tolerance = number(value(rules, "VillageSize")-tolerance), number(tolerance)
	s.bias, s.trace, s.upset = number(value(rules, "CensusBias")), number(value(kernel, "trace")), number(upset)

	// Shuffles that move a lane's second or third weight to its top and clear the rest; a mask for the fourth.
	const cleared, nextLane = 0x808080808080, 0x0808 << 48
	for i, name := range []string{"secondWeight", "thirdWeight"} {
		low := uint64(0x0302+0x0202*i)<<48 | cleared
		s.weightMasks[i] = load(table(name, low, low+nextLane, low, low+nextLane))
	}
	s.weightMasks[2] = everyLane(0xFFFF << 48)
}

// playWeek is the rules' steps 3 to 6 for one run, and step 1 of the next week. It returns the mask of alarms.
func (s *stepper) playWeek() (alarm reg.GPVirtual) {
	Comment("Grow.")
	population, limit := s.run.at("population"), s.run.at("cap")
	fed := load(population)
	villagersBefore := s.keepAtLeast(fed, s.village)
	VFMADD231PD(s.run.at("growthRate"), villagersBefore, fed)
	hungry := s.where(fed, less, limit)
	SHLL(U8(lanes), hungry.As32())
	ORL(U8(0x0F), hungry.As32())
	MOVB(hungry.As8(), s.byteOf("hungry"))

	Comment("Expand.")
	north, south := s.rows.around(s.here)
	ring := func(distance int) [4]Op {
		return [4]Op{Mem{Base: s.here, Disp: -8 * distance}, Mem{Base: s.here, Disp: 8 * distance}, north[distance-1], south[distance-1]}
	}
	var adjacent [4]vector
	for direction, push := range ring(1) {
		adjacent[direction] = load(push.(Mem))
	}
	pushes := [4]Op{adjacent[0], adjacent[1], adjacent[2], adjacent[3]}
	s.weigh(fed, 0, pushes)
	all := apply(VADDPD, apply(VADDPD, adjacent[0], adjacent[1]), apply(VADDPD, adjacent[2], adjacent[3]))
	alarm = s.where(all, greater, apply(VMULPD, fed, s.upset))

	Comment("Attack, as far as any tribe can.")
	lost := s.weigh(nil, 1, pushes)
	for distance := 2; distance <= 3; distance++ {
		CMPQ(s.board.at("reach"), U8(distance))
		JLT(LabelRef("attacked"))
		VADDPD(s.weigh(nil, distance, ring(distance)), lost, lost)
	}
	Label("attacked")
	left := apply(VSUBPD, apply(VMINPD, fed, limit), lost)
	before, after := load(population), apply(VMAXPD, left, s.trace)
	VMOVUPD(after, population)

	Comment("Tell the neighbours.")
	news := s.where(after, notEqual, before)
	IMUL3L(U8(0x11), news.As32(), news.As32())
	MOVB(news.As8(), s.byteOf("news"))
	villagers, next := s.keepAtLeast(after, s.village), GP64()
	s.locate(next, "nextPush", vectorSize)
	VMOVUPD(apply(VMULPD, villagers, s.run.at("pushRate")), Mem{Base: next})
	s.count(villagersBefore, villagers)

	Comment("An empty cell raises an alarm if it is upset or lives, and any other if it dies.")
	vacant, lives := GP64(), s.where(left, greater, s.tolerance)
	MOVBLZX(s.byteOf("vacant"), vacant.As32())
	ANDL(vacant.As32(), alarm.As32())
	XORL(vacant.As32(), lives.As32())
	XORL(U8(0x0F), lives.As32())
	ORL(lives.As32(), alarm.As32())
	return alarm
}

// weigh adds the four pushes, times one kind of weight, to sum. A nil sum starts from 0.
func (s *stepper) weigh(sum vector, kind int, pushes [4]Op) vector {
	packed := load(s.run.at("weights").Offset(kind * vectorSize))
	for direction, push := range pushes {
		weight := YMM()
		switch direction {
		case 0:
			VPSLLQ(U8(48), packed, weight)
		case 3:
			VPAND(s.weightMasks[2], packed, weight)
		default:
			VPSHUFB(s.weightMasks[direction-1], packed, weight)
		}
		if sum == nil {
			sum = apply(VMULPD, weight, push)
		} else {
			VFMADD231PD(push, weight, sum)
		}
	}
	return sum
}

// count adds the change in each cell's census to its owner's.
func (s *stepper) count(before, after vector) {
	changes := AllocLocal(vectorSize)
	VMOVDQU(apply(VPSUBQ, apply(VADDPD, after, s.bias), apply(VADDPD, before, s.bias)), changes)
	owners, totals := s.board.get("owner"), s.board.get("villagers")
	for lane := range lanes {
		owner, change := GP64(), GP64()
		MOVWQSX(Mem{Base: owners, Index: s.index, Scale: 2 * lanes, Disp: 2 * lane}, owner)
		SHLQ(shift(vectorSize), owner)
		MOVQ(changes.Offset(8*lane), change)
		ADDQ(change, Mem{Base: totals, Index: owner, Scale: 1, Disp: vectorSize + 8*lane})
	}
}

// locate points at the run's part of a slice that has size bytes for each run.
func (s *stepper) locate(pointer reg.Register, slice string, size int) {
	MOVQ(s.index, pointer)
	SHLQ(shift(size), pointer)
	ADDQ(s.board.at(slice), pointer)
}

// byteOf is the run's byte in a slice.
func (s *stepper) byteOf(slice string) Mem {
	return Mem{Base: s.board.get(slice), Index: s.index, Scale: 1}
}
