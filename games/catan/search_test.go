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

// hasAdjacentPair reports whether any two neighbouring tiles match. It finds neighbours from
// their coordinates, so it does not depend on the grid's adjacency tables.
func hasAdjacentPair(b *Board, match func(a, b Tile) bool) bool {
	centres, _ := b.gameMap.Places()
	for i, p := range centres {
		for k, q := range centres[:i] {
			dx, dy := p.X-q.X, p.Y-q.Y
			if 3*dx*dx+dy*dy == 12 && b.tiles[i].Number != 0 && match(b.tiles[i], b.tiles[k]) {
				return true
			}
		}
	}
	return false
}

func breaksHouseRules(b *Board) bool {
	isRed := func(t Tile) bool { return t.Number == 6 || t.Number == 8 }
	return hasAdjacentPair(b, func(a, b Tile) bool {
		return isRed(a) && isRed(b) || a.Number == b.Number || a.Resource == b.Resource
	})
}

// firstPercentile returns each measure's first percentile, in a sample that is independent of the baseline.
func firstPercentile(m *Map) (percentile Scores) {
	const shuffles = 40_000
	s := must(newScorer(m, Scoring{}))
	boards := newShuffler(m.pieces)
	boards.reset(12345)
	var all [numMeasures][]float64
	for range shuffles {
		for measure, score := range s.score(boards.next(), m.harbours) {
			all[measure] = append(all[measure], score)
		}
	}
	for measure, scores := range all {
		slices.Sort(scores)
		percentile[measure] = scores[shuffles/100]
	}
	return percentile
}

func TestDefaultBoardsAreFairValidAndDistinct(t *testing.T) {
	for _, j := range []*Judge{baseJudge(), extendedJudge()} {
		limits := firstPercentile(j.gameMap)
		var variances []float64
		for seed := range lab.Seed(100) {
			board, scores := generate(t, j, Search{Seed: seed, Rules: HouseRules()})
			for measure, score := range scores {
				if score > limits[measure] {
					t.Errorf("seed %d scores %v, and the best 1%% end at %v", seed, scores, limits)
				}
			}
			if breaksHouseRules(board) || board.Differences() != nil {
				t.Errorf("seed %d gives %v", seed, board)
			}
			// Rotation and reflection preserve the variance, so comparing it also catches those repeats.
			sameVariance := func(v float64) bool { return math.Abs(v-scores[Variance]) < 1e-13 }
			if slices.ContainsFunc(variances, sameVariance) {
				t.Errorf("seed %d repeats a board", seed)
			}
			variances = append(variances, scores[Variance])
		}
	}
}

func TestSearchFindsTheKnownExtremesOfVariance(t *testing.T) {
	for want, search := range map[float64]Search{
		0.0045805: {Objective: "variance"},
		0.0046724: {Objective: "variance", Rules: HouseRules()},
		0.1487142: {Objective: "variance", Worst: true},
	} {
		if _, scores := generate(t, baseJudge(), search); math.Abs(scores[Variance]-want) > 1e-7 {
			t.Errorf("%+v reaches %v, want %v", search, scores[Variance], want)
		}
	}
}

func TestSingleObjectiveBeatsTheWholeBaseline(t *testing.T) {
	j := isleJudge()
	for measure, name := range measureNames {
		_, best := generate(t, j, Search{Objective: name})
		_, worst := generate(t, j, Search{Objective: name, Worst: true})
		lowest, highest := j.baseline[measure][0], j.baseline[measure][Yardstick-1]
		if best[measure] > lowest+epsilon || worst[measure] < highest-epsilon {
			t.Errorf("searches on %s reach %v and %v, but the baseline runs from %v to %v",
				name, best[measure], worst[measure], lowest, highest)
		}
	}
}

func TestWorstBoardUnderHouseRulesIsUnfair(t *testing.T) {
	j := isleJudge()
	board, scores := generate(t, j, Search{Worst: true, Rules: HouseRules()})
	var deviations float64
	for measure, score := range scores {
		deviations += j.standing(Measure(measure), score).Deviations
	}
	if deviations < 3 || breaksHouseRules(board) {
		t.Errorf("%v is a total of %v standard deviations above the means", board, deviations)
	}
}

// drawLocks locks random pieces of a board. It returns the locks as text, and as a mask for each hex.
func drawLocks(t *rapid.T, board *Board) (locks []string, masks []pieceMask) {
	anyMask := rapid.SampledFrom([]pieceMask{noPieces, noPieces, resourcePiece, numberPiece, bothPieces})
	hexes := board.gameMap.numHexes()
	masks = rapid.SliceOfN(anyMask, hexes, hexes).Draw(t, "locks")
	for h, tile := range board.Tiles() {
		switch {
		case masks[h] == bothPieces:
			locks = append(locks, fmt.Sprint(h+1, "=", tile))
		case masks[h] == resourcePiece:
			locks = append(locks, fmt.Sprint(h+1, "=", tile.Resource))
		case masks[h] == numberPiece && tile.Resource != Desert:
			locks = append(locks, fmt.Sprint(h+1, "=", tile.Number))
		default:
			masks[h] = noPieces
		}
	}
	return locks, masks
}

func TestSearchPreservesPiecesAndLocks(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		original := drawBoard(t)
		m := original.gameMap
		locks, masks := drawLocks(t, original)
		seed := drawSeed(t)
		spec := searchSpec{
			Terms: scorerSpec{Layout: m.Layout()},
			Rules: Rules{Locks: locks},
			Plan: searchPlan{
				Goal:      goal{Counts: [numMeasures]bool{Variance: true}, Scale: Scores{Variance: 1}},
				Annealing: lab.Annealing{Steps: 500, Hot: 1, Cold: 0.001},
				Penalty:   1,
				Restarts:  2,
			},
			Seed:     seed,
			Start:    must(parseLocks(m, locks)).randomTiles(seed.Rand()),
			Harbours: original.harbours,
		}
		best := must(spec.run(context.Background(), Options{}))
		board := &Board{gameMap: m, tiles: best.Tiles, harbours: original.harbours}
		if differences := board.Differences(); differences != nil {
			t.Fatalf("the locks %v changed the pieces: %v", locks, differences)
		}
		for h, tile := range board.Tiles() {
			keepsLock := tile.with(masks[h], original.tiles[h]) == tile
			isValidTile := (tile.Resource == Desert) == (tile.Number == 0)
			if !keepsLock || !isValidTile {
				t.Fatalf("the locks %v gave %v", locks, board)
			}
		}
	})
}

func TestOptionalRulesAreSatisfied(t *testing.T) {
	isRare := func(t Tile) bool { return t.Number == 2 || t.Number == 12 }
	for j, centreHexes := range map[*Judge][]int{baseJudge(): {9}, extendedJudge(): {14, 15}} {
		for place, allowsDesert := range map[string]func(hex int) bool{
			"centre": func(hex int) bool { return slices.Contains(centreHexes, hex) },
			"coast":  j.gameMap.grid.OnCoast,
		} {
			rules := HouseRules()
			rules.RaresApart = true
			rules.MaxPips = 10
			rules.Desert = place
			board, _ := generate(t, j, Search{Rules: rules, ShuffleHarbours: true})

			tooManyPips := slices.ContainsFunc(must(j.Explain(board)).Corners, func(c Corner) bool { return c.Pips > 10 })
			adjacentRares := hasAdjacentPair(board, func(a, b Tile) bool { return isRare(a) && isRare(b) })
			if tooManyPips || adjacentRares || breaksHouseRules(board) {
				t.Errorf("%v breaks the rules %+v", board, rules)
			}
			if !board.hasCustomHarbours() || board.Differences() != nil {
				t.Errorf("%v is not a shuffle of the map's pieces and harbours", board)
			}
			for h, tile := range board.Tiles() {
				if tile.Resource == Desert && !allowsDesert(h) {
					t.Errorf("the desert of %v is not at the %s", board, place)
				}
			}
		}
	}
}

func TestResultsDoNotDependOnWorkers(t *testing.T) {
	const want = "C1-3KN78-TEAWZ-7KE00-P2QKC-05ZTNY [0.01294996222182321 0.06545697461579797 0.005211404747863947] " +
		"0.04212915332523966 0.013567034813354438"
	for _, workers := range []int{1, 5} {
		options := Options{Executor: lab.Pool{Workers: workers}}
		j := must(NewJudge(t.Context(), must(BuiltIn("base")), Scoring{}, options))
		board := must(j.Generate(t.Context(), Search{Seed: 1, Rules: HouseRules()}, options))
		findings := must(j.Survey(t.Context(), Survey{Seed: 1, Boards: 20_000}, options))
		got := fmt.Sprint(board.Code(), " ", must(board.Score(Scoring{})), findings.Mean.High, findings.SD.Low)
		if got != want {
			t.Errorf("%d workers give %s, want %s", workers, got, want)
		}
	}
}

func TestSearchErrors(t *testing.T) {
	base := must(BuiltIn("base"))
	checkLocks := func(m *Map, locks ...string) error { return Search{Rules: Rules{Locks: locks}}.Check(m) }

	checkErrors(t, checkLocks(base, "desert", "0=ore", "20=7", "3=desert:8"),
		"as in 10=desert", "hexes 1 to 19", "hexes 1 to 19", "no tile has a 7", "desert has no number")
	checkErrors(t, checkLocks(base, "1=desert", "2=desert", "3=12", "4=ore:12", "1=5"),
		"no desert tile left", "no 12 token left", "hex 1 is already locked")
	checkErrors(t, Search{Objective: "drift", Rules: Rules{Desert: "north", MaxPips: -1}}.Check(base),
		`did you mean "draft"`, "use centre or coast", "1 to 15")

	everyHex := []string{"1=3", "2=4", "3=5", "4=6", "5=8", "6=9", "7=10", "8=11", "9=12", "10=ore"}
	checkErrors(t, checkLocks(isleJudge().gameMap, everyHex...), "no hex for a desert")
}

func TestSearchStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, rules := range []Rules{{}, {MaxPips: 1}} {
		if _, err := baseJudge().Generate(ctx, Search{Rules: rules}, Options{}); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v, want %v", err, context.Canceled)
		}
	}
}
