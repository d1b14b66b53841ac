// Package render formats results for people to read. It does not depend on any game.
//
//   - text.go: plain-text tables ([Table]), and numbers, percentages and lists as text.
//   - chart.go and heatmap.go: a [Chart] or a [HeatMap] as SVG or PNG, drawn with gonum/plot.
//   - drawing.go: any other vector picture as SVG or PNG.
//   - canvas.go and animation.go: raster images ([Canvas]) and animated GIFs ([Animation]).
//   - colour.go: the colours that all pictures share.
package render
