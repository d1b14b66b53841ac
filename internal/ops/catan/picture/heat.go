package picture

import (
	"github.com/ludoprobe/ludoprobe/games/catan"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

var hottest = render.RGB(0x3b0f70)

func drawHeat(p pen, why *catan.Explanation) {
	for _, corner := range why.Corners {
		at := placeOf(corner.At)
		switch p := p.moved(at.x, at.y, 1); corner.At {
		case why.Best.At:
			drawBest(p)
		case why.Worst.At:
			drawWorst(p)
		default:
			// From nothing, and not from the worst corner, so that a fair board looks even.
			drawWorth(p, corner.Total/max(why.Best.Total, 1e-12))
		}
	}
}

// drawWorth draws a corner the larger and darker, the nearer its worth is to the best one's.
func drawWorth(p pen, share float64) {
	p.shape(render.Blend(render.Paper, hottest, int(100*share*share)), 0.018, p.circle(0, 0, 0.04+0.14*share))
}

func drawBest(p pen) { p.shape(render.RGB(0xffe45c), 0.03, p.star(10, 0.24, 0.115)) }

func drawWorst(p pen) {
	p.shape(render.Paper, 0.025, p.circle(0, 0, 0.17))
	p.stroke(render.Ink, 0.055, p.path(-0.1, -0.1, 0.1, 0.1), p.path(-0.1, 0.1, 0.1, -0.1))
}

// drawHeatKey is drawn in points, about the middle of a line.
func drawHeatKey(p pen) {
	const unit = 46
	label := lettering{size: 15, colour: render.Ink}
	p.write(-167, 0, label, "A corner’s worth:")
	for i, share := range []float64{0.25, 0.5, 0.75, 1} {
		drawWorth(p.moved(-95+19*float64(i), 0, unit), share)
	}
	drawBest(p.moved(25, 0, unit))
	p.write(72, 0, label, "the best")
	drawWorst(p.moved(135, 0, unit))
	p.write(182, 0, label, "the worst")
}
