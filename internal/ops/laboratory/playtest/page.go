package playtest

import (
	_ "embed"
	"html/template"
	"io"

	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/internal/version"
)

//go:embed page.html
var pageTemplate string

// A bar shows a share with its interval, and marks the share that chance would give, if that is above 0.
type bar struct {
	Share    float64
	Interval [2]float64
	Even     float64
}

// WriteHTML writes the report as a page that needs no other file.
func (r Report) WriteHTML(w io.Writer, title, settings string) error {
	var tallestBin float64
	for _, bin := range r.Length.Histogram {
		tallestBin = max(tallestBin, bin.Share)
	}
	page, err := template.New("page").Funcs(template.FuncMap{
		"percent":         percent,
		"percentInterval": percentInterval,
		"number":          render.Number[float64],
		"integer":         func(n int) string { return render.Number(n, 0) },
		"width":           func(from, to float64) string { return render.Number(100*(to-from), 2) },
		"binHeight":       func(share float64) string { return render.Number(100*share/tallestBin, 2) },
		"bar":             func(share float64, interval [2]float64, even float64) bar { return bar{share, interval, even} },
	}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	return page.Execute(w, struct {
		Report
		Title, Settings, Version string
		Even                     float64
	}{r, title, settings, version.Number, 1 / float64(max(len(r.Seats), 1))})
}
