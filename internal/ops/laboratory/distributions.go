package laboratory

import (
	"fmt"
	"io"
	"slices"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/files/sheet"
	"github.com/ludoprobe/ludoprobe/internal/render/distribution"
)

func viewOf(name string, summary distribution.Summary) distribution.View {
	return distribution.View{Label: name, Names: []string{name}, Summaries: []distribution.Summary{summary}}
}

// needsHistogram reports whether a distribution has more information than its mean.
// A constant or a yes-or-no metric does not.
func needsHistogram(summary distribution.Summary) bool {
	isNotBoolean := func(o distribution.Outcome) bool { return o.Value != 0 && o.Value != 1 }
	return len(summary.Outcomes) > 1 && slices.ContainsFunc(summary.Outcomes, isNotBoolean)
}

// distributionText returns a metric's quartiles and histogram, or "" if it needs no histogram.
func distributionText(name string, summary distribution.Summary) string {
	if !needsHistogram(summary) {
		return ""
	}
	q := summary.Quartiles
	lowest := summary.Outcomes[0].Value
	highest := summary.Outcomes[len(summary.Outcomes)-1].Value
	return fmt.Sprintf("deviation %.4g, quartiles %s / %s / %s, from %s to %s\n\n%s",
		summary.Deviation, formatNumber(q[0]), formatNumber(q[1]), formatNumber(q[2]),
		formatNumber(lowest), formatNumber(highest), viewOf(name, summary).Table())
}

// saveDistributions writes a table of all the named metrics, or a chart of the first one that needs a histogram.
func saveDistributions(
	w io.Writer, format, title string, names []string, summaries map[string]distribution.Summary,
) error {
	if isChart(format) {
		first := slices.IndexFunc(names, func(name string) bool { return needsHistogram(summaries[name]) })
		name := names[max(first, 0)]
		if len(summaries[name].Outcomes) == 0 {
			return fault.Newf("the game never ends, so there is nothing to draw")
		}
		chart := viewOf(name, summaries[name]).Chart()
		chart.Title = title
		return chart.Save(w, format)
	}
	var rows [][]any
	for _, name := range names {
		for _, o := range summaries[name].Outcomes {
			rows = append(rows, []any{name, o.Value, o.Chance})
		}
	}
	return sheet.WriteTable(w, format, "Distributions", []string{"metric", "value", "probability"}, rows)
}
