package distribution

import (
	"strings"
	"testing"

	"github.com/ludoprobe/ludoprobe/lab"
)

func TestLongTablesMergeRows(t *testing.T) {
	var outcomes []lab.Outcome
	for value := range 1000 {
		outcomes = append(outcomes, lab.Outcome{Value: float64(value), Chance: 0.001})
	}
	view := View{Label: "Total", Names: []string{"d"}, Summaries: []Summary{Of(outcomes)}}
	if got := view.Summaries[0].Quartiles; got != [3]float64{249, 499, 749} {
		t.Errorf("got the quartiles %v", got)
	}
	if table := view.Table(); !view.HasMergedRows() || !strings.Contains(table, "500 to 519    2.00%    50.00%  ██") {
		t.Errorf("got\n%s", table)
	}
	view.All = true
	if view.HasMergedRows() || strings.Count(view.Table(), "\n") != 1002 {
		t.Error("some values have no row")
	}
}
