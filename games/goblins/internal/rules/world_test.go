package rules

import (
	"math"
	"testing"
)

func checkNear(t *testing.T, what string, got, want float64) {
	t.Helper()
	if math.Abs(got-want) > 1e-9 {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

// checkSymmetricCells checks the population at (dx, dy) from the centre of a 9 × 9 map, in all four rotations.
func checkSymmetricCells(t *testing.T, w *World, what string, dx, dy int, want float64) {
	t.Helper()
	for range 4 {
		_, population := w.Cell(4+dx, 4+dy)
		checkNear(t, what, population, want)
		dx, dy = -dy, dx
	}
}

// startAlone starts a game with one tribe in the centre of a 9 × 9 map.
func startAlone(shares Shares) (*World, *Tribe) {
	var w World
	tribes := []Tribe{{X: 4, Y: 4, Shares: shares}}
	w.Start(9, 9, tribes)
	return &w, &tribes[0]
}

func TestWorkedExampleOfExpansion(t *testing.T) {
	w, _ := startAlone(Shares{Exp: 100})
	w.PlayWeek()
	checkSymmetricCells(t, w, "a colony in week 1", 1, 0, 0.25)
	for w.week < 40 {
		w.PlayWeek()
	}
	checkSymmetricCells(t, w, "the centre in week 40", 0, 0, 10)
	checkSymmetricCells(t, w, "a neighbour in week 40", 1, 0, 10)
	w.PlayWeek()
	checkSymmetricCells(t, w, "the centre in week 41", 0, 0, 11)
	checkSymmetricCells(t, w, "a neighbour in week 41", 1, 0, 10.25)
	checkSymmetricCells(t, w, "a diagonal colony", 1, 1, 0.5)
	checkSymmetricCells(t, w, "an outer colony", 2, 0, 0.25)
}

func TestWorkedExampleOfGrowth(t *testing.T) {
	w, tribe := startAlone(Shares{Exp: 50, Eco: 50})
	w.PlayWeek()
	checkSymmetricCells(t, w, "the village in week 1", 0, 0, 10.5)
	checkSymmetricCells(t, w, "a colony in week 1", 1, 0, 0.125)
	checkNear(t, "civil points in week 1", tribe.Civil.Points, math.Sqrt(0.5))
	w.PlayWeek()
	checkSymmetricCells(t, w, "the village in week 2", 0, 0, 10.5+0.525)
	checkSymmetricCells(t, w, "a colony in week 2", 1, 0, 0.125+0.13125)
	checkNear(t, "civil points in week 2", tribe.Civil.Points, math.Sqrt(0.5)+math.Sqrt(0.525))
}

// damageByDistance plays a week in which a village attacks three idle enemies in a row, and returns what each loses.
func damageByDistance(attacker Tribe, population float64) (damage [3]float64) {
	var w World
	w.Start(9, 9, []Tribe{attacker, {X: 1}, {X: 2}, {X: 3}})
	w.cells[0].population = population
	for x := 1; x <= 3; x++ {
		w.cells[x].population = 50
	}
	w.PlayWeek()
	for i := range damage {
		damage[i] = 50 - w.cells[i+1].population
	}
	return damage
}

func TestWorkedExampleOfMelee(t *testing.T) {
	damage := damageByDistance(Tribe{Shares: Shares{Exp: 40}}, 50)
	checkNear(t, "melee", damage[0], 0.5)
	checkNear(t, "archers", damage[1], 0)
}

func TestWorkedExampleOfArchers(t *testing.T) {
	attacker := Tribe{Shares: Shares{Exp: 30}, Military: Science{Level: 1}, Civil: Science{Level: 2}}
	damage := damageByDistance(attacker, 200)
	checkNear(t, "push", 200*attacker.PushRate(), 1.8)
	checkNear(t, "melee", damage[0], 3.6)
	checkNear(t, "archers", damage[1], 1.8)
	checkNear(t, "catapults", damage[2], 0)

	attacker.Military.Level = 3
	checkNear(t, "catapults at level 3", damageByDistance(attacker, 200)[2], 1.8)
}

func TestTieLeavesCellEmpty(t *testing.T) {
	var w World
	w.Start(9, 9, []Tribe{{X: 3, Y: 4, Shares: Shares{Exp: 50}}, {X: 5, Y: 4, Shares: Shares{Exp: 50}}})
	w.PlayWeek()
	if owner, _ := w.Cell(4, 4); owner != Nobody {
		t.Errorf("tribe %d won the cell", owner)
	}
}

func TestLevels(t *testing.T) {
	for points, want := range map[float64]int{999.99: 0, 1000 - 1e-10: 1, 2999: 1, 3000: 2, 7000: 3, 1_023_000: 10} {
		s := Science{Points: points}
		s.LevelUp()
		if s.Level != want {
			t.Errorf("%v points give level %d, want %d", points, s.Level, want)
		}
	}
}
