package browser_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/ludoprobe/ludoprobe/internal/server/servertest"
)

type boardingDeck struct {
	Expected float64   `json:"expected_survivors"`
	AtLeast  []float64 `json:"at_least"`
}

type boardingResult struct {
	Decks       []boardingDeck
	DecksIfFall []boardingDeck `json:"decks_if_defenders_fall"`
	Probability float64
	Squad       []int
}

func TestBoardingPage(t *testing.T) {
	t.Parallel()
	b := open(t, servertest.Start(t), "/boarding")
	b.allowConsoleErrors("422")
	command := func(line string, more ...string) boardingResult {
		return servertest.Command[boardingResult](t, slices.Concat([]string{"boarding"}, strings.Fields(line), more)...)
	}
	b.checkDecks(command("raid --class M7 --race terran --lasers --enemy-skill 900 --marines 19x92").Decks)

	// The squad shrinks to fit a smaller ship, and a full one makes room for a marine of another skill.
	const ship = " --class M6 --race argon --enemy-skill 500"
	b.press("M6")
	b.fill("Race", "Argon")
	b.press("Internal sentry lasers")
	b.fill("Defenders' total fighting skill", "500")
	b.fill("Fighting skill, slider", "85")
	b.press("Add marines of another skill")
	b.fill("Group 2: skill", "40")
	b.fill("Group 2: marines", "2")
	b.waitForText(".row-list .error-text", "at most 9 can board")
	b.fill("Group 1: marines", "7")
	raid := command("raid --marines 7x85,2x40" + ship)
	b.checkDecks(raid.Decks)
	b.press("Die on deck 1")
	b.checkDecks(raid.DecksIfFall)
	b.press("Survive to the end")

	b.fill("Best mechanic", "12")
	b.fill("Second mechanic", "8")
	b.waitForText(".key-figures li:first-child", formatPercent(command("hull --class M6 --race argon --mechanics 12,8").Probability))

	b.fill("Survivors wanted", "4")
	b.fill("In % of raids", "60")
	plan := command("plan --survivors 4 --chance 0.6" + ship)
	b.waitForText(".suggestion", fmt.Sprintf("Send 9 marines of skill %d, for a chance of %s.", plan.Squad[0], formatPercent(plan.Probability)))
	b.checkAppearance("boarding")
	b.press("Try it: the lowest skill")
	b.waitForText(".plan > p", formatPercent(plan.Probability))

	// The roster's best fighters are sent until the user chooses others.
	roster := filepath.Join(t.TempDir(), "roster.csv")
	err := os.WriteFile(roster, []byte("name,fighting,mechanical\nAl,10,90\n<b>Bo</b>,100,9\nCy,80,11\nDi,100,0\nEd,90,2\nFlo,70,3\nFay,95,4\nGus,85,5\nHal,60,1\nId\xb9,75,1\n"), 0o666)
	if err != nil {
		t.Fatal(err)
	}
	b.do(chromedp.SetUploadFiles(chromedp.CSS("input[type=file]"), []string{roster}))
	b.waitForText(".notice.error", "not UTF-8")
	b.fill("The file's encoding", "windows-1250")
	b.waitForText(".roster", "9 sent", "Idą")
	b.press("<b>Bo</b>")
	decks, hull := command("raid --marines 80,100,90,70,95,85,60,75"+ship).Decks, command("hull --class M6 --race argon --mechanics 11,5")
	plan = command("plan --survivors 4 --chance 0.1"+ship, "--marines", roster, "--encoding", "windows-1250")
	b.checkDecks(decks)
	b.fill("In % of raids", "10")

	b.visit(b.link())
	b.checkDecks(decks)
	b.waitForText(".key-figures li:first-child", formatPercent(hull.Probability))
	b.press("Try it: the fewest marines")
	b.waitForText(".roster", fmt.Sprint(len(plan.Squad), " sent"))
	b.waitForText(".plan > p", formatPercent(plan.Probability))
	b.checkStaysVisible(".key-figures", "Use a boarding pod")
}

func (b *browser) checkDecks(decks []boardingDeck) {
	b.t.Helper()
	var figures []string
	for _, deck := range decks {
		figures = append(figures, formatPercent(deck.AtLeast[1]), fmt.Sprintf("%.1f", deck.Expected))
	}
	b.waitForTexts(".decks li:not(:first-child) b", figures...)
	b.waitForTexts(".key-figures li:not(:first-child) b", figures[len(figures)-2:]...)
}

// checkStaysVisible checks that, on a phone, the answer stays visible and does not cover a focused control.
func (b *browser) checkStaysVisible(answer, control string) {
	b.t.Helper()
	b.do(chromedp.EmulateViewport(360, 600))
	b.waitFor(`((answer, control) => {
		scrollTo(0, 1e6), control.blur(), control.focus();
		const [a, c] = [answer, control].map(e => e.getBoundingClientRect());
		return scrollY > 0 && a.top >= 0 && a.bottom < c.top && c.bottom <= innerHeight;
	})(document.querySelector(%q), %s)`, answer, b.control(control))
}
