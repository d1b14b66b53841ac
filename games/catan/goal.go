package catan

import "github.com/ludoprobe/ludoprobe/lab"

// A goal is the cost function of a search. The cost is how far the scores fall short of their targets,
// in standard deviations of the baseline, so it is 0 once every target is met.
type goal struct {
	Counts [numMeasures]bool // whether each measure is part of the cost
	Aim    Scores            // the target: a better score lowers the cost no further
	Scale  Scores            // 1 / standard deviation; negative when searching for high scores
	Bar    Scores            // the shortfall above which a board is outside the best 1%; 0 to ignore that
}

func (g *goal) cost(scores *Scores) (cost float64) {
	const overBarCost = 0.25
	for m, counts := range &g.Counts {
		if !counts {
			continue
		}
		shortfall := float64((scores[m] - g.Aim[m]) * g.Scale[m])
		if shortfall > 0 {
			cost += shortfall
			if g.Bar[m] > 0 && shortfall > g.Bar[m] {
				cost += overBarCost
			}
		}
	}
	return cost
}

// Ranks in the sorted baseline, for a search on all three measures.
const (
	// The search stops when the board is in the best 0.1% on each measure.
	// Many boards are that good, so each seed finds a different one.
	aimRank = Yardstick / 1000
	// If that is impossible, the search tries to stay in the best 1%.
	// Using 0.7% leaves a margin of five times the baseline's sampling error.
	barRank = Yardstick * 7 / 1000
)

// A searchPlan is a goal together with the annealing parameters for reaching it.
type searchPlan struct {
	Goal      goal
	Annealing lab.Annealing
	Penalty   float64 // the minimum cost of one rule violation
	Restarts  int
}

// annealingParams are the tuned settings for one kind of search. The temperatures and the penalty are in standard
// deviations. The penalty is set so that the search visits boards that break a rule while hot, but not once cold.
type annealingParams struct {
	stepsPerHex, restarts int
	hot, cold, penalty    float64
}

var (
	allMeasuresParams = annealingParams{stepsPerHex: 1500, restarts: 16, hot: 0.1, cold: 0.03, penalty: 0.3}
	oneMeasureParams  = [numMeasures]annealingParams{
		Variance: {stepsPerHex: 10_000, restarts: 48, hot: 0.01, cold: 0.0005, penalty: 0.012},
		Balance:  {stepsPerHex: 6000, restarts: 16, hot: 0.05, cold: 0.003, penalty: 0.1},
		DraftGap: {stepsPerHex: 2000, restarts: 16, hot: 0.1, cold: 0.01, penalty: 0.2},
	}
	worstBoardParams = annealingParams{stepsPerHex: 4000, restarts: 16, hot: 0.5, cold: 0.01, penalty: 2}
)

// plan returns the plan for a search that has passed Check.
func (j *Judge) plan(search Search) searchPlan {
	var g goal
	for m, sd := range j.sd {
		g.Scale[m] = 1 / sd
		if search.Worst {
			g.Scale[m] = -1 / sd
		}
	}
	if search.usesAllMeasures() {
		for m, scores := range j.baseline {
			aim, bar := scores[aimRank], scores[barRank]
			if search.Worst {
				aim, bar = scores[Yardstick-1-aimRank], scores[Yardstick-1-barRank]
			}
			g.Counts[m] = true
			g.Aim[m] = aim
			g.Bar[m] = float64((bar-aim)*g.Scale[m]) + epsilon
		}
		if search.Worst {
			return worstBoardParams.plan(j.gameMap, g)
		}
		return allMeasuresParams.plan(j.gameMap, g)
	}

	// With one measure the target is as extreme as possible: 0 for the best board, and unreachable for the worst.
	m, _ := ParseMeasure(search.Objective)
	g.Counts[m] = true
	if search.Worst {
		const unreachable = 1000 // standard deviations
		g.Aim[m] = j.mean[m] + float64(unreachable*j.sd[m])
		return worstBoardParams.plan(j.gameMap, g)
	}
	return oneMeasureParams[m].plan(j.gameMap, g)
}

// plan gives a large map longer runs but fewer restarts, so that a search takes seconds and not minutes.
func (p annealingParams) plan(m *Map, g goal) searchPlan {
	const maxHexesWithAllRestarts = 30
	const minRestarts = 2
	restarts := min(p.restarts, p.restarts*maxHexesWithAllRestarts/m.numHexes())
	return searchPlan{
		Goal:      g,
		Annealing: lab.Annealing{Steps: p.stepsPerHex * m.numHexes(), Hot: p.hot, Cold: p.cold},
		Penalty:   p.penalty,
		Restarts:  max(restarts, minRestarts),
	}
}
