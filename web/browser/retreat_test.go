package browser_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/internal/server/servertest"
)

func TestRetreatPage(t *testing.T) {
	t.Parallel()
	b := open(t, servertest.Start(t), "/retreat")
	b.allowConsoleErrors("422|ERR_")
	b.waitForText(".verdict", "The computer stays")

	b.press("Computer's stack 2: remove")
	b.fill("Computer's stack 1: creature", "wolf")
	b.fill("Computer's stack 1: count", "30")
	b.press("Computer's stack 1: acted")
	b.press("Add an artifact")
	b.fill("Artifact 2", "Witch's Broach")
	b.press("Add to your army")
	b.fill("Your stack 3: creature", "phoenix")
	b.fill("Your stack 3: count", "1")
	b.press("Add to your spells")
	b.fill("Your spell 1", "haste")
	b.press("Genius")
	b.fill("Your morale", "4")
	b.waitForText(".hero .error-text", "Your morale", "it must be -3 to 3.")
	b.waitForText(".decision", "No decision", "Your morale")
	b.press("A hero leads your army") // the hidden morale must not count
	b.waitForText(".verdict", "The computer")
	b.press("A hero leads your army")
	b.fill("Your morale", "1")
	b.fill("Your stack 1: count", "1.5")
	b.waitForText(".row-list .error-text", "Enter a whole number")
	b.fill("Your stack 1: count", "4")

	battle := []string{
		"retreat", "--difficulty", "genius", "--army", "30 wolves acted", "--artifacts", "endless sack, witch's broach",
		"--attack", "2", "--defence", "1", "--power", "2", "--spells", "3 lightning bolt",
		"--my-attack", "4", "--my-defence", "3", "--my-morale", "1", "--my-spells", "haste", "--against",
	}
	b.checkDecision("flees", append(battle, "4 dragons, 15 minotaurs, 1 phoenix"))
	b.checkAppearance("retreat")

	// Inputs that change while the server is down get their result once it is back.
	b.server.Kill()
	b.fill("Your stack 1: count", "1")
	b.waitForText(".connection-banner", "cannot be reached")
	b.fill("Your stack 2: count", "9")
	b.server.Restart()
	b.checkDecision("stays", append(battle, "1 dragon, 9 minotaurs, 1 phoenix"))
	b.waitForTexts(".connection-banner", "")
	calculation := b.texts(".calculation tr")
	b.visit(b.link())
	b.waitForTexts(".calculation tr", calculation...)
	b.checkStaysVisible(".gauge", "Experience")
	b.press("Artifact 1: remove")
	b.press("Artifact 1: remove")
	b.waitForText(".decision", "It stays whatever army you bring, because its artifacts are worth 0")
	b.press("Undo this change")
	b.waitForValue("Artifact 1", "Witch's Broach")
}

// checkDecision checks the page against a command line.
func (b *browser) checkDecision(verb string, command []string) {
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
	b.waitForTexts(".gauge b", render.Number(want.Yours, 0), render.Number(want.Limit, 0))
	b.waitForText(".verdict", "The computer "+verb)
	b.waitForTexts(".advice", want.Advice...)
	b.waitForTexts(".tips li", slices.Concat(want.Advice, want.Tips)...)
	b.waitForTexts(".calculation tbody tr:last-child td:last-child", render.Number(want.Strength, 0), render.Number(want.Yours, 0), fmt.Sprintf("%.2f", want.Danger))
}
