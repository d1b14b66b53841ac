package picture

import (
	"github.com/ludoprobe/ludoprobe/games/catan"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

var highestValueColour = render.RGB(0x3b0f70)

// drawHeatMap draws a marker on every corner.
func drawHeatMap(p pen, e *catan.Explanation) {
	for _, corner := range e.Corners {
		at := toVector(corner.At)
		cornerPen := p.transform(at.x, at.y, 1)
		switch corner.At {
		case e.Best.At:
			drawBestMarker(cornerPen)
		case e.Worst.At:
			drawWorstMarker(cornerPen)
		default:
			// The scale starts at 0 and not at the worst corner, so that a fair board looks even.
			drawValueMarker(cornerPen, corner.Total/max(e.Best.Total, 1e-12))
		}
	}
}

// drawValueMarker draws a dot that grows larger and darker with a corner's fraction of the best corner's value.
func drawValueMarker(p pen, fraction float64) {
	colour := render.Blend(render.Paper, highestValueColour, int(100*fraction*fraction))
	p.fillOutlined(colour, 0.018, p.circle(0, 0, 0.04+0.14*fraction))
}

// drawBestMarker draws a star.
func drawBestMarker(p pen) {
	p.fillOutlined(render.RGB(0xffe45c), 0.03, p.radialPolygon(10, 0.24, 0.115))
}

// drawWorstMarker draws a cross in a circle.
func drawWorstMarker(p pen) {
	p.fillOutlined(render.Paper, 0.025, p.circle(0, 0, 0.17))
	p.stroke(render.Ink, 0.055, p.path(-0.1, -0.1, 0.1, 0.1), p.path(-0.1, 0.1, 0.1, -0.1))
}

// drawHeatLegend draws one line, centred on the pen's origin. The pen's unit must be one point.
func drawHeatLegend(p pen) {
	const markerScale = 46
	style := textStyle{size: 15, colour: render.Ink}
	p.text(-167, 0, style, "A corner’s value:")
	for i, fraction := range []float64{0.25, 0.5, 0.75, 1} {
		drawValueMarker(p.transform(-95+19*float64(i), 0, markerScale), fraction)
	}
	drawBestMarker(p.transform(25, 0, markerScale))
	p.text(72, 0, style, "the best")
	drawWorstMarker(p.transform(135, 0, markerScale))
	p.text(182, 0, style, "the worst")
}
