package catan

import (
	"encoding/json"
	"math"
	"os"
	"testing"
)

func near(a, b float64) bool { return math.Abs(a-b) <= 1e-9 }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestKnownBoards(t *testing.T) {
	var cases []struct {
		Board             string
		Variance, Balance float64
		DraftGap          float64   `json:"draft_gap"`
		BalanceParts      []float64 `json:"balance_parts"`
	}
	if err := json.Unmarshal(must(os.ReadFile("testdata/boards.json")), &cases); err != nil || len(cases) == 0 {
		t.Fatalf("read %d cases: %v", len(cases), err)
	}
	for i, want := range cases {
		board := must(ParseBoard(want.Board, nil))
		got := must(board.Score(Scoring{}))
		if !near(got[Variance], want.Variance) || !near(got[DraftGap], want.DraftGap) {
			t.Errorf("board %d scores %v, want variance %v and draft gap %v", i, got, want.Variance, want.DraftGap)
		}
		counts := board.on.tally(board.tiles)
		parts := board.on.balanceParts(&counts, board.tiles, board.harbours)
		for p, part := range want.BalanceParts {
			if !near(parts[p], part) || !near(got[Balance], want.Balance) {
				t.Errorf("board %d has balance %v from %v, want %v from %v", i, got[Balance], parts, want.Balance, want.BalanceParts)
				break
			}
		}
	}
}
