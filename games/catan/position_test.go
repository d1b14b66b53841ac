package catan

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestUpdatedScoresEqualFreshOnes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		board := drawBoard(t)
		m, scoring := board.on, drawScoring(t, board.on)
		all := HouseRules()
		all.RaresApart, all.Desert, all.MaxPips = true, rapid.SampledFrom([]string{"centre", "coast"}).Draw(t, "desert"), 10
		all.Locks = []string{"2=" + board.tiles[1].Resource.String()}
		rules, locks, err := all.parse(m)
		if err != nil {
			t.Fatal(err)
		}

		fresh, random := must(newScorer(m, scoring)), drawSeed(t).Rand()
		p := newPosition(must(newScorer(m, scoring)), rules, locks, goal{Counts: [measures]bool{true, true, true}}, board.harbours)
		p.start(board.tiles)
		for range 200 {
			before := slices.Clone(p.tiles)
			p.Change(random)
			want := fresh.score(p.tiles, board.harbours)
			if !slices.EqualFunc(p.next.scores[:], want[:], near) || p.next.breaches != p.referee.breaches(p.tiles) {
				t.Fatalf("updated to %+v; afresh it is %v with %d breaches", p.next, want, p.referee.breaches(p.tiles))
			}
			if random.IntN(2) == 0 {
				p.Keep()
			} else if p.Undo(); !slices.Equal(p.tiles, before) {
				t.Fatalf("undoing gave %v, and not %v", p.tiles, before)
			}
		}
	})
}

func TestASurveysScoresEqualFreshOnes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		board := drawBoard(t)
		s := must(newScorer(board.on, drawScoring(t, board.on)))
		for measure, want := range s.score(board.tiles, s.harbours) {
			if got := s.only(Measure(measure))(board.tiles); !near(got, want) {
				t.Fatalf("%s is %v alone, and %v with the others", measureNames[measure], got, want)
			}
		}
	})
}
