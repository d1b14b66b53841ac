package catan

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestIncrementalScoresMatchFullScores(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		board := drawBoard(t)
		m := board.gameMap
		scoring := drawScoring(t, m)
		allRules := HouseRules()
		allRules.RaresApart = true
		allRules.Desert = rapid.SampledFrom([]string{"centre", "coast"}).Draw(t, "desert")
		allRules.MaxPips = 10
		allRules.Locks = []string{"2=" + board.tiles[1].Resource.String()}
		rules, locks, err := allRules.parse(m)
		if err != nil {
			t.Fatal(err)
		}

		reference := must(newScorer(m, scoring))
		random := drawSeed(t).Rand()
		allMeasures := goal{Counts: [numMeasures]bool{true, true, true}}
		c := newCandidate(must(newScorer(m, scoring)), rules, locks, allMeasures, board.harbours)
		c.reset(board.tiles)
		for range 200 {
			before := slices.Clone(c.tiles)
			c.Change(random)
			wantScores := reference.score(c.tiles, board.harbours)
			wantViolations := c.checker.violations(c.tiles)
			if !slices.EqualFunc(c.next.scores[:], wantScores[:], near) || c.next.violations != wantViolations {
				t.Fatalf("got %+v, want scores %v and %d violations", c.next, wantScores, wantViolations)
			}
			if random.IntN(2) == 0 {
				c.Keep()
				continue
			}
			c.Undo()
			if !slices.Equal(c.tiles, before) {
				t.Fatalf("Undo gave %v, want %v", c.tiles, before)
			}
		}
	})
}
