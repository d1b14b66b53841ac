package browser_test

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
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
	b.press("Add it to the list")
	b.waitForText(".list-status", "5 tribes, and no errors")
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

func (b *browser) checkAdvice(args ...string) {
	b.t.Helper()
	want := servertest.Command[struct {
		Best  goblins.Entry
		Score float64
		Own   struct{ Score float64 }
	}](b.t, append([]string{"goblins", "advise"}, args...)...)
	e := want.Best
	b.waitForText(".advised", fmt.Sprintf("%d, %d, %d, %d, %d, %d, %d", e.Tech, e.Exp, e.Eco, e.SwitchWeek, e.NewTech, e.NewExp, e.NewEco))
	b.waitForText(".advice .verdict", "entry scores "+render.Number(want.Score, 1), htmlTribe+", which scores "+render.Number(want.Own.Score, 1))
}
