package live

import (
	"slices"
	"testing"

	"github.com/ludoprobe/ludoprobe/games/nature"
)

func TestSearchFindsNearestMatchingBug(t *testing.T) {
	plan := nature.MapPlan{Width: 20, Height: 10}
	bugs := []nature.Bug{
		{ID: 1, X: 2, Y: 0},
		{ID: 2, X: 19, Y: 0},
		{ID: 3, X: 9, Y: 5, Lineage: nature.Lineage{ID: 7, Player: "Ada"}},
	}
	const none = 0
	for search, wantID := range map[Search]uint64{
		{Within: 3}:                 2, // across the map's edge
		{}:                          none,
		{X: 2}:                      1,
		{X: 9, Y: 9, Within: 3}:     none,
		{ID: 3}:                     3,
		{ID: 4, Within: 9}:          none,
		{Within: 20, Lineage: 7}:    3,
		{Within: 20, Player: "Ada"}: 3,
	} {
		bug, found := search.Nearest(plan, slices.Values(bugs))
		if bug.ID != wantID || found != (wantID != none) {
			t.Errorf("%+v found bug %d, want %d", search, bug.ID, wantID)
		}
	}
}
