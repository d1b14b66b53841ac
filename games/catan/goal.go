package catan

import "github.com/ludoprobe/ludoprobe/lab"

// A goal turns scores into a cost, in deviations of shuffled boards, that is 0 when there is nothing left to gain.
type goal struct {
	Counts [measures]bool
	Aim    Scores // a score that is good enough
	Scale  Scores // 1 / deviation; below 0 where higher scores are sought
	Bar    Scores // a cost beyond which a promise is broken; 0 for none
}

func (g *goal) cost(scores *Scores) (cost float64) {
	const brokenPromise = 0.25
	for m, counts := range &g.Counts {
		if !counts {
			continue
		}
		if short := float64((scores[m] - g.Aim[m]) * g.Scale[m]); short > 0 {
			cost += short
			if g.Bar[m] > 0 && short > g.Bar[m] {
				cost += brokenPromise
			}
		}
	}
	return cost
}

// On all measures at once, a search stops in the best 0.1% on each: many boards are there,
// so every seed finds another. Where that is out of reach, it holds to the best 1%, with
// a margin of five times the yardstick's sampling error.
const (
	aimRank = Yardstick / 1000
	barRank = Yardstick * 7 / 1000
)

// A plan is a goal, and how hard to try for it.
type plan struct {
	Goal      goal
	Annealing lab.Annealing
	Penalty   float64
	Restarts  int
}

// An effort has steps by the hex, and temperatures and a penalty in deviations. The penalty is
// low enough that a warm search passes through boards that break a rule, and a cold one does not.
type effort struct {
	steps, restarts    int
	hot, cold, penalty float64
}

var (
	effortOnAll = effort{steps: 1500, restarts: 16, hot: 0.1, cold: 0.03, penalty: 0.3}
	effortOnOne = [measures]effort{
		Variance: {steps: 10_000, restarts: 48, hot: 0.01, cold: 0.0005, penalty: 0.012},
		Balance:  {steps: 6000, restarts: 16, hot: 0.05, cold: 0.003, penalty: 0.1},
		DraftGap: {steps: 2000, restarts: 16, hot: 0.1, cold: 0.01, penalty: 0.2},
	}
	effortOnWorst = effort{steps: 4000, restarts: 16, hot: 0.5, cold: 0.01, penalty: 2}
)

func (j *Judge) plan(search Search) plan {
	var g goal
	for m, sd := range j.sd {
		g.Scale[m] = 1 / sd
		if search.Worst {
			g.Scale[m] = -1 / sd
		}
	}
	if search.onAll() {
		for m, scores := range j.shuffled {
			aim, bar := scores[aimRank], scores[barRank]
			if search.Worst {
				aim, bar = scores[Yardstick-1-aimRank], scores[Yardstick-1-barRank]
			}
			g.Counts[m], g.Aim[m], g.Bar[m] = true, aim, float64((bar-aim)*g.Scale[m])+tie
		}
		if search.Worst {
			return effortOnWorst.plan(j.on, g)
		}
		return effortOnAll.plan(j.on, g)
	}

	m, _ := ParseMeasure(search.Objective) // the search has been checked
	g.Counts[m] = true
	if search.Worst {
		const outOfReach = 1000 // deviations
		g.Aim[m] = j.mean[m] + float64(outOfReach*j.sd[m])
		return effortOnWorst.plan(j.on, g)
	}
	return effortOnOne[m].plan(j.on, g)
}

// plan gives a large map longer runs and fewer of them, so that it takes seconds and not minutes.
func (e effort) plan(m *Map, g goal) plan {
	const fullEffortHexes = 30
	restarts := max(min(e.restarts, e.restarts*fullEffortHexes/m.hexes()), 2)
	return plan{g, lab.Annealing{Steps: e.steps * m.hexes(), Hot: e.hot, Cold: e.cold}, e.penalty, restarts}
}
