package browser_test

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/internal/server/servertest"
)

type worldSummary struct {
	Maps []struct{ Trees, Bugs, Lineages int }
}

func (b *browser) checkPopulation(report worldSummary, mapIndex int) {
	b.t.Helper()
	m := report.Maps[mapIndex]
	b.waitForText(".population .stats", fmt.Sprintf("Bugs%sTrees%sLineages%s", render.Number(m.Bugs, 0), render.Number(m.Trees, 0), render.Number(m.Lineages, 0)))
}

func (b *browser) typeOnMap(keys ...string) {
	b.t.Helper()
	eval[bool](b, `!document.querySelector(".map-view canvas").focus()`)
	b.do(chromedp.KeyEvent(strings.Join(keys, "")))
}

// waitForCells waits until the canvas shows these rows, starting at its centre cell. T is a tree and B is a bug.
// The zoom must be 24 pixels per cell.
func (b *browser) waitForCells(rows ...string) {
	b.t.Helper()
	b.waitFor(`(canvas => %q.split(" ").every((row, y) => [...row].every((cell, x) => {
		const [r, g, b] = canvas.getContext("2d").getImageData(canvas.width / 2 + 24 * x + 3, canvas.height / 2 + 24 * y + 3, 1, 1).data;
		return cell === (Math.max(r, g, b) - Math.min(r, g, b) < 40 ? "." : g > r + 30 && g > b + 30 ? "T" : "B");
	})))(document.querySelector(".map-view canvas"))`, strings.Join(rows, " "))
}

func TestNatureMatchesCommandLine(t *testing.T) {
	t.Parallel()
	db := filepath.Join(t.TempDir(), "world.db")
	nature := func(args ...string) worldSummary {
		return servertest.Command[worldSummary](t, append([]string{"nature"}, append(args, "--db", db)...)...)
	}
	b := open(t, servertest.Start(t), "/nature")
	b.fill("Speed", "200")
	b.press("Play")
	b.waitFor(`/Tick \d{3}/.test(document.querySelector(".clock").textContent.replace(",", ""))`)
	b.press("Pause")
	b.waitForText(".clock", "paused")
	tick := eval[int](b, `+document.querySelector(".clock").textContent.replace(/\D/g, "")`)
	b.press("Step")
	census := nature("run", "--until", strconv.Itoa(tick+1))
	b.checkPopulation(census, 0)

	b.fill("Map", "highland")
	b.checkPopulation(census, 1)
	b.fill("Across", "498")
	b.fill("Down", "40")
	b.typeOnMap("+", kb.ArrowRight) // at 18 pixels a cell that is 3 cells, across the map's edge
	b.waitFor(`location.hash === "#map=highland&x=1&y=40&zoom=18"`)
	b.visit(b.link())
	b.waitForText(".cell-info", "1, 40: ")

	b.press("Clear")
	b.fill("Cells across", "21")
	b.typeOnMap(kb.Enter)
	b.checkPopulation(nature("act", "clear", "--map", "highland", "--at", "491,30", "--size", "21x21"), 1)
	b.press("Plant")
	b.typeOnMap(kb.Enter)
	b.checkPopulation(nature("act", "plant", "--map", "highland", "--at", "491,30", "--size", "21x21"), 1)

	mouse := func(kind input.DispatchMouseEventType, x float64) {
		event := input.DispatchMouseEventParams{Type: kind, X: x, Y: 400, Button: input.MouseButtonLeft, ClickCount: 1}
		if _, err := chromedp.Call(b.ctx, input.DispatchMouseEvent, event); err != nil {
			t.Fatal(err)
		}
	}
	mouse("mousePressed", 500)
	mouse("mouseMoved", 500-10*18)
	mouse("mouseReleased", 500-10*18)
	b.waitFor(`location.hash.includes("x=11&y=40")`)
	mouse("mouseMoved", 1200) // off the map

	b.press("See north-east")
	b.press("Grow every genome")
	b.waitForText(".host-controls", "729 genes")
	eval[bool](b, `!document.querySelector(".lineages .find-bug").click()`)
	b.waitForText(".inspector", "Generation", b.texts(".lineages .find-bug")[0])
	b.waitForText(".habits", "nothing in sight")
	b.waitForText(".cell-info", "a bug")
	b.checkAppearance("nature")
}

func TestNatureViewersSurviveRestart(t *testing.T) {
	t.Parallel()
	db := filepath.Join(t.TempDir(), "world.db")
	servertest.Command[worldSummary](t, "nature", "run", "--db", db, "--maps", "lawn:70x50", "--until", "0",
		"--set", "rocks=0", "--set", "trees=0", "--set", "sprouts=0", "--set", "founders=0")
	server := servertest.Start(t, "--db", db, "--lan")
	const place, name = "/nature#x=31&y=31&zoom=24", "<img src=x onerror=alert(1)>"
	host, guest := open(t, server, "/?token="+server.Host), open(t, server, "/?token="+server.Guest)
	host.visit(place)
	guest.visit(place)
	for _, b := range []*browser{host, guest} {
		b.allowConsoleErrors("ERR_|WebSocket")
	}
	guest.allowConsoleErrors("422")
	if controls := guest.texts(".clock button, .host-controls"); len(controls) > 0 {
		t.Errorf("a guest has the host's controls: %q", controls)
	}

	guest.press("Stamp")
	guest.fill("Across", "32")
	guest.fill("Down", "32")
	guest.typeOnMap(kb.Enter)
	guest.waitForText(".toolbox .error-text", "player name")
	guest.fill("Your name", name)
	guest.typeOnMap(kb.Enter)
	guest.waitForText(".messages", "Stamped at 32, 32")

	guest.press("Release")
	guest.fill("Bugs", "1")
	guest.fill("Genome", "file")
	guest.waitFor(`(files => (files.items.add(new File(["4".repeat(243)], "still.txt")), Object.assign(%s, {files: files.files}).dispatchEvent(new Event("change"))))(new DataTransfer())`,
		guest.control("Open a genome"))
	guest.waitForText(".toolbox", "still.txt")
	guest.fill("Across", "37")
	guest.typeOnMap(kb.Enter)

	// The world is paused, so no tick has passed. The glider lies across the corner of four tiles.
	host.waitForCells(".T.....", "..T...B", "TTT....")
	host.waitForText(".scoreboard td", name)

	server.Kill()
	host.waitForText(".stall-notice", "Reconnecting")
	server.Restart()
	host.waitFor(`!document.querySelector(".stall-notice")`)
	for range 4 {
		host.press("Step")
	}
	host.waitForCells(".......", "..T...B", "...T...", ".TTT...")
	guest.waitForText(".clock", "Tick 4")
	guest.waitForText(".cell-info", "37, 32: a player's bug")
	guest.press("Inspect")
	guest.typeOnMap(kb.Enter)
	guest.waitForText(".inspector", name, "stay")
	if images := host.texts("main img"); len(images) > 0 {
		t.Error("a name was interpreted as HTML")
	}
}
