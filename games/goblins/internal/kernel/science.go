package kernel

import (
	"slices"

	"github.com/ludoprobe/ludoprobe/games/goblins/internal/rules"
)

// A realm is a tribe's cells, and the science that they earn.
type realm struct {
	cells           []int32
	arsenal         arsenal
	civil, military study
}

// A study is what a week's research on one technology needs, worked out whenever that changes.
type study struct{ rate, due float64 }

func (w *World) resetRealms() {
	w.realms = slices.Grow(w.realms[:0], len(w.tribes))[:len(w.tribes)]
	for i := range w.realms {
		w.realms[i] = realm{cells: w.realms[i].cells[:0], arsenal: arsenalOf(&w.tribes[i])}
		w.plan(i)
	}
}

// research switches shares where it is time, adds the week's points, and reports whether they pay for a level.
func (w *World) research() (risen bool) {
	realms, counts := w.realms[:len(w.tribes)], w.villagers[1:][:len(w.tribes)]
	for i := range w.tribes {
		t, realm, count := &w.tribes[i], &realms[i], &counts[i]
		if t.SwitchWeek == w.week {
			t.Shares = t.NewShares
			w.reform(i)
		}
		villagers := count[0] + count[1] + count[2] + count[3]
		t.Civil.Research(villagers, realm.civil.rate)
		t.Military.Research(villagers, realm.military.rate)
		if t.Civil.Points >= realm.civil.due || t.Military.Points >= realm.military.due {
			risen = true
		}
	}
	return risen
}

func (w *World) raiseLevels() {
	for i := range w.tribes {
		t := &w.tribes[i]
		if t.Civil.Rise() {
			w.reform(i)
		}
		if t.Military.Rise() {
			w.plan(i)
			w.rearm(i)
		}
	}
}

func (w *World) plan(tribe int) {
	t, realm := &w.tribes[tribe], &w.realms[tribe]
	realm.civil, realm.military = study{t.GrowthRate(), t.Civil.Due()}, study{t.TechRate(), t.Military.Due()}
}

// reform applies a tribe's new shares or civil level to all that depends on them.
func (w *World) reform(tribe int) {
	w.plan(tribe)
	rates := ratesOf(&w.tribes[tribe])
	for _, cell := range w.realms[tribe].cells {
		w.setRates(int(cell), rates)
	}
}

type rates struct{ growth, push, cap float64 }

func ratesOf(t *rules.Tribe) rates { return rates{t.GrowthRate(), t.PushRate(), t.Cap()} }

func (w *World) setRates(cell int, to rates) {
	r, lane := split(cell)
	run := &w.runs[r]
	run.growthRate[lane], run.pushRate[lane], run.cap[lane] = to.growth, to.push, to.cap
	w.push[cell] = 0
	if rules.IsVillage(run.population[lane]) {
		w.push[cell] = run.population[lane] * to.push
	}
	w.announce(cell)
}

// announce wakes a cell next week, with all that listen to it.
func (w *World) announce(cell int) {
	r, lane := split(cell)
	w.news[r] |= laneBit(lane)
	w.restless = true
}
