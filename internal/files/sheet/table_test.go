package sheet

import (
	"bytes"
	"math"
	"reflect"
	"testing"

	"github.com/xuri/excelize/v2"
)

func TestAStreamedWorkbookKeepsEveryCell(t *testing.T) {
	var file bytes.Buffer
	must(t, WriteTable(&file, "xlsx", "Odds", []string{"text", "number"}, [][]any{
		{"=1+1", 7},
		{" <a> & \"b\"\n", 0.1},
		{"_x0041_", 1e-30},
		{"007", math.Inf(1)},
	}))
	book, err := excelize.OpenReader(&file)
	must(t, err)
	got, err := book.GetRows("Odds", excelize.Options{RawCellValue: true})
	must(t, err)
	want := [][]string{
		{"text", "number"},
		{"=1+1", "7"},
		{" <a> & \"b\"\n", "0.1"},
		{"_x0041_", "0.000000000000000000000000000001"},
		{"007", "+Inf"},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	for cell, want := range map[string]excelize.CellType{"A2": excelize.CellTypeInlineString, "B2": excelize.CellTypeUnset} {
		if got, _ := book.GetCellType("Odds", cell); got != want {
			t.Errorf("%s has type %v, want %v", cell, got, want)
		}
	}
}
