package sheet

import (
	"bytes"
	"math"
	"reflect"
	"strconv"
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

func TestAStreamedWorkbookHasTheSameDigitsAsAnyOther(t *testing.T) {
	rows := [][]any{{2.0 / 3}, {-0.010947537667410714}, {0.30000000000000004}, {123456789012345678.0}, {1e-20 / 3}}
	var streamed, whole bytes.Buffer
	must(t, WriteTable(&streamed, "xlsx", "Odds", []string{"x"}, rows))
	must(t, Page{Sheet: "Odds", Fields: []Field{{Name: "x"}}, Rows: rows}.WriteXLSX(&whole))
	numbers := func(file *bytes.Buffer) (numbers []float64) {
		book, err := excelize.OpenReader(file)
		must(t, err)
		cells, err := book.GetCols("Odds", excelize.Options{RawCellValue: true})
		must(t, err)
		for _, cell := range cells[0][1:] {
			number, err := strconv.ParseFloat(cell, 64)
			must(t, err)
			numbers = append(numbers, number)
		}
		return numbers
	}
	if got, want := numbers(&streamed), numbers(&whole); len(got) != len(rows) || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
