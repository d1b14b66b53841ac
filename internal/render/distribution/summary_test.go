package distribution

import (
	"encoding/json"
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/ludoprobe/ludoprobe/lab"
)

func TestFractionsAreGivenOnlyWhereExact(t *testing.T) {
	quarter, rest := big.NewRat(1, 4), big.NewRat(3, 4)
	for want, outcomes := range map[string][]lab.Outcome{
		`"mean":0.775,"mean_fraction":"31/40","dev`:                                               {{Value: 0.1, Chance: 0.25, Exact: quarter}, {Value: 1, Chance: 0.75, Exact: rest}},
		`"mean":0.8333333333333334,"dev`:                                                          {{Value: 1.0 / 3, Chance: 0.25, Exact: quarter}, {Value: 1, Chance: 0.75, Exact: rest}},
		`"value":2,"probability":1,"at_least"`:                                                    {{Value: 2, Chance: 1}},
		`"at_least":1,"at_most":0.25},{"value":3,"probability":0.75,"at_least":0.75,"at_most":1}`: {{Value: 2, Chance: 0.25}, {Value: 3, Chance: 0.75}},
		`"probability":1,"fraction":"1/1"`:                                                        {{Value: 2, Chance: 1, Exact: big.NewRat(1, 1)}},
	} {
		if got, err := json.Marshal(Of(outcomes)); err != nil || !strings.Contains(string(got), want) {
			t.Errorf("got %s, %v; want %s in it", got, err, want)
		}
	}
}

func TestChancesThatFallShort(t *testing.T) {
	s := Of([]lab.Outcome{{Value: 2, Chance: 0.25}, {Value: 4, Chance: 0.125}, {Value: 8, Chance: 0.125}})
	if s.Mean != 2 || s.Deviation != math.Sqrt(7) || s.Quartiles != [3]float64{2, 2, 4} {
		t.Errorf("got %+v", s)
	}
	if table := (View{Names: []string{"n"}, Summaries: []Summary{s}}).Table(); !strings.Contains(table, "25.00%    50.00%") {
		t.Errorf("got\n%s", table)
	}
}

func TestLongTablesAreFolded(t *testing.T) {
	var outcomes []lab.Outcome
	for value := range 1000 {
		outcomes = append(outcomes, lab.Outcome{Value: float64(value), Chance: 0.001})
	}
	view := View{Label: "Total", Names: []string{"d"}, Summaries: []Summary{Of(outcomes)}}
	if got := view.Summaries[0].Quartiles; got != [3]float64{249, 499, 749} {
		t.Errorf("got the quartiles %v", got)
	}
	if table := view.Table(); !view.Folded() || !strings.Contains(table, "500 to 519    2.00%    50.00%  ██") {
		t.Errorf("got\n%s", table)
	}
	if view.All = true; view.Folded() || strings.Count(view.Table(), "\n") != 1002 {
		t.Error("some values have no row")
	}
}
