package dice

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/files/sheet"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/internal/render/distribution"
)

func (r *rolls) view() distribution.View {
	view := distribution.View{Label: "Result", All: r.in.All}
	for _, roll := range r.list {
		view.Names, view.Summaries = append(view.Names, roll.Expression), append(view.Summaries, roll.Summary)
	}
	return view
}

func (r *rolls) Text() string {
	view := r.view()
	parts := []string{view.Figures(), view.Table()}
	var notes string
	if view.Folded() {
		notes = "Some rows stand for several results; --all gives each its own.\n"
	}
	for _, roll := range r.list {
		if roll.CutOff > 0 {
			notes += fmt.Sprintf("%s: --depth %d cuts off an explosion in %s of rolls.\n", roll.Expression, r.in.Depth, share(roll.CutOff))
		}
	}
	if notes != "" {
		parts = append(parts, notes)
	}
	return strings.Join(parts, "\n")
}

// share writes a chance that may be tiny.
func share(chance float64) string {
	if chance < 1e-4 {
		return fmt.Sprintf("%.2g%%", 100*chance)
	}
	return render.Percent(chance, 2)
}

func (r *rolls) Save(_ context.Context, _ op.Env, format string, w io.Writer) error {
	if slices.Contains(render.DrawingFormats(), format) {
		return r.view().Chart().Save(w, format)
	}
	var rows [][]any
	for _, roll := range r.list {
		for _, o := range roll.Outcomes {
			rows = append(rows, []any{roll.Expression, o.Value, o.Chance, o.AtLeast, o.AtMost})
		}
	}
	return sheet.WriteTable(w, format, "Dice", []string{"expression", "value", "probability", "at_least", "at_most"}, rows)
}
