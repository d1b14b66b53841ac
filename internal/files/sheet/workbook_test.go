package sheet

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func TestCellsAreReadAsShownAndAsStored(t *testing.T) {
	for _, c := range []struct {
		value               any
		format, text, exact string
	}{
		{0.6, "0%", "60%", "60%"},
		{0.07, "0.00%", "7.00%", "7%"},
		{0.505, "0%", "51%", "50.5%"},
		{60, `0"%"`, "60%", "60%"},
		{50.4, "0", "50", "50.4"},
		{1200, "#,##0", "1,200", "1200"},
		{7, "000", "007", "7"},
		{"007", "@", "007", "007"},
		{"60%", "0%", "60%", "60%"},
		{true, "General", "TRUE", "TRUE"},
	} {
		book := excelize.NewFile()
		style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &c.format})
		var out bytes.Buffer
		must(t, err, book.SetCellValue("Sheet1", "B3", c.value), book.SetCellStyle("Sheet1", "B3", "B3", style), book.Write(&out))
		tables, err := Read(out.Bytes(), "")
		must(t, err)
		row := tables[0].Rows[0]
		if cell := row.Cell(1); row.Line != 3 || cell.Text != c.text || cell.Exact() != c.exact {
			t.Errorf("%v as %s: got %+v", c.value, c.format, row)
		}
	}
}

// zipped is an empty workbook with some parts put in or replaced.
func zipped(t *testing.T, parts map[string]string) []byte {
	empty, err := excelize.NewFile().WriteToBuffer()
	must(t, err)
	base, err := zip.NewReader(bytes.NewReader(empty.Bytes()), int64(empty.Len()))
	must(t, err)
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, part := range base.File {
		if parts[part.Name] == "" {
			must(t, archive.Copy(part))
		}
	}
	for name, contents := range parts {
		w, err := archive.Create(name)
		must(t, err)
		_, err = w.Write([]byte(contents))
		must(t, err)
	}
	must(t, archive.Close())
	return out.Bytes()
}

const firstSheet = "xl/worksheets/sheet1.xml"

func oneRow(cells string) string {
	return "<worksheet><sheetData><row>" + cells + "</row></sheetData></worksheet>"
}

func TestAFormulaIsItsSavedValue(t *testing.T) {
	tables, err := Read(zipped(t, map[string]string{firstSheet: oneRow(`<c><f>100-40</f><v>60</v></c><c t="str"><f>"a"</f><v>a</v></c>`)}), "")
	if err != nil || show(tables[0]) != "1:60|a" {
		t.Errorf("got %v, %v", tables, err)
	}
}

func TestWorkbookFaults(t *testing.T) {
	const damaged, tooLarge = "f: this is not an xlsx workbook, or it is damaged", "f: the workbook is too large once unpacked"
	wantFault(t, []byte("\xd0\xcf\x11\xe0"), "", "f: this is an old .xls file")
	wantFault(t, zipped(t, map[string]string{"content.xml": "<a/>"}), "", "f: this is an OpenDocument file")
	wantFault(t, zipped(t, nil)[:500], "", damaged)
	wantFault(t, zipped(t, map[string]string{firstSheet: "<worksheet><sheetData><row>"}), "", damaged)
	wantFault(t, zipped(t, map[string]string{firstSheet: strings.Repeat(" ", maxUnzipped)}), "", tooLarge)
	wantFault(t, zipped(t, map[string]string{"xl/styles.xml": strings.Repeat("<a/>", maxElements)}), "", tooLarge)
	wantFault(t, zipped(t, map[string]string{
		"xl/sharedStrings.xml": "<sst><si><t>" + strings.Repeat("a", 30_000) + "</t></si></sst>",
		firstSheet:             oneRow(strings.Repeat(`<c t="s"><v>0</v></c>`, 2000)),
	}), "", tooLarge)
}

func TestAPageKeepsTextTextAndNumbersNumbers(t *testing.T) {
	var out bytes.Buffer
	must(t, Page{
		Sheet:  "Squad",
		Notes:  []string{"Title"},
		Fields: []Field{{Name: "name", Text: true, Width: 30}, {Name: "skill", Most: 100, Hint: "0 to 100"}},
		Rows:   [][]any{{"=1+1", 5}, {"007", 0.5}},
	}.WriteXLSX(&out))
	tables, err := Read(out.Bytes(), "")
	if err != nil || tables[0].Sheet != "Squad" || show(tables[0]) != "1:Title 3:name|skill 4:=1+1|5 5:007|0.5" {
		t.Fatalf("got %v, %v", tables, err)
	}

	book, err := excelize.OpenReader(&out)
	must(t, err)
	for cell, want := range map[string]excelize.CellType{"A4": excelize.CellTypeSharedString, "B4": excelize.CellTypeUnset} {
		if got, _ := book.GetCellType("Squad", cell); got != want {
			t.Errorf("%s has type %v, want %v", cell, got, want)
		}
	}
	if rules, _ := book.GetDataValidations("Squad"); len(rules) != 1 || rules[0].Sqref != "B4:B1048576" || rules[0].Formula2 != "100" {
		t.Errorf("got the rules %+v", rules)
	}
}

func TestTooManyRowsForAWorkbook(t *testing.T) {
	err := WriteTable(io.Discard, "xlsx", "Long", []string{"n"}, make([][]any, excelize.TotalRows))
	if err == nil || !strings.HasSuffix(err.Error(), "a workbook holds 1048575; save it as .csv") {
		t.Errorf("got %.200v", err)
	}
}
