package entrylist

import (
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/ludoprobe/ludoprobe/internal/op"
)

func TestTextHasShownNamesAndStoredNumbers(t *testing.T) {
	book := excelize.NewFile()
	percent, _ := book.NewStyle(&excelize.Style{NumFmt: 9})
	padded, _ := book.NewStyle(&excelize.Style{CustomNumFmt: new("000")})
	_ = book.SetSheetRow("Sheet1", "A2", &[]any{7, 0.505, 0.07, 0, 150, 30, 25, 45})
	_ = book.SetSheetRow("Sheet1", "A4", &[]any{`("Imps, 2", 0, 60, 40, 150, 30, 30, 40)`})
	_ = book.SetCellStyle("Sheet1", "A2", "A2", padded)
	_ = book.SetCellStyle("Sheet1", "B2", "C2", percent)
	file, _ := book.WriteToBuffer()

	const want = "\n007,50.5%,7%,0,150,30,25,45\n\n(\"Imps, 2\", 0, 60, 40, 150, 30, 30, 40)\n"
	if got, _, err := Text(op.File{Data: file.Bytes()}, ""); got != want || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestTextWarnsOfASheetThatItLeavesOut(t *testing.T) {
	text, warnings, _ := Text(op.File{Data: []byte(workbook(t, "Prizes,100,50", header+orcs))}, "")
	expectPrefixes(t, warnings, `skipped the sheet "Sheet1"`)
	if got, _, err := read(text); len(got) != 1 || got[0] != likeOrcs("Orcs") {
		t.Errorf("%q reads as %v, %v", text, got, err)
	}
}
