package catan

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestDraftFollowsTheDistanceRule(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		board := drawBoard(t)
		s := must(newScorer(board.gameMap, drawScoring(t, board.gameMap)))
		s.score(board.tiles, board.harbours)
		var blocked []int
		for _, picks := range s.draft.picks {
			for _, corner := range picks {
				if slices.Contains(blocked, corner) {
					t.Fatalf("in the picks %v, corner %d is on or next to another", s.draft.picks, corner)
				}
				blocked = slices.Concat(blocked, []int{corner}, s.grid.Corners[corner].OneAway)
			}
		}
	})
}
