package browser_test

import (
	"fmt"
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

	const ship = " --class M6 --race argon --enemy-skill 500"
	b.press("M6")
	b.fill("Race", "Argon")
	b.press("Internal sentry lasers")
	b.fill("Defenders' total fighting skill", "500")
	b.fill("Fighting skill, slider", "85")
	b.press("Add marines of another skill")
	b.fill("Group 2: skill", "40")
	b.fill("Group 2: marines", "2")
	b.waitForText(".too-many", "Only 9 of your 21 marines")
	b.checkDecks(command("raid --marines 9x85" + ship).Decks)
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
	b.waitForText(".suggestion", fmt.Sprintf("Send 9 marines of skill %d, for a chance of %s once aboard.", plan.Squad[0], formatPercent(plan.Probability)))
	b.checkAppearance("boarding")
	b.press("Try it: the lowest skill")
	b.waitForText(".current-odds", formatPercent(plan.Probability))

	// The roster's best fighters are sent until the user chooses others.
	roster := b.upload("input[type=file]", "roster.csv", "name,fighting,mechanical\nAl,10,90\n<b>Bo</b>,100,9\nCy,80,11\n"+
		"Di,100,0\nEd,90,2\nFlo,70,3\nFay,95,4\nGus,85,5\nHal,60,1\nId\xb9,75,1\n")
	b.waitForText(".notice.error", "not UTF-8")
	b.fill("The file's encoding", "windows-1250")
	b.waitForText(".roster", "9 sent", "Idą")
	b.press("<b>Bo</b>")
	decks, hull := command("raid --marines 80,100,90,70,95,85,60,75"+ship).Decks, command("hull --class M6 --race argon --mechanics 11,5")
	plan = command("plan --survivors 4 --chance 0.1"+ship, "--bring-mechanics", "--marines", roster, "--encoding", "windows-1250")
	b.checkDecks(decks)
	b.fill("In % of raids", "10")

	b.visit(b.link())
	b.checkDecks(decks)
	b.waitForText(".key-figures li:first-child", formatPercent(hull.Probability))
	b.press("Try it: the fewest marines")
	b.waitForText(".roster", fmt.Sprint(len(plan.Squad), " sent"))
	b.waitForText(".current-odds", formatPercent(plan.Probability))
	b.checkStaysVisible(".key-figures", "Use a boarding pod")
}

func TestBoardingKeepsSquad(t *testing.T) {
	t.Parallel()
	b := open(t, servertest.Start(t), "/boarding#marines=12x90")

	// Looking at a smaller ship changes nothing else.
	b.press("TM")
	b.waitForText(".too-many", "of your 12 marines")
	b.press("M7")
	if link := b.link(); !strings.HasSuffix(link, "/boarding#marines=12x90") {
		t.Errorf("after M7, TM and M7 the link is %s", link)
	}

	// Two groups of one skill get the same plan as one group, and it says if it needs more marines.
	b.fill("Survivors wanted", "11")
	b.waitForText(".suggestion", "You have 12, so this assumes that you can hire more")
	b.waitUntilIdle()
	plans := b.texts(".suggestion")
	b.visit("/boarding#marines=6x90,6x90&survivors=11")
	b.waitForTexts(".suggestion", plans...)

	b.press("Try it: the fewest marines")
	b.press("Undo this change")
	b.waitForValue("Group 2: marines", "6")

	b.fill("Group 1: marines", "15")
	b.press("Add marines of another skill")
	b.waitForText(".too-many", "Only 21 of your 22 marines")
	b.waitForValue("Group 1: marines", "15")

	// The server would quote these as "1x85.5" and "1x-3", and the browser would log its refusal.
	b.fill("Group 3: skill", "85.5")
	b.waitForText(".row-list .error-text", "Enter a whole number")
	b.fill("Group 3: skill", "-3")
	b.waitForText(".row-list .error-text", "Enter 0 or more")
}

func TestBoardingPlanBringsMechanics(t *testing.T) {
	t.Parallel()
	b := open(t, servertest.Start(t), "/boarding#class=M6&race=Argon&lasers=false&enemy_skill=0&survivors=2")
	roster := "name,fighting,mechanical\nAl,10,100\nBo,20,100\n" + strings.Repeat("Fighter,100,1\n", 7)
	b.upload("input[type=file]", "roster.csv", roster)
	b.waitForText(".suggestion", "of skill 10 to 100", "through the hull in 100%")
	b.press("Bring the two best mechanics")
	b.waitForText(".suggestion", "through the hull in 0%")
	b.press("Bring the two best mechanics")
	b.waitForText(".suggestion", "through the hull in 100%")
	b.press("Try it: the fewest marines")
	b.waitUntilIdle()
	b.waitForText(".key-figures li:first-child", "100%")

	b.press("Close the roster")
	b.press("Undo this change")
	b.waitForText(".roster", "Fighter")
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
