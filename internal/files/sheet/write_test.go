package sheet

import (
	"bytes"
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"
)

func TestCSVEscapesFormulasButNotNumbers(t *testing.T) {
	got := string(CSV([][]any{
		{"=1+1", "+48", "-x", "@home", " =1", "'=1", "'tis", "<b>", `a, "b"`},
		{-3, 0.1, -2.5, 1e6, 1.0 / 3},
	}))
	want := `'=1+1,'+48,'-x,'@home,' =1,''=1,'tis,<b>,"a, ""b"""` + "\n-3,0.1,-2.5,1000000,0.3333333333333333\n"
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCSVTextStaysTextInEveryLocale(t *testing.T) {
	type label string
	got := string(CSV([][]any{{"x;=1+1;", "a\t@b", "＝1", "\u3000－1", "a\n+1", `;"=1`, "a;b", label("=1"), int64(-1)}}))
	want := "\"x;'=1+1;\",\"a\t'@b\",'＝1,'\u3000－1,\"a\n'+1\",\";'\"\"=1\",\"a;b\",'=1,-1\n"
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	startsFormula := regexp.MustCompile(`(^"? *|[;\t\r\n][ "]*)[=+\-@＝＋－＠]`)
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune("a \n\r\t\"',;=+-@＝＋－＠"))).Draw(t, "text")
		if line := CSV([][]any{{text, text}}); startsFormula.Match(line) || unescapeFormula(escapeFormula(text)) != text {
			t.Fatalf("wrote %q", line)
		}
	})
}

func TestTableExportsAreMarkedAndEscaped(t *testing.T) {
	var out bytes.Buffer
	must(t, WriteTable(&out, "csv", "Tribes", []string{"=name"}, [][]any{{"ż;=1"}}))
	if want := "\uFEFF'=name\n\"ż;'=1\"\n"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}

func TestCSVRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := Tidy(rapid.StringOf(rapid.RuneFrom([]rune("aż1 \n\t\"',;|=-＝"))).Draw(t, "text"))
		number := rapid.Int().Draw(t, "number")
		table, err := splitRows(string(CSV([][]any{{text, number}})), ',')
		if want := fmt.Sprintf("1:%s|%d", text, number); err != nil || formatTable(table) != want {
			t.Fatalf("got %q, %v; want %q", formatTable(table), err, want)
		}
	})
}

func TestXLSXKeepsTheTypeOfEachCell(t *testing.T) {
	var out bytes.Buffer
	must(t, Page{
		Sheet:  "Squad",
		Notes:  []string{"Title"},
		Fields: []Field{{Name: "name", Text: true, Width: 30}, {Name: "skill", Most: 100, Hint: "0 to 100"}},
		Rows:   [][]any{{"=1+1", 5}, {"007", 0.5}},
	}.WriteXLSX(&out))
	tables, err := Read(out.Bytes(), "")
	if err != nil || tables[0].Sheet != "Squad" || formatTable(tables[0]) != "1:Title 3:name|skill 4:=1+1|5 5:007|0.5" {
		t.Fatalf("got %v, %v", tables, err)
	}

	book, err := excelize.OpenReader(&out)
	must(t, err)
	for cell, want := range map[string]excelize.CellType{
		"A4": excelize.CellTypeSharedString,
		"B4": excelize.CellTypeUnset,
	} {
		if got, _ := book.GetCellType("Squad", cell); got != want {
			t.Errorf("%s has type %v, want %v", cell, got, want)
		}
	}
	rules, _ := book.GetDataValidations("Squad")
	if len(rules) != 1 || rules[0].Sqref != "B4:B1048576" || rules[0].Formula2 != "100" {
		t.Errorf("got the rules %+v", rules)
	}
}

func TestTooManyRowsForAWorkbook(t *testing.T) {
	err := WriteTable(io.Discard, "xlsx", "Long", []string{"n"}, make([][]any, excelize.TotalRows))
	if err == nil || !strings.HasSuffix(err.Error(), "a workbook holds 1048575; save it as .csv") {
		t.Errorf("got %.200v", err)
	}
}
