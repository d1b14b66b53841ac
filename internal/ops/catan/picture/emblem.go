package picture

import (
	"image/color"

	"github.com/ludoprobe/ludoprobe/internal/render"
)

// A terrain has a colour, and an emblem for when there is no colour. All are light enough to write on in ink.
type terrain struct {
	colour color.RGBA
	emblem func(pen) // within 1 of the origin
}

var terrains = map[string]terrain{
	"wood":   {render.RGB(0x5fa463), firs},
	"sheep":  {render.RGB(0xc2e08a), sheep},
	"wheat":  {render.RGB(0xf4c84a), ear},
	"brick":  {render.RGB(0xe08a5e), wall},
	"ore":    {render.RGB(0xa9b1bf), peaks},
	"desert": {render.RGB(0xf0e4c3), dunes},
}

const emblemLine = 0.07

func firs(p pen) {
	for _, tree := range []pen{p.moved(-0.85, -0.25, 0.72), p.moved(0.85, -0.25, 0.72), p} {
		tree.shape(render.RGB(0x1f5a34), emblemLine,
			tree.polygon(0, 1, 0.42, 0.2, 0.2, 0.2, 0.6, -0.55, 0.1, -0.55, 0.1, -0.9, -0.1, -0.9, -0.1, -0.55, -0.6, -0.55, -0.2, 0.2, -0.42, 0.2))
	}
}

func sheep(p pen) {
	p.stroke(render.Ink, 0.16, p.path(-0.5, -0.3, -0.5, -0.92), p.path(0.3, -0.3, 0.3, -0.92))
	p.shape(color.White, emblemLine, p.circle(-0.65, 0, 0.4), p.circle(-0.35, 0.28, 0.4), p.circle(0.15, 0.28, 0.4),
		p.circle(0.4, -0.05, 0.4), p.circle(-0.15, -0.15, 0.42))
	p.fill(render.Ink, p.circle(0.8, 0.32, 0.3), p.circle(1, 0.18, 0.2))
}

func ear(p pen) {
	gold := render.RGB(0xfff0b0)
	p.stroke(render.Ink, 0.12, p.path(0, -0.95, 0, 0.5))
	for _, y := range []float64{-0.65, -0.25, 0.15} {
		for _, side := range []float64{-1, 1} {
			p.shape(gold, emblemLine, p.polygon(side*0.07, y, side*0.45, y+0.1, side*0.62, y+0.48, side*0.22, y+0.34))
		}
	}
	p.shape(gold, emblemLine, p.polygon(0, 0.4, 0.16, 0.7, 0, 1.02, -0.16, 0.7))
}

func wall(p pen) {
	const width, height, mortar = 0.72, 0.48, 0.1
	for row, bricks := range []int{3, 2, 1} {
		for i := range bricks {
			left, bottom := (float64(i)-float64(bricks)/2)*width+mortar/2, float64(row)*height-0.8
			right, top := left+width-mortar, bottom+height-mortar
			p.shape(render.RGB(0xa83a22), emblemLine, p.polygon(left, bottom, right, bottom, right, top, left, top))
		}
	}
}

func peaks(p pen) {
	p.shape(render.RGB(0x596170), emblemLine, p.polygon(-1.2, -0.8, -0.25, 0.85, 0.3, -0.1, 0.6, 0.3, 1.25, -0.8))
	p.fill(color.White, p.polygon(-0.25, 0.85, 0.1, 0.25, -0.12, 0.35, -0.27, 0.12, -0.42, 0.35, -0.6, 0.25))
}

func dunes(p pen) {
	p.shape(render.RGB(0xf6b73c), emblemLine, p.circle(0.55, 0.5, 0.3))
	p.shape(render.RGB(0xdcc184), emblemLine, p.polygon(-1.3, -0.8, -0.75, -0.15, -0.4, 0.05, -0.05, -0.2, 0.3, -0.45, 0.65, -0.25, 1.3, -0.8))
}
