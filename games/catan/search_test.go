package catan

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ludoprobe/ludoprobe/lab"
)

func generate(t *testing.T, j *Judge, search Search) (*Board, Scores) {
	t.Helper()
	board, err := j.Generate(t.Context(), search, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return board, must(board.Score(Scoring{}))
}

// touching reports whether some two neighbours both meet a test. It knows only where the hexes are.
func touching(b *Board, clash func(a, b Tile) bool) bool {
	hexes, _ := b.on.Places()
	for i, p := range hexes {
		for k, q := range hexes[:i] {
			dx, dy := p.X-q.X, p.Y-q.Y
			if 3*dx*dx+dy*dy == 12 && b.tiles[i].Number != 0 && clash(b.tiles[i], b.tiles[k]) {
				return true
			}
		}
	}
	return false
}

func breaksHouseRules(b *Board) bool {
	red := func(t Tile) bool { return t.Number == 6 || t.Number == 8 }
	return touching(b, func(a, b Tile) bool { return red(a) && red(b) || a.Number == b.Number || a.Resource == b.Resource })
}

// bestPercent returns the scores that 1% of shuffles reach, among others than the judge's own.
func bestPercent(m *Map) (bar Scores) {
	const shuffles = 40_000
	s, boards := must(newScorer(m, Scoring{})), newShuffler(m.box)
	boards.start(12345)
	var all [measures][]float64
	for range shuffles {
		for measure, score := range s.score(boards.deal(), m.harbours) {
			all[measure] = append(all[measure], score)
		}
	}
	for measure, scores := range all {
		slices.Sort(scores)
		bar[measure] = scores[shuffles/100]
	}
	return bar
}

func TestDefaultBoardsAreFairLawfulAndAllDifferent(t *testing.T) {
	for _, j := range judges()[:2] {
		bar := bestPercent(j.on)
		var variances []float64
		for seed := range lab.Seed(100) {
			board, scores := generate(t, j, Search{Seed: seed, Rules: HouseRules()})
			if scores[Variance] > bar[Variance] || scores[Balance] > bar[Balance] || scores[DraftGap] > bar[DraftGap] {
				t.Errorf("seed %d scores %v, and the best 1%% end at %v", seed, scores, bar)
			}
			if breaksHouseRules(board) || board.Differences() != nil {
				t.Errorf("seed %d gives %v", seed, board)
			}
			// Turning and mirroring keep the variance, so boards that differ in it are not alike.
			if slices.ContainsFunc(variances, func(v float64) bool { return math.Abs(v-scores[Variance]) < 1e-13 }) {
				t.Errorf("seed %d repeats a board", seed)
			}
			variances = append(variances, scores[Variance])
		}
	}
}

func TestTheExtremesOfVarianceAreFound(t *testing.T) {
	for want, search := range map[float64]Search{
		0.0045805: {}, 0.0046724: {Rules: HouseRules()}, 0.1487142: {Worst: true},
	} {
		search.Objective = "variance"
		if _, scores := generate(t, judges()[0], search); math.Abs(scores[Variance]-want) > 1e-7 {
			t.Errorf("%+v reaches %v, want %v", search, scores[Variance], want)
		}
	}
}

func TestOneObjectiveBeatsEveryShuffle(t *testing.T) {
	j := judges()[2]
	for measure, name := range measureNames {
		_, best := generate(t, j, Search{Objective: name})
		_, worst := generate(t, j, Search{Objective: name, Worst: true})
		if shuffled := j.shuffled[measure]; best[measure] > shuffled[0]+tie || worst[measure] < shuffled[Yardstick-1]-tie {
			t.Errorf("%s goes from %v to %v, and among shuffles from %v to %v", name, best[measure], worst[measure], shuffled[0], shuffled[Yardstick-1])
		}
	}
}

func TestTheWorstBoardUnderTheHouseRulesIsUnfair(t *testing.T) {
	j := judges()[2]
	board, scores := generate(t, j, Search{Worst: true, Rules: HouseRules()})
	var deviations float64
	for measure, score := range scores {
		deviations += j.standing(Measure(measure), score).Deviations
	}
	if deviations < 3 || breaksHouseRules(board) {
		t.Errorf("%v is %v deviations above the means in all", board, deviations)
	}
}

func TestGeneratedBoardsHoldTheBoxAndTheLocks(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		model := drawBoard(t)
		var locked Rules
		held := rapid.SliceOfN(rapid.SampledFrom([]pieces{0, 0, theResource, theNumber, wholeTile}), model.on.hexes(), model.on.hexes()).Draw(t, "locks")
		for h, which := range held {
			what := []any{nil, model.tiles[h].Resource, model.tiles[h].Number, model.tiles[h]}[which]
			if what != nil && what != uint8(0) {
				locked.Locks = append(locked.Locks, fmt.Sprint(h+1, "=", what))
			} else {
				held[h] = 0
			}
		}
		seed := drawSeed(t)
		job := climb{
			Terms: terms{Layout: model.on.Layout()}, Rules: locked, Seed: seed, Harbours: model.harbours,
			Start: must(parseLocks(model.on, locked.Locks)).deal(seed.Rand()),
			Plan:  plan{goal{Counts: [measures]bool{true}, Scale: Scores{1}}, lab.Annealing{Steps: 500, Hot: 1, Cold: 0.001}, 1, 2},
		}
		board := &Board{model.on, must(job.run(context.Background(), Options{})).Tiles, model.harbours}
		for h, tile := range board.Tiles() {
			if tile.with(held[h], model.tiles[h]) != tile || (tile.Resource == Desert) != (tile.Number == 0) || board.Differences() != nil {
				t.Fatalf("the locks %v gave %v", locked.Locks, board)
			}
		}
	})
}

func TestOptionalRulesAreKept(t *testing.T) {
	centres := [][]int{{9}, {14, 15}}
	for i, j := range judges()[:2] {
		for _, place := range []string{"centre", "coast"} {
			rules := HouseRules()
			rules.RaresApart, rules.MaxPips, rules.Desert = true, 10, place
			board, _ := generate(t, j, Search{Rules: rules, ShuffleHarbours: true})
			rare := func(t Tile) bool { return t.Number == 2 || t.Number == 12 }
			crowded := slices.ContainsFunc(must(j.Explain(board)).Corners, func(c Corner) bool { return c.Pips > 10 })
			if crowded || breaksHouseRules(board) || touching(board, func(a, b Tile) bool { return rare(a) && rare(b) }) ||
				!board.harboursMoved() || board.Differences() != nil {
				t.Errorf("%+v gave %v", rules, board)
			}
			for h, tile := range board.Tiles() {
				if tile.Resource == Desert && !map[string]bool{"centre": slices.Contains(centres[i], h), "coast": j.on.grid.OnCoast(h)}[place] {
					t.Errorf("the desert of %v is not at the %s", board, place)
				}
			}
		}
	}
}

func TestResultsDependOnTheSeedAlone(t *testing.T) {
	for _, workers := range []int{1, 5} {
		options := Options{Executor: lab.Pool{Workers: workers}}
		j := must(NewJudge(t.Context(), builtIns()[0], Scoring{}, options))
		board := must(j.Generate(t.Context(), Search{Seed: 1, Rules: HouseRules()}, options))
		found := must(j.Survey(t.Context(), Survey{Seed: 1, Boards: 20_000}, options))
		const want = "C1-3KN78-TEAWZ-7KE00-P2QKC-05ZTNY [0.01294996222182321 0.06545697461579797 0.005211404747863947] 0.04212915332523966 0.013567034813354438"
		if got := fmt.Sprint(board.Code(), " ", must(board.Score(Scoring{})), found.Mean.High, found.SD.Low); got != want {
			t.Errorf("%d workers give %s, want %s", workers, got, want)
		}
	}
}

func TestOnlyTheRulesThatConflictAreBlamed(t *testing.T) {
	suspects := []rule{{name: "a"}, {name: "b"}, {name: "c"}, {name: "d"}}
	for set := 1; set < 1<<len(suspects); set++ {
		setOf := func(rules []rule) (set int) {
			for _, r := range rules {
				set |= 1 << (r.name[0] - 'a')
			}
			return set
		}
		if got := setOf(blame(nil, suspects, func(rules []rule) bool { return setOf(rules)&set != set })); got != set {
			t.Errorf("blamed %04b, want %04b", got, set)
		}
	}
}

func TestSearchFaults(t *testing.T) {
	for _, c := range []struct{ locks, causes []string }{
		{[]string{"desert", "0=ore", "20=7", "3=desert:8"}, []string{"as in 10=desert", "hexes 1 to 19", "hexes 1 to 19", "no tile has a 7", "desert has no number"}},
		{[]string{"1=desert", "2=desert", "3=12", "4=ore:12", "1=5"}, []string{"no desert left", "no 12 left", "hex 1 is locked already"}},
	} {
		wantFaults(t, Search{Rules: Rules{Locks: c.locks}}.Check(builtIns()[0]), c.causes...)
	}
	wantFaults(t, Search{Objective: "drift", Rules: Rules{Desert: "north", MaxPips: -1}}.Check(builtIns()[0]),
		`did you mean "draft"`, "use centre or coast", "1 to 15")

	noRoom := Rules{Locks: []string{"1=3", "2=4", "3=5", "4=6", "5=8", "6=9", "7=10", "8=11", "9=12", "10=ore"}}
	wantFaults(t, Search{Rules: noRoom}.Check(judges()[2].on), "no hex for a desert")
}

func TestASearchStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, rules := range []Rules{{}, {MaxPips: 1}} {
		if _, err := judges()[0].Generate(ctx, Search{Rules: rules}, Options{}); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	}
}
