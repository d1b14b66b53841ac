package rules

import (
	"math"
	"testing"
)

func expect(t *testing.T, what string, got, want float64) {
	t.Helper()
	if math.Abs(got-want) > 1e-9 {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

// aroundCentre checks the four cells that are (dx, dy) from the middle of a 9 × 9 map, turned each way.
func aroundCentre(t *testing.T, w *World, what string, dx, dy int, want float64) {
	t.Helper()
	for range 4 {
		_, population := w.Cell(4+dx, 4+dy)
		expect(t, what, population, want)
		dx, dy = -dy, dx
	}
}

func alone(shares Shares) (*World, *Tribe) {
	var w World
	tribes := []Tribe{{X: 4, Y: 4, Shares: shares}}
	w.Start(9, 9, tribes)
	return &w, &tribes[0]
}

func TestWorkedExampleOfExpansion(t *testing.T) {
	w, _ := alone(Shares{Exp: 100})
	w.PlayWeek()
	aroundCentre(t, w, "a colony in week 1", 1, 0, 0.25)
	for w.week < 40 {
		w.PlayWeek()
	}
	aroundCentre(t, w, "the centre in week 40", 0, 0, 10)
	aroundCentre(t, w, "a neighbour in week 40", 1, 0, 10)
	w.PlayWeek()
	aroundCentre(t, w, "the centre in week 41", 0, 0, 11)
	aroundCentre(t, w, "a neighbour in week 41", 1, 0, 10.25)
	aroundCentre(t, w, "a diagonal colony", 1, 1, 0.5)
	aroundCentre(t, w, "an outer colony", 2, 0, 0.25)
}

func TestWorkedExampleOfGrowth(t *testing.T) {
	w, tribe := alone(Shares{Exp: 50, Eco: 50})
	w.PlayWeek()
	aroundCentre(t, w, "the village in week 1", 0, 0, 10.5)
	aroundCentre(t, w, "a colony in week 1", 1, 0, 0.125)
	expect(t, "civil points in week 1", tribe.Civil.Points, math.Sqrt(0.5))
	w.PlayWeek()
	aroundCentre(t, w, "the village in week 2", 0, 0, 10.5+0.525)
	aroundCentre(t, w, "a colony in week 2", 1, 0, 0.125+0.13125)
	expect(t, "civil points in week 2", tribe.Civil.Points, math.Sqrt(0.5)+math.Sqrt(0.525))
}

// volley plays a week in which a village faces three idle enemies in a row, and returns what each loses.
func volley(attacker Tribe, population float64) (lost [3]float64) {
	var w World
	w.Start(9, 9, []Tribe{attacker, {X: 1}, {X: 2}, {X: 3}})
	w.cells[0].population = population
	for x := 1; x <= 3; x++ {
		w.cells[x].population = 50
	}
	w.PlayWeek()
	for i := range lost {
		lost[i] = 50 - w.cells[i+1].population
	}
	return lost
}

func TestWorkedExampleOfMelee(t *testing.T) {
	lost := volley(Tribe{Shares: Shares{Exp: 40}}, 50)
	expect(t, "melee", lost[0], 0.5)
	expect(t, "archers", lost[1], 0)
}

func TestWorkedExampleOfArchers(t *testing.T) {
	attacker := Tribe{Shares: Shares{Exp: 30}, Military: Science{Level: 1}, Civil: Science{Level: 2}}
	lost := volley(attacker, 200)
	expect(t, "push", 200*attacker.PushRate(), 1.8)
	expect(t, "melee", lost[0], 3.6)
	expect(t, "archers", lost[1], 1.8)
	expect(t, "catapults", lost[2], 0)

	attacker.Military.Level = 3
	expect(t, "catapults at level 3", volley(attacker, 200)[2], 1.8)
}

func TestATieLeavesTheCellEmpty(t *testing.T) {
	var w World
	w.Start(9, 9, []Tribe{{X: 3, Y: 4, Shares: Shares{Exp: 50}}, {X: 5, Y: 4, Shares: Shares{Exp: 50}}})
	w.PlayWeek()
	if owner, _ := w.Cell(4, 4); owner != Nobody {
		t.Errorf("tribe %d won it", owner)
	}
}

func TestLevels(t *testing.T) {
	for points, want := range map[float64]int{999.99: 0, 1000 - 1e-10: 1, 2999: 1, 3000: 2, 7000: 3, 1_023_000: 10} {
		s := Science{Points: points}
		if s.Rise(); s.Level != want {
			t.Errorf("%v points give level %d, want %d", points, s.Level, want)
		}
	}
}
