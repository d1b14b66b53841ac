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
	for _, c := range []struct {
		outcomes []lab.Outcome
		want     string
	}{
		{
			[]lab.Outcome{{Value: 0.1, Chance: 0.25, Exact: quarter}, {Value: 1, Chance: 0.75, Exact: rest}},
			`"mean":0.775,"mean_fraction":"31/40","dev`,
		},
		{
			[]lab.Outcome{{Value: 1.0 / 3, Chance: 0.25, Exact: quarter}, {Value: 1, Chance: 0.75, Exact: rest}},
			`"mean":0.8333333333333334,"dev`,
		},
		{
			[]lab.Outcome{{Value: 2, Chance: 0.25}, {Value: 3, Chance: 0.75}},
			`"at_least":1,"at_most":0.25},{"value":3,"probability":0.75,"at_least":0.75,"at_most":1}`,
		},
		{[]lab.Outcome{{Value: 2, Chance: 1}}, `"value":2,"probability":1,"at_least"`},
		{[]lab.Outcome{{Value: 2, Chance: 1, Exact: big.NewRat(1, 1)}}, `"probability":1,"fraction":"1/1"`},
	} {
		if got, err := json.Marshal(Of(c.outcomes)); err != nil || !strings.Contains(string(got), c.want) {
			t.Errorf("got %s, %v; want %s in it", got, err, c.want)
		}
	}
}

func TestChancesThatAddUpToLessThanOne(t *testing.T) {
	s := Of([]lab.Outcome{{Value: 2, Chance: 0.25}, {Value: 4, Chance: 0.125}, {Value: 8, Chance: 0.125}})
	if s.Mean != 2 || s.Deviation != math.Sqrt(7) || s.Quartiles != [3]float64{2, 2, 4} {
		t.Errorf("got %+v", s)
	}
	table := View{Names: []string{"n"}, Summaries: []Summary{s}}.Table()
	if !strings.Contains(table, "25.00%    50.00%") {
		t.Errorf("got\n%s", table)
	}
}
