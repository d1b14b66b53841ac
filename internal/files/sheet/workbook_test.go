package sheet

import (
	"archive/zip"
	"bytes"
	"errors"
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
		must(t, err, book.SetCellValue("Sheet1", "B3", c.value), book.SetCellStyle("Sheet1", "B3", "B3", style))
		must(t, book.Write(&out))
		tables, err := Read(out.Bytes(), "")
		must(t, err)
		row := tables[0].Rows[0]
		if cell := row.Cell(1); row.Line != 3 || cell.Text != c.text || cell.Exact() != c.exact {
			t.Errorf("%v as %s: got %+v", c.value, c.format, row)
		}
	}
}

// workbookWithParts returns an empty workbook in which the given files are added or replaced.
func workbookWithParts(t *testing.T, parts map[string]string) []byte {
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
	formulas := oneRow(`<c><f>100-40</f><v>60</v></c><c t="str"><f>"a"</f><v>a</v></c>`)
	tables, err := Read(workbookWithParts(t, map[string]string{firstSheet: formulas}), "")
	if err != nil || formatTable(tables[0]) != "1:60|a" {
		t.Errorf("got %v, %v", tables, err)
	}
}

func TestWorkbookFaults(t *testing.T) {
	const damaged = "f: this is not an xlsx workbook, or it is damaged"
	const tooLarge = "f: the workbook is too large once unpacked"
	withPart := func(name, contents string) []byte { return workbookWithParts(t, map[string]string{name: contents}) }
	wantFault(t, []byte("\xd0\xcf\x11\xe0"), "", "f: this is an old .xls file")
	wantFault(t, withPart("content.xml", "<a/>"), "", "f: this is an OpenDocument file")
	wantFault(t, workbookWithParts(t, nil)[:500], "", damaged)
	wantFault(t, withPart(firstSheet, "<worksheet><sheetData><row>"), "", damaged)
	wantFault(t, withPart(firstSheet, strings.Repeat(" ", maxUnzipped)), "", tooLarge)
	wantFault(t, withPart("xl/styles.xml", strings.Repeat("<a/>", maxElements)), "", tooLarge)
	wantFault(t, workbookWithParts(t, map[string]string{
		"xl/sharedStrings.xml": "<sst><si><t>" + strings.Repeat("a", 30_000) + "</t></si></sst>",
		firstSheet:             oneRow(strings.Repeat(`<c t="s"><v>0</v></c>`, 2000)),
	}), "", tooLarge)
}
