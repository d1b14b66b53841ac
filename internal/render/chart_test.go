package render

import (
	"bytes"
	"encoding/xml"
	"image/png"
	"slices"
	"strings"
	"testing"
)

func TestChartKeepsNamesAsText(t *testing.T) {
	line := Line{Name: "<b>", X: []float64{1, 2, 3}, Y: []float64{0.2, 0.5, 0.3}, Low: []float64{0.1, 0.4, 0.2}, High: []float64{0.3, 0.6, 0.4}}
	for _, bars := range []bool{false, true} {
		chart := Chart{Title: "A & B", X: Axis{Whole: true}, Y: Axis{Percent: true}, Bars: bars, Lines: []Line{line, line}, Marks: []Mark{{2, "mean"}}}
		var svg, picture bytes.Buffer
		if err := chart.Save(&svg, "svg"); err != nil {
			t.Fatal(err)
		}
		var parsed struct {
			Texts []string `xml:"g>text"`
		}
		if err := xml.Unmarshal(svg.Bytes(), &parsed); err != nil {
			t.Fatal(err)
		}
		for _, want := range []string{"A & B", "<b>", "mean", "50%"} {
			if !slices.Contains(parsed.Texts, want) {
				t.Errorf("%q is not among %q", want, parsed.Texts)
			}
		}
		if err := chart.Save(&picture, "png"); err != nil {
			t.Fatal(err)
		}
		if size, err := png.DecodeConfig(&picture); err != nil || size.Width != 2*chartWidth {
			t.Errorf("got a PNG of %+v, %v", size, err)
		}
	}
}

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
