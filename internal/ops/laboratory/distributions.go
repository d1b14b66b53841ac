package laboratory

import (
	"fmt"
	"io"
	"slices"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/files/sheet"
	"github.com/ludoprobe/ludoprobe/internal/render/distribution"
)

// shownMetrics returns the named metric, or all if none is named.
func (s *subject) shownMetrics(name string) (names []string, err error) {
	only, err := s.metric(name)
	for i, metric := range s.schema.Metrics {
		if name == "" || i == only {
			names = append(names, metric.Name)
		}
	}
	return names, err
}

func viewOf(name string, summary distribution.Summary) distribution.View {
	return distribution.View{Label: name, Names: []string{name}, Summaries: []distribution.Summary{summary}}
}

// saysMore reports whether a distribution tells more than its mean does. One of yes and no does not.
func saysMore(summary distribution.Summary) bool {
	return len(summary.Outcomes) > 1 && slices.ContainsFunc(summary.Outcomes, func(o distribution.Outcome) bool { return o.Value != 0 && o.Value != 1 })
}

// spread returns a metric's quartiles and histogram, if they say anything.
func spread(name string, summary distribution.Summary) string {
	if !saysMore(summary) {
		return ""
	}
	q, last := summary.Quartiles, len(summary.Outcomes)-1
	return fmt.Sprintf("deviation %.4g, quartiles %s / %s / %s, from %s to %s\n\n%s", summary.Deviation, plain(q[0]), plain(q[1]), plain(q[2]),
		plain(summary.Outcomes[0].Value), plain(summary.Outcomes[last].Value), viewOf(name, summary).Table())
}

// saveDistributions writes a table of the metrics, or a chart of the first that is worth one.
func saveDistributions(w io.Writer, format, title string, names []string, summaries map[string]distribution.Summary) error {
	if isChart(format) {
		name := names[max(slices.IndexFunc(names, func(name string) bool { return saysMore(summaries[name]) }), 0)]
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
