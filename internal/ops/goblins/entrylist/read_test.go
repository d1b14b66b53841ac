package entrylist

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/ludoprobe/ludoprobe/games/goblins"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/op"
)

const (
	header = "name,tech,exp,eco,switch_week,new_tech,new_exp,new_eco\n"
	orcs   = "Orcs,0,60,40,150,30,25,45\n"
	imps   = "Imps,5,45,50,200,40,25,35\n"
)

func tribe(name string, n ...int) goblins.Entry {
	return goblins.Entry{
		Name: name, Tech: n[0], Exp: n[1], Eco: n[2], SwitchWeek: n[3], NewTech: n[4], NewExp: n[5], NewEco: n[6],
	}
}

func likeOrcs(name string) goblins.Entry { return tribe(name, 0, 60, 40, 150, 30, 25, 45) }

func read(data string) ([]goblins.Entry, []string, error) {
	return Read(op.File{Name: "f", Data: []byte(data)}, "")
}

func sample(t testing.TB, name string) op.File {
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return op.File{Name: name, Data: data}
}

// expectPrefixes checks that there is one message for each wanted prefix, in order.
func expectPrefixes(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.EqualFunc(got, want, strings.HasPrefix) {
		t.Errorf("got\n\t%s\nwant\n\t%s", strings.Join(got, "\n\t"), strings.Join(want, "\n\t"))
	}
}

func faults(t *testing.T, err error) []string {
	t.Helper()
	if !fault.Is(err) {
		t.Fatalf("got %v, want a fault", err)
	}
	return strings.Split(err.Error(), "\n")
}

func TestEveryFileFormatGivesTheSameEntries(t *testing.T) {
	want := []goblins.Entry{
		tribe("Żółte Kły", 0, 60, 40, 150, 30, 30, 40),
		tribe("Śmiałki, sp. z o.o.", 5, 45, 50, 200, 40, 25, 35),
		tribe("Źdźbło i Ćma z Łęgów", 0, 70, 30, 90, 10, 40, 45),
		tribe("007", 10, 50, 40, 1200, 50, 20, 30),
		tribe("=Grom", 0, 100, 0, 1, 33, 33, 33),
	}
	for name, encoding := range map[string]string{
		"clean.csv": "", "columns-reordered.csv": "", "no-header.csv": "", "pasted-from-messages.txt": "",
		"title-and-gaps.csv": "", "unicode-text-utf16.txt": "", "polish-excel-windows-1250.csv": "windows-1250",
	} {
		got, warnings, err := Read(sample(t, name), encoding)
		if !slices.Equal(got, want) || warnings != nil || err != nil {
			t.Errorf("%s: got %v, %q, %v", name, got, warnings, err)
		}
	}
}

func TestFaultySamples(t *testing.T) {
	_, _, err := Read(sample(t, "bad-five-faults.csv"), "")
	expectPrefixes(t, faults(t, err),
		`bad-five-faults.csv:2: tribe "Greedy": tech 40 + exp 40 + eco 30 is 110; the maximum is 100`,
		`bad-five-faults.csv:3: tribe "Late": switch_week is 3001; it must be 1 to 3000`,
		`bad-five-faults.csv:4: tribe "Half": exp is "50.5"; it must be a whole number`,
		`bad-five-faults.csv:6: tribe "FINE": names must differ by more than letter case, `+
			`and there is already a tribe "Fine" (line 5)`,
		`bad-five-faults.csv:7: tribe "Short": nothing is given for new_tech, new_exp and new_eco; `+
			`all seven numbers are needed, even a 0`)

	_, _, err = Read(sample(t, "polish-excel-windows-1250.csv"), "")
	expectPrefixes(t, faults(t, err), "polish-excel-windows-1250.csv:1: this is not UTF-8 text; "+
		"name its encoding, such as encoding windows-1250, or save the file as xlsx")
}

func TestWaysToWriteAnEntry(t *testing.T) {
	for _, c := range []struct{ name, text string }{
		{"Orcs", "Orcs;0,00%;60,00%;40,00%;150;30,00%;25,00%;45,00%"},
		{"Red Orcs", "Red Orcs  0 60 % 40 150 30 25 45"},
		{"Orcs", "Contest 2026\n# Exported: 2026-01-02 10:00\n,,Orcs,0,60,40,150,30,25,45,paid"},
		{"Orcs", "Plemię\tTechnologia\tEkspansja\tEkonomia\tTydzień (1-3000)\t" +
			"Nowa technologia\tNowa ekspansja\tNowa ekonomia\n" +
			"\t%\t%\t%\nOrcs\t0\t60\t40\t150\t30\t25\t45"},
		{"Orcs", strings.ReplaceAll(",no,"+header+",-,-,-\n,1,"+orcs, ",", " | ")},
		{"Orcs", "notes," + header + `"was (Orcs, 0, 50, 50, 9, 0, 50, 50)",` + orcs},
		{"Orcs (red", header + "Orcs (red,0,60,40,150,30,25,45"},
		{"Orcs", "(Orcs,0,60,40,150,30,25,45,),"},
		{"Orcs", "[12/03/2026, 14:32] Anna (host): here :( (Orcs, 0, 60, 40, 150, 30, 25, 45) good luck :)"},
		{"Orcs", "Send (name, tech, exp, eco, switch_week, new_tech, new_exp, new_eco)\n" +
			"\"Good luck\n(Orcs, 0, 60, 40, 150, 30, 25, 45)\nThanks, all!"},
		{"Orcs", "time,message\n10:00,\"Hello\n(\"\"Orcs\"\", 0, 60, 40, 150, 30, 25, 45)\""},
		{"Orcs", "(Orcs; 0,0%; 60,0%; 40%; 150; 30%; 25%; 45%)"},
		{"Orcs, 7", "(„Orcs, 7”, 0, 60, 40, 150, 30, 25, 45)"},
		{"Orcs (red)", "Anna:(Orcs (red), 0, 60, 40, 150, 30, 25, 45)"},
		{"Orcs (red) :)", "1) (Orcs (red) :), 0, 60, 40, 150, 30, 25, 45)"},
	} {
		got, warnings, err := read(c.text)
		if !slices.Equal(got, []goblins.Entry{likeOrcs(c.name)}) || warnings != nil || err != nil {
			t.Errorf("%q: got %v, %q, %v", c.text, got, warnings, err)
		}
	}
}

func TestWaysToWriteTwoEntries(t *testing.T) {
	want := []goblins.Entry{likeOrcs("Orcs"), tribe("Imps", 5, 45, 50, 200, 40, 25, 35)}
	for _, text := range []string{
		"[('Orcs', 0, 60, 40, 150, 30, 25, 45), ('Imps', 5, 45, 50, 200, 40, 25, 35)]",
		header + orcs + "(Imps, 5, 45, 50, 200, 40, 25, 35)",
		header + orcs + "switch_week,name,tech,exp,eco,new_tech,new_exp,new_eco\n200,Imps,5,45,50,40,25,35",
		orcs + header + imps,
	} {
		if got, warnings, err := read(text); !slices.Equal(got, want) || warnings != nil || err != nil {
			t.Errorf("%q: got %v, %q, %v", text, got, warnings, err)
		}
	}
}

func TestFaults(t *testing.T) {
	for text, want := range map[string][]string{
		"":                  {"f: there are no entries"},
		header:              {"f: there are no entries"},
		"Bad,0,50\n" + orcs: {`f:1: "Bad,0,50" has 3 cells; an entry has 8`},
		"Bad,x,60,y,9,z,0,v\n" + orcs: {
			`f:1: tribe "Bad": tech is "x"`, `f:1: tribe "Bad": eco is "y"`, "f:1: ", "f:1: "},
		"Bad,x,60,60,0,0,101,0": {
			`f:1: tribe "Bad": tech is "x"`, `f:1: tribe "Bad": switch_week is 0`, `f:1: tribe "Bad": new_exp is 101`},
		"Bad,0,0.6,0.4,9,0,1,0": {
			`f:1: tribe "Bad": the shares look like fractions of 1; write them as percentages`},
		"Bad,0,60,40,9%,0,60,40": {`f:1: tribe "Bad": switch_week is "9%"; it must be a week's number`},
		"Bad,0,60,40,1.000,0,60,40": {
			`f:1: tribe "Bad": switch_week is "1.000"; the separator may be for thousands or for decimals`},
		"Team 7 0 60 40 90 3 3 4":             {`f:1: "Team 7 0 60 40 90 3 3 4" has 9 cells and an entry has 8`},
		header + "Bad,0,5,5,9,9,0,6,4":        {`f:2: "Bad,0,5,5,9,9,0,6,4" has more cells than the header's 8`},
		header + "Bad;0;6;4;9;0;6;4\n" + orcs: {`f:2: "Bad;0;6;4;9;0;6;4" is all in one cell`},
		"(Bad,0,6,4,9,0,6,4":                  {`f:1: "(Bad,0,6,4,9,0,6,4" has a bracket that is not closed`},
		"(Bad,0,6,4,9,0,6)":                   {`f:1: "Bad,0,6,4,9,0,6" has 7 parts; a tuple has 8`},
		"(Bad,0,6,4,1,200,0,6,4)":             {`f:1: "Bad,0,6,4,1,200,0,6,4" has 9 parts and a tuple has 8`},
		"(A,0,6,4,9,0,6,4) (B,0,6,4":          {`f:1: "(B,0,6,4" has numbers outside brackets`},
		"(name,exp,tech)\n(A,0,6,4,9,0,6,4)":  {"f:1: tuples in this order cannot be read"},
		orcs + "name,exp,tech,eco,switch_week,new_tech,new_exp,new_eco\n" + imps: {"f:1: this row is above the header on line 2"},
		strings.Replace(header, ",eco", ",ecco", 1) + orcs + imps: {
			`f:1: the header has no column eco; if "ecco" is meant, rename it`},
		strings.Replace(header, "new_exp", "EXP", 1) + orcs: {
			`f:1: columns 3 ("exp") and 7 ("EXP") both mean exp; rename or delete one`, "f:1: the header has no column new_exp"},
		"Gracz," + header + "Ann," + orcs + "ann," + imps + "ANN,Elves,1,2,3,4,5,6,7": {
			`f:4: tribe "Elves": a player may enter at most two tribes, and "ANN" already has "Orcs" and "Imps" (line 3)`},
	} {
		entries, _, err := read(text)
		expectPrefixes(t, faults(t, err), want...)
		if entries != nil {
			t.Errorf("%q: got entries with faults", text)
		}
	}
}

func TestWarnings(t *testing.T) {
	for text, want := range map[string]string{
		orcs + "Copy" + orcs:                                 `f:2: tribe "CopyOrcs": it may be a copy, as it has the same seven numbers as "Orcs" (line 1)`,
		header + "Latecomers\n" + orcs:                       `f:2: skipped "Latecomers": it has no numbers`,
		"Imps,5\n" + orcs:                                    `f:1: skipped "Imps,5": if it is an entry, write it as name, tech`,
		orcs + "Imps 5/45/50 week 9 40/25/35":                `f:2: skipped "Imps 5/45/50 week 9 40/25/35": if it is an entry`,
		"a,b,c,d,e,f,g,h\n" + orcs:                           `f:1: skipped "a,b,c,d,e,f,g,h": it is neither an entry nor a known header`,
		"Imps,0,1,0,9,1,0,0":                                 `f:1: tribe "Imps": a share of 1 is read as 1%`,
		header + orcs + imps + "Total,5,105,90,350,70,50,80": `f:4: skipped "Total": it is the sum of the rows above`,
	} {
		_, warnings, err := read(text)
		expectPrefixes(t, warnings, want)
		if err != nil {
			t.Errorf("%q: %v", text, err)
		}
	}

	_, warnings, _ := read("A,x,0,0,9,0,0,0\nB,y,0,0,9,0,0,0")
	expectPrefixes(t, warnings) // placeholders for unreadable numbers are not reported as copies
}

// workbook returns an xlsx file with one sheet for each CSV text.
func workbook(t *testing.T, texts ...string) string {
	book := excelize.NewFile()
	for i, text := range texts {
		name := fmt.Sprint("Sheet", i+1)
		_, _ = book.NewSheet(name)
		for j, line := range strings.Split(text, "\n") {
			_ = book.SetSheetRow(name, fmt.Sprint("B", j+2), new(strings.Split(line, ",")))
		}
	}
	out, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestTheListMayBeOnAnySheet(t *testing.T) {
	got, warnings, err := read(workbook(t, "Read me", "Prizes,100,50", header+orcs, ""))
	if !slices.Equal(got, []goblins.Entry{likeOrcs("Orcs")}) || err != nil {
		t.Errorf("got %v, %v", got, err)
	}
	expectPrefixes(t, warnings, `f: skipped the sheet "Sheet2"`)

	_, _, err = read(workbook(t, "Read me", header+"Bad,0,50"))
	expectPrefixes(t, faults(t, err), `f:3: tribe "Bad": nothing is given for eco`)

	_, _, err = read(workbook(t, orcs, "Read me", imps))
	expectPrefixes(t, faults(t, err), `f: the sheets "Sheet1" and "Sheet3" each have entries; put all on one sheet`)
}

func TestLimits(t *testing.T) {
	var full strings.Builder
	for i := range goblins.MaxTribes {
		fmt.Fprintf(&full, "T%d,0,60,40,%d,0,60,40\n", i, i+1)
	}
	if got, _, err := read(full.String()); len(got) != goblins.MaxTribes {
		t.Errorf("got %d entries, %v", len(got), err)
	}
	_, _, err := read(full.String() + orcs)
	expectPrefixes(t, faults(t, err), "f: there are more than 1000 entries")

	_, _, err = read(strings.Repeat("Bad,1,2\n", maxMessages+7))
	expectPrefixes(t, faults(t, err)[maxMessages-1:], "f:200: ", "f: further faults, not shown: 7")
}

func TestTemplatesReadBack(t *testing.T) {
	want := []goblins.Entry{
		tribe("Example Settlers", 0, 60, 40, 150, 30, 30, 40),
		tribe("Example Raiders", 10, 70, 20, 400, 50, 40, 10),
	}
	want[0].Player, want[1].Player = "Example player", "Example player"
	for _, format := range []string{"xlsx", "csv"} {
		var out bytes.Buffer
		if err := Template(format, &out); err != nil {
			t.Fatal(err)
		}
		if got, warnings, err := read(out.String()); !slices.Equal(got, want) || err != nil ||
			len(warnings) != 2 || !strings.Contains(warnings[0], "from the template") {
			t.Errorf("%s: got %v, %q, %v", format, got, warnings, err)
		}
	}
	expectPrefixes(t, faults(t, Template("pdf", nil)), `unknown format "pdf"; use xlsx or csv`)
}

// FuzzRead checks that any file gives either valid entries or faults, and that each message is one line.
func FuzzRead(f *testing.F) {
	samples, _ := os.ReadDir("testdata")
	for _, s := range samples {
		f.Add(string(sample(f, s.Name()).Data))
	}
	f.Add("sep=;\nAnna :) [('Orcs (red)'; 0; 60; 40; 150; 30; 25; 45),]\n\"a\nb\" 1 2 3 4 5 %")
	f.Fuzz(func(t *testing.T, data string) {
		entries, messages, err := read(data)
		if err != nil {
			messages = append(messages, faults(t, err)...)
		} else if len(entries) == 0 ||
			slices.ContainsFunc(goblins.Review(entries), func(r goblins.Remark) bool { return !r.Warning }) {
			t.Errorf("accepted %v", entries)
		}
		for _, message := range messages {
			if !strings.HasPrefix(message, "f:") || strings.ContainsAny(message, "\n\x1b") {
				t.Errorf("got the message %q", message)
			}
		}
	})
}
