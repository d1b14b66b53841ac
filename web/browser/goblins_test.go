package browser_test

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/ludoprobe/ludoprobe/games/goblins"
	"github.com/ludoprobe/ludoprobe/internal/files/sheet"
	"github.com/ludoprobe/ludoprobe/internal/ops/goblins/replay"
	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/internal/server/servertest"
)

const htmlTribe = "<img src=x>&amp;"

func TestGoblinsPage(t *testing.T) {
	t.Parallel()
	b := open(t, servertest.Start(t), "/goblins#games=2")
	b.allowConsoleErrors("422")
	b.checkStandings("--games", "2")

	b.dropFile("polish.csv", []byte("\xaf\xf3\xb3te;0;60;40;150;30;30;40"))
	b.waitForText(".entries .notice.error", "polish.csv, line 1", "not UTF-8")
	b.fill("The file's encoding", "windows-1250")
	b.waitFor(`document.querySelector("textarea").value.startsWith("Żółte;")`)
	list := b.fixWorkbook()

	b.fill("Games per world", "1000000")
	b.press("Run the contest")
	b.press("Cancel")
	b.waitForText(".standings", "The job was cancelled")
	b.fill("Games per world", "10")
	b.fill("Seed", "7")
	b.press("Run the contest")
	b.checkStandings(list, "--games", "10", "--seed", "7")
	b.checkSavedRecords()

	b.press(htmlTribe)
	b.press("Medium")
	b.fill("Game", "3")
	b.fill("Week", "100")
	b.press("Play")
	b.waitFor(`document.querySelector("[aria-label=Week]").value > 110`)
	b.press("Pause")
	b.fill("Week", "332")
	b.press("Next week")
	b.fill("Effort", "300")
	b.press("Ask for advice")

	for _, reload := range []bool{false, true} {
		if reload {
			b.visit(b.link())
			b.checkStandings(list, "--games", "10", "--seed", "7")
		}
		b.checkWeek(list, "--seed", "7", "--world", "medium", "--game", "3", "--week", "333")
		b.checkAdvice(list, "--seed", "7", "--budget", "300", "--tribe", htmlTribe)
	}
	at := eval[[]float64](b, `(map => (map.scrollIntoView(), map = map.getBoundingClientRect(), [map.left + 2, map.bottom - 2]))(document.querySelector("canvas"))`)
	b.do(chromedp.MouseClickXY(at[0], at[1]))
	b.waitForText(".cell-info", " at 0, 17")
	b.checkAppearance("goblins")
	if images := b.texts(".goblins img"); len(images) > 0 {
		t.Error("a name was interpreted as HTML")
	}
}

const fourTribes = `# our contest
Runners;0;80;20;110;35;25;40
"Kły, ""Żółte""";0;60;40;150;30;30;40
Idlers;0;0;0;1;0;0;0
Hermits;0;45;55;420;10;15;75
`

// openContest opens the page with a list, and returns a file of that list.
func openContest(t *testing.T, fragment string) (*browser, string) {
	t.Helper()
	file := filepath.Join(t.TempDir(), "entries.csv")
	if err := os.WriteFile(file, []byte(fourTribes), 0o666); err != nil {
		t.Fatal(err)
	}
	return open(t, servertest.Start(t), "/goblins#entries="+url.QueryEscape(fourTribes)+"&"+fragment), file
}

func TestGoblinsAdviceBelongsToItsTribeAndWorlds(t *testing.T) {
	t.Parallel()
	b, list := openContest(t, "games=2&worlds=small&advice=300&for=Runners")
	checkAdvice := func(tribe string) goblins.Entry {
		t.Helper()
		return b.checkAdvice(list, "--worlds", "small", "--budget", "300", "--tribe", tribe)
	}
	checkAdvice("Runners")
	b.waitForText(".advice", "in the small world")

	eval[bool](b, holdResponses)
	b.press("Idlers")
	b.press("Go to its advice")
	b.waitFor("heldCount() > 0")
	b.waitForValue("Advice for", "Idlers")
	if shown := b.texts(".advised"); len(shown) > 0 {
		t.Errorf("the advice for Runners is shown for Idlers: %q", shown)
	}
	eval[bool](b, "releaseResponses()")
	advised := checkAdvice("Idlers")

	b.press("Replace its entry in the list")
	b.waitForText(".standings", "do not include your changes")
	edited := filepath.Join(t.TempDir(), "edited.csv")
	if err := os.WriteFile(edited, []byte(eval[string](b, "%s.value", b.control("Entry list"))), 0o666); err != nil {
		t.Fatal(err)
	}
	entriesOf := func(file string) []goblins.Entry {
		return servertest.Command[struct{ Entries []goblins.Entry }](t, "goblins", "check", file).Entries
	}
	want := entriesOf(list)
	advised.Name = "Idlers"
	want[2] = advised
	if got := entriesOf(edited); !slices.Equal(got, want) {
		t.Errorf("the list is %+v, want %+v", got, want)
	}
	b.press("Undo this change")
	b.waitForValue("Entry list", fourTribes)

	b.fill("Advice for", "")
	b.press("Ask for advice")
	checkAdvice("")
	b.press("Add it to the list")
	b.press("Add it to the list")
	b.waitForText(".list-status", "5 tribes, and no errors")
}

func TestGoblinsKeepsEditsAndPlaysThemExactly(t *testing.T) {
	t.Parallel()
	b, list := openContest(t, "games=2&worlds=small")
	b.allowConsoleErrors("422")
	const seed = "9007199254740993" // 2^53 + 1
	b.fill("Seed", seed)
	b.fill("Entry list", "")
	b.reload()
	b.waitForValue("Seed", seed)
	b.waitForValue("Entry list", "")
	b.waitForText(".standings", "do not include your changes")

	// A file that is slow to open does not replace later typing. One that does open can be undone.
	const oneTribe = "(Alone, 0, 60, 40, 150, 30, 30, 40)"
	eval[bool](b, holdResponses)
	b.dropFile("late.csv", []byte(oneTribe))
	b.waitFor("heldCount() > 0")
	b.fill("Entry list", fourTribes)
	b.link()
	eval[bool](b, "releaseResponses()")
	b.waitForText(".list-status", "4 tribes")
	b.dropFile("one.csv", []byte(oneTribe))
	b.waitForText(".list-status", "needs at least two")
	b.press("Undo this change")
	b.waitForValue("Entry list", fourTribes)

	b.press("Run the contest")
	b.waitForText(".standings", "seed "+seed)
	b.checkStandings(list, "--games", "2", "--worlds", "small", "--seed", seed)

	// Two almost equal tribes need more than the usual 50 games.
	const closeTribes = "(A, 0, 60, 40, 150, 30, 30, 40)\n(B, 0, 60, 40, 151, 30, 30, 40)\n(C, 0, 60, 40, 152, 30, 30, 40)"
	if err := os.WriteFile(list, []byte(closeTribes), 0o666); err != nil {
		t.Fatal(err)
	}
	b.visit("/goblins#worlds=small&entries=" + url.QueryEscape(closeTribes))
	b.fill("Top places to decide", "2")
	b.press("Run the contest")
	want := servertest.Command[struct{ Games int }](t, "goblins", "tournament", list, "--worlds", "small", "--settle", "2")
	if want.Games <= 50 {
		t.Fatalf("the places are decided after only %d games", want.Games)
	}
	b.waitForText(".standings", render.Count(want.Games, "game"))
}

func TestGoblinsVisitorDoesNotCancelTheOrganisersContest(t *testing.T) {
	t.Parallel()
	server := servertest.Start(t)
	b := open(t, server, "/goblins#games=1")
	type job struct{ ID, State string }
	organisers := servertest.Decode[job](t, server.Do("POST /api/v1/jobs/goblins/tournament?reuse=true",
		`{"games":1000000,"seed":"1","worlds":[]}`).Body)
	b.fill("Games per world", "1000000")
	b.press("Run the contest")
	b.waitFor(`performance.getEntriesByType("resource").some(request => request.name.includes(%q))`, organisers.ID)
	b.fill("Games per world", "1")
	b.press("Run the contest")
	b.checkStandings("--games", "1")
	b.waitUntilIdle()
	server.Do("GET /api/v1/jobs/"+organisers.ID, "").Expect(t, 200, `"state":"running"`)
	server.Do("DELETE /api/v1/jobs/"+organisers.ID, "").Expect(t, 200)
}

func (b *browser) dropFile(name string, data []byte) {
	b.t.Helper()
	eval[bool](b, `{
		const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File([Uint8Array.from("%x".match(/../g), byte => parseInt(byte, 16))], %q));
		document.querySelector("textarea").dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
	}`, data, name)
}

// fixWorkbook drops a workbook that has an error, and fixes it with the keyboard. It returns a file of the fixed list.
func (b *browser) fixWorkbook() string {
	b.t.Helper()
	page := sheet.Page{Sheet: "Entries", Notes: []string{"Our contest"}, Rows: [][]any{
		{"Żółte Kły", 0, 60, 40, 150, 30, 30, 40}, {htmlTribe, 0, 80, 20, 110, 35, 25, 400},
		{"Hermits", 0, 45, 55, 420, 10, 15, 75}, {"Callers", 0, 65, 35, 230, 30, 30, 40},
	}}
	for name := range strings.FieldsSeq("name tech exp eco switch_week new_tech new_exp new_eco") {
		page.Fields = append(page.Fields, sheet.Field{Name: name})
	}
	var book bytes.Buffer
	if err := page.WriteXLSX(&book); err != nil {
		b.t.Fatal(err)
	}
	b.dropFile("entries.xlsx", book.Bytes())
	b.waitForText(".list-editor li:nth-child(5)[data-mark=error]", htmlTribe)
	b.checkAppearance("goblins-errors")
	b.press(`Line 5 Tribe "` + htmlTribe + `": new_eco is 400; a share must be 0 to 100.`)
	b.do(chromedp.KeyEvent(kb.Backspace))
	b.waitForText(".list-status", "4 tribes, and no errors")

	page.Rows[1][7] = 40
	file := filepath.Join(b.t.TempDir(), "entries.csv")
	if err := os.WriteFile(file, page.CSV(), 0o666); err != nil {
		b.t.Fatal(err)
	}
	return file
}

func (b *browser) checkStandings(args ...string) {
	b.t.Helper()
	want := servertest.Command[struct{ Standings []goblins.Standing }](b.t, append([]string{"goblins", "tournament"}, args...)...)
	for place, s := range want.Standings {
		b.waitForText(fmt.Sprintf(".standings tbody:nth-of-type(%d) .standing", place+1),
			s.Name+render.Number(s.Total, 1)+render.Number(s.Interval[0], 0)+" to "+render.Number(s.Interval[1], 0))
		if tied := len(b.texts(fmt.Sprintf(".standings tbody:nth-of-type(%d) .tied-down", place+1))) > 0; tied != s.TiedWithNext {
			b.t.Errorf("%+v is shown as tied: %v", s, tied)
		}
	}
}

func (b *browser) checkSavedRecords() {
	b.t.Helper()
	eval[bool](b, `URL.createObjectURL = blob => (window.saved = blob, ""), HTMLAnchorElement.prototype.click = () => {}, true`)
	b.press("Save the records")
	b.waitFor("window.saved")
	data, _ := base64.StdEncoding.DecodeString(eval[string](b, `saved.arrayBuffer().then(data => btoa(Array.from(new Uint8Array(data), byte => String.fromCharCode(byte)).join("")))`))
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	folder := b.t.TempDir()
	if err != nil || os.CopyFS(folder, archive) != nil {
		b.t.Fatalf("the records are not a zip file: %v", err)
	}
	if !servertest.Command[struct{ Same bool }](b.t, "goblins", "verify", folder).Same || len(archive.File) != 5+3*10 {
		b.t.Errorf("the %d saved files are not the contest's records", len(archive.File))
	}
}

// checkWeek checks each tribe's numbers, and those of the chosen tribe's first village.
func (b *browser) checkWeek(args ...string) {
	b.t.Helper()
	game := servertest.Command[struct {
		Width  int
		Tribes []goblins.Tribe
		Frames []replay.Frame
	}](b.t, append([]string{"goblins", "watch"}, args...)...)
	for _, tribe := range game.Frames[0].Tribes {
		b.waitForText(".week-table tr", tribe.Name+render.Number(tribe.Score, 1)+render.Number(tribe.Population, 0)+render.Number(tribe.Cells, 0))
	}
	home := game.Tribes[slices.IndexFunc(game.Tribes, func(t goblins.Tribe) bool { return t.Name == htmlTribe })]
	hundredths := binary.LittleEndian.Uint32(game.Frames[0].Map[4*(home.Y*game.Width+home.X+1):]) >> 12
	eval[bool](b, `document.querySelector(".world-map canvas").focus(), true`)
	for i := range 2 {
		b.do(chromedp.KeyEvent(kb.ArrowRight))
		b.waitForText(".cell-info", fmt.Sprintf("Village at %d, %d", home.X+i, home.Y))
	}
	b.waitForText(".cell-info", htmlTribe, "Population "+render.Number(float64(hundredths)/100, 2))
}

// checkAdvice checks the page against the command line, and returns the advised entry.
func (b *browser) checkAdvice(args ...string) goblins.Entry {
	b.t.Helper()
	type rival struct {
		Name  string
		Score float64
	}
	want := servertest.Command[struct {
		Best  goblins.Entry
		Score float64
		Lead  [2]float64 `json:"lead_interval"`
		Field []rival
		Own   *rival
	}](b.t, append([]string{"goblins", "advise"}, args...)...)
	e := want.Best
	b.waitForText(".advised", fmt.Sprintf("%d, %d, %d, %d, %d, %d, %d", e.Tech, e.Exp, e.Eco, e.SwitchWeek, e.NewTech, e.NewExp, e.NewEco))
	comparison := "is level with"
	if want.Lead[0] > 0 {
		comparison = "beats"
	} else if want.Lead[1] < 0 {
		comparison = "falls short of"
	}
	b.waitForText(".advice .verdict", fmt.Sprintf("entry scores %s a game, and %s the best rival, %s, which scores %s",
		render.Number(want.Score, 1), comparison, want.Field[0].Name, render.Number(want.Field[0].Score, 1)))
	if own := want.Own; own != nil {
		b.waitForText(".own-comparison", own.Name+", which scores "+render.Number(own.Score, 1))
	}
	return e
}
