package live

import (
	"slices"
	"testing"
)

func TestScoreboardRanksPlayersByLivingBugs(t *testing.T) {
	world := startWorld(t, "", paused)
	for i, player := range []string{"Ada", "Bo", "Bo"} {
		_, err := world.Act(t.Context(), releaseAction(player, 10*i))
		must(t, err)
	}
	bugsByPlayer := map[string]int{}
	for bug := range world.runner.World.Maps()[0].Bugs() {
		bugsByPlayer[bug.Lineage.Player]++
	}
	want := []Score{
		{Player: "Bo", Bugs: bugsByPlayer["Bo"], Lineages: 2},
		{Player: "Ada", Bugs: bugsByPlayer["Ada"], Lineages: 1},
	}

	survey, err := world.Survey(t.Context())
	must(t, err)
	if got := survey.Scoreboard(); !slices.Equal(got, want) {
		t.Errorf("the scoreboard is %v, want %v", got, want)
	}
	// The three releases come first, and then the founders, each of which is its own lineage.
	largest := survey.Maps[0].Clans.Largest(4)
	if largest[2].Player == "" || largest[3].Bugs != 1 {
		t.Errorf("the largest lineages are %v", largest)
	}
}
