package browser_test

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/ludoprobe/ludoprobe/internal/server/servertest"
)

// scriptScoring returns a script whose only metric is always n, so that a result shows which script gave it.
func scriptScoring(n int) string {
	return fmt.Sprintf("def start(p):\n    return 0\n\ndef step(p, state):\n    return finish(score = %d)\n", n)
}

func (b *browser) waitForScripts(names ...string) {
	b.t.Helper()
	b.waitForTexts(`optgroup[label="Your scripts"] option`, names...)
}

func (b *browser) waitForScore(n int) {
	b.t.Helper()
	b.waitForNumbers(".stat .value", float64(n))
}

func TestScriptList(t *testing.T) {
	t.Parallel()
	b := open(t, servertest.Start(t), "/laboratory#on=script")
	b.allowConsoleErrors("422|ERR_")

	b.press("New")
	b.waitForScore(7)
	b.pasteScript(scriptScoring(11))
	b.press("Rename")
	b.fill("New name", "first/try")
	b.reload()
	b.press("OK")
	b.waitForScripts("first-try.star")

	// Typing in an example, opening a file and opening a link each add a script.
	b.fill("Script", "risk.star")
	b.pasteScript(scriptScoring(12))
	b.waitForScore(12)
	b.upload(".lab-script-tools [type=file]", "risk.star", scriptScoring(13))
	b.waitForScore(13)
	link := "/laboratory#on=script&example=own&name=risk.star&script=" + url.QueryEscape(scriptScoring(14))
	b.visit(link)
	b.waitForScore(14)
	b.visit("/laboratory#on=script&example=loot.star&script=" + url.QueryEscape(scriptScoring(15))) // as released
	b.visit(link)
	names := []string{"first-try.star", "risk.star", "risk 2.star", "risk 3.star", "game.star"}
	b.waitForScripts(names...)
	for i, name := range names {
		b.fill("Script", "own "+name)
		b.waitForScore(11 + i)
	}

	// Ctrl+Z must not bring back the text of the previous script.
	eval[bool](b, `%s.querySelector(".cm-content").focus(), true`, scriptEditor)
	b.do(chromedp.KeyEvent("z", chromedp.KeyModifiers(chromedp.ModifierCtrl)))
	b.waitFor(`%s.textContent.includes("score = 15")`, scriptEditor)

	b.press("Delete")
	b.waitForScripts(names[:4]...)
	b.checkAppearance("laboratory-scripts")
	b.press("Undo this change")
	b.waitForScripts(names...)
	b.waitForScore(15)

	// A script that is too long for a link survives while the server is down.
	b.server.Kill()
	b.pasteScript(scriptScoring(16) + strings.Repeat("# a comment\n", 200))
	b.do(chromedp.Navigate("about:blank"))
	b.server.Restart()
	b.visit("/laboratory")
	b.waitForScore(16)
	b.waitForScripts(names...)

	// Another tab changes the script, and then this tab edits its older copy.
	eval[bool](b, `(localStorage.scripts = localStorage.scripts.replace("score = 16", "score = 17")), true`)
	b.pasteScript(scriptScoring(18))
	b.waitForScore(18)
	b.fill("Script", "own game.star")
	b.waitForScore(17)

	checkScriptTables(b)
}

func checkScriptTables(b *browser) {
	const field = `Table "units"`
	const table = "Name,Hit points,Armour,Accuracy,Damage\nKnight,6,1,70%,1d4+1\nArcher,5,0,95%,1d4+1\n"
	b.fill("Script", "duel.star")
	b.fill(field, table)
	b.fill("Script", "duel.star")
	b.waitFor("%s.value !== %q", findControl(field), table)
	b.fill("Script", "own duel.star")
	b.waitForValue(field, table)

	b.upload(".lab-table [type=file]", "large.csv", strings.Repeat("a", 16<<20+1))
	b.waitForText(".lab-table .notice.error", "large.csv is larger than the maximum, 16 MiB")

	// The warning about a blank cell explains the error that follows from it.
	b.upload(".lab-table [type=file]", "units.csv", table+"Monk,,0,50%,1d4\n")
	b.waitForText(".lab-results .notice.error", "line")
	b.waitForText(".lab-results .notice.warning", "units.csv")
	b.press("Undo this change")
	b.waitForValue(field, table)

	// The headline names the dominated options, even if there are many.
	weak := []string{"Imp", "Rat", "Bat", "Ant", "Fly"}
	b.fill(field, table+strings.Join(weak, ",1,0,5%,1d2\n")+",1,0,5%,1d2\n")
	b.press("Matchup")
	b.waitForText(".verdict", weak...)
}
