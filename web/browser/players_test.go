package browser_test

import (
	"strings"
	"testing"

	"github.com/ludoprobe/ludoprobe/internal/server/servertest"
)

const raceScript = "../../examples/race.star"

type labPerformance struct{ Win float64 }

func TestLaboratoryPlayers(t *testing.T) {
	t.Parallel()
	server := servertest.Start(t)
	b := open(t, server, "/laboratory?token="+server.Host+"#on=script&example=kuhn.star&runs=200")
	b.allowConsoleErrors("422")

	b.waitForText(".lab-method", "by CFR")
	b.waitForText(".lab-performance", "−0.055")
	b.waitForText(".stat", "Exploitability")
	b.press("Best play")
	b.waitForText(".lab-results td", "%, bet\u00a0")

	b.fill("Script", "race.star")
	b.press("Sampling")
	b.fill("Bots", "random")
	b.press("Choose the number of runs automatically")
	b.fill("Runs", "200")
	rotateBots(b)
	varyPlayers(b)
	playtestRace(b)
	playConnectFour(b)
}

func rotateBots(b *browser) {
	b.fill("players", "2")
	b.fill("Bots", " each")
	b.fill("Seat 1", "chaser")
	b.press("Rotate the seats, and report by bot")
	b.waitForText(".lab-method", "played by random and chaser, each in every seat")
	rotated := servertest.Command[struct {
		ByBot   map[string]labPerformance `json:"by_bot"`
		Metrics map[string]labOdds
	}](b.t, "run", raceScript, "--set", "players=2", "--bots", "random,chaser", "--rotate", "--runs", "200")
	b.waitForNumbers(".lab-share",
		rotated.ByBot["chaser"].Win, rotated.ByBot["random"].Win, rotated.Metrics["win_0"].Mean, rotated.Metrics["win_1"].Mean)
	b.checkAppearance("laboratory-bots")
	b.fill("Bots", "random")
}

func varyPlayers(b *browser) {
	b.press("Sweep")
	b.waitForText(".lab-points", "Mean score_0")
	b.fill("Metric", "win_4")
	b.waitForText(".lab-points", "Mean win_4")
	cells := b.texts(".lab-points td:nth-child(2)")
	if len(cells) != 5 || strings.Join(cells[:3], "") != "" || cells[3] == "" {
		b.t.Errorf("with 2 to 6 players, the wins of seat 4 are %q; want three blanks and two figures", cells)
	}

	b.press("Compare")
	b.fill("Change players to", "6")
	b.fill("Look for a difference in", "win_0")
	b.waitForText(".verdict", "Changing players from 2 to 6 lowers win_0")
}

func playtestRace(b *browser) {
	b.fill("length", "5")
	b.press("Playtest")
	report := servertest.Command[struct{ Verdicts map[string]string }](b.t,
		"playtest", raceScript, "--set", "players=2", "--set", "length=5", "--bots", "random", "--runs", "200")
	for _, question := range []string{"seats", "ladder", "length", "options"} {
		b.waitForText(".lab-question > p", report.Verdicts[question])
	}
	b.checkAppearance("laboratory-playtest")

	eval[bool](b, `URL.createObjectURL = file => (file.text().then(text => window.saved = text), "#"),
		HTMLAnchorElement.prototype.click = () => {}, true`)
	b.press("Save the report")
	b.waitFor(`window.saved.includes(%q)`, report.Verdicts["seats"])
}

func playConnectFour(b *browser) {
	b.fill("Script", "connect_four.star")
	b.press("Odds")
	b.waitForText(".notice", "Bots play this game, because it was not solved")
	b.press("Cancel")
	b.waitForText(".lab-results", "The job was cancelled")
	b.press("Play")
	b.fill("Bots", "mcts:10")
	b.fill("Your seat", "1")
	b.waitForText("summary", "1 move so far")
	b.waitUntilIdle()
	start := b.texts(".lab-view")[0]

	// The second click of a double click comes after the bot has answered the first.
	const click = `%s.dispatchEvent(new MouseEvent("click", {detail: %d, bubbles: true}))`
	eval[bool](b, click, b.control("3"), 1)
	b.waitForText("summary", "3 moves so far")
	eval[bool](b, click, b.control("3"), 2)
	b.waitUntilIdle()
	view := b.texts(".lab-view")[0]
	b.reload()
	b.waitForText("summary", "3 moves so far")
	b.waitForText(".lab-view", view)

	b.press("Hint")
	b.waitForText(".lab-hint", "Hint: ")
	b.checkAppearance("laboratory-play")
	b.press("Undo move")
	b.waitForText(".lab-view", start)
	b.press("3")
	b.waitForText(".lab-view", view)
	b.press("New game")
	b.waitForText("summary", "1 move so far")
}
