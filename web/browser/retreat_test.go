package browser_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/internal/server/servertest"
)

func TestAPlayerFindsWhatMakesTheComputerFlee(t *testing.T) {
	t.Parallel()
	b := open(t, servertest.Start(t), "/retreat")
	b.expect("422|ERR_")
	b.shows(".verdict", "The computer stays")

	b.press("Its stack 2: remove")
	b.fill("Its stack 1: creature", "wolf")
	b.fill("Its stack 1: count", "30")
	b.press("Its stack 1: acted")
	b.press("Add an artifact")
	b.fill("Artifact 2", "Witch's Broach")
	b.press("Add to your army")
	b.fill("Your stack 3: creature", "phoenix")
	b.fill("Your stack 3: count", "1")
	b.press("Add to your spells")
	b.fill("Your spell 1", "haste")
	b.press("Genius")
	b.fill("Morale", "4")
	b.shows(".hero .fault", "It is 4; it must be -3 to 3.")
	b.shows(".decision", "No decision", "Your morale: it is 4")
	b.fill("Morale", "1")

	battle := []string{
		"retreat", "--difficulty", "genius", "--army", "30 wolves acted", "--artifacts", "endless sack, witch's broach",
		"--attack", "2", "--defence", "1", "--power", "2", "--spells", "3 lightning bolt",
		"--my-attack", "4", "--my-defence", "3", "--my-morale", "1", "--my-spells", "haste", "--against",
	}
	b.showsDecision("flees", append(battle, "4 dragons, 15 minotaurs, 1 phoenix"))
	b.review("retreat")

	// What is changed while the server is away is answered once it is back.
	b.server.Kill()
	b.fill("Your stack 1: count", "1")
	b.shows(".connection", "cannot be reached")
	b.fill("Your stack 2: count", "9")
	b.server.Restart()
	b.showsDecision("stays", append(battle, "1 dragon, 9 minotaurs, 1 phoenix"))
	b.lists(".connection", "")
	working := b.texts(".working tr")
	b.visit(b.link())
	b.lists(".working tr", working...)
	b.keepsInSight(".gauge", "Experience")
	b.press("Artifact 1: remove")
	b.press("Artifact 1: remove")
	b.shows(".decision", "You can bring any army, since its artifacts are worth 0")
}

// showsDecision checks the page against a command line.
func (b *tab) showsDecision(verb string, command []string) {
	b.t.Helper()
	want := servertest.Command[struct {
		Flees        bool
		Strength     int
		Yours        int `json:"opponent_strength"`
		Limit        int `json:"flees_from_strength"`
		Danger       float64
		Advice, Tips []string
	}](b.t, command...)
	if want.Flees != (verb == "flees") {
		b.t.Fatalf("the test needs a battle in which it %s: %+v", verb, want)
	}
	b.lists(".gauge b", render.Number(want.Yours, 0), render.Number(want.Limit, 0))
	b.shows(".verdict", "The computer "+verb)
	b.lists(".advice", want.Advice...)
	b.lists(".tips li", slices.Concat(want.Advice, want.Tips)...)
	b.lists(".working tbody tr:last-child td:last-child", render.Number(want.Strength, 0), render.Number(want.Yours, 0), fmt.Sprintf("%.2f", want.Danger))
}
