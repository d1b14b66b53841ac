package kernel

import (
	"slices"

	"github.com/ludoprobe/ludoprobe/games/goblins/internal/rules"
)

// tribeState is a tribe's list of cells, and values that are cached until its shares or levels change.
type tribeState struct {
	cells           []int32
	attack          attackWeights
	civil, military researchCache
}

// researchCache holds the values that a week's research on one technology needs.
type researchCache struct{ rate, nextLevelPoints float64 }

func (w *World) resetTribeStates() {
	w.tribeStates = slices.Grow(w.tribeStates[:0], len(w.tribes))[:len(w.tribes)]
	for i := range w.tribeStates {
		w.tribeStates[i] = tribeState{cells: w.tribeStates[i].cells[:0], attack: attackWeightsOf(&w.tribes[i])}
		w.updateResearchCache(i)
	}
}

// research switches the shares of tribes whose switch week has come, and adds the week's science points.
// It reports whether any tribe now has enough points for a new level.
func (w *World) research() (levelReached bool) {
	// Slicing to the same length removes the bounds checks from the loop.
	states := w.tribeStates[:len(w.tribes)]
	counts := w.villagers[1:][:len(w.tribes)]
	for i := range w.tribes {
		t, state, count := &w.tribes[i], &states[i], &counts[i]
		if t.SwitchWeek == w.week {
			t.Shares = t.NewShares
			w.updateRates(i)
		}
		villagers := count[0] + count[1] + count[2] + count[3]
		t.Civil.Research(villagers, state.civil.rate)
		t.Military.Research(villagers, state.military.rate)
		if t.Civil.Points >= state.civil.nextLevelPoints || t.Military.Points >= state.military.nextLevelPoints {
			levelReached = true
		}
	}
	return levelReached
}

func (w *World) raiseLevels() {
	for i := range w.tribes {
		t := &w.tribes[i]
		if t.Civil.LevelUp() {
			w.updateRates(i)
		}
		if t.Military.LevelUp() {
			w.updateResearchCache(i)
			w.updateAttackWeights(i)
		}
	}
}

func (w *World) updateResearchCache(tribe int) {
	t, state := &w.tribes[tribe], &w.tribeStates[tribe]
	state.civil = researchCache{rate: t.GrowthRate(), nextLevelPoints: t.Civil.NextLevelPoints()}
	state.military = researchCache{rate: t.TechRate(), nextLevelPoints: t.Military.NextLevelPoints()}
}

// updateRates recomputes everything that depends on a tribe's shares or civil level.
func (w *World) updateRates(tribe int) {
	w.updateResearchCache(tribe)
	rates := ratesOf(&w.tribes[tribe])
	for _, cell := range w.tribeStates[tribe].cells {
		w.setRates(int(cell), rates)
	}
}

// cellRates are the values of a tribe that are copied into each of its cells.
type cellRates struct{ growth, push, cap float64 }

func ratesOf(t *rules.Tribe) cellRates {
	return cellRates{growth: t.GrowthRate(), push: t.PushRate(), cap: t.Cap()}
}

func (w *World) setRates(cell int, rates cellRates) {
	g, lane := groupAndLane(cell)
	group := &w.groups[g]
	group.growthRate[lane] = rates.growth
	group.pushRate[lane] = rates.push
	group.cap[lane] = rates.cap
	w.push[cell] = 0
	if rules.IsVillage(group.population[lane]) {
		w.push[cell] = group.population[lane] * rates.push
	}
	w.markChanged(cell)
}
