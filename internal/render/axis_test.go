package render

import (
	"strings"
	"testing"
)

func TestTicksAreRound(t *testing.T) {
	for _, c := range []struct {
		axis      Axis
		low, high float64
		want      string
	}{
		{Axis{}, -0.03, 0.31, "0.00 0.05 0.10 0.15 0.20 0.25 0.30"},
		{Axis{Whole: true}, 0.5, 3.5, "1 2 3"},
		{Axis{Percent: true}, 0, 1, "0% 20% 40% 60% 80% 100%"},
		{Axis{}, 200, 20_000, "5,000 10,000 15,000 20,000"},
	} {
		var labels []string
		for _, tick := range c.axis.Ticks(c.low, c.high) {
			labels = append(labels, tick.Label)
		}
		if got := strings.Join(labels, " "); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}
