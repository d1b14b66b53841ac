package picture

import (
	"image/color"

	"github.com/ludoprobe/ludoprobe/internal/render"
)

// A terrainStyle is a colour, light enough for dark text, and an icon that identifies the terrain in greyscale.
type terrainStyle struct {
	colour   color.RGBA
	drawIcon func(pen) // draws within about one unit of the origin
}

var terrainStyles = map[string]terrainStyle{
	"wood":   {colour: render.RGB(0x5fa463), drawIcon: drawTrees},
	"sheep":  {colour: render.RGB(0xc2e08a), drawIcon: drawSheep},
	"wheat":  {colour: render.RGB(0xf4c84a), drawIcon: drawWheat},
	"brick":  {colour: render.RGB(0xe08a5e), drawIcon: drawBricks},
	"ore":    {colour: render.RGB(0xa9b1bf), drawIcon: drawMountains},
	"desert": {colour: render.RGB(0xf0e4c3), drawIcon: drawDunes},
}

const iconOutline = 0.07

func drawTrees(p pen) {
	for _, tree := range []pen{p.transform(-0.85, -0.25, 0.72), p.transform(0.85, -0.25, 0.72), p} {
		outline := tree.polygon(
			0, 1, 0.42, 0.2, 0.2, 0.2, 0.6, -0.55, // the top and the right side
			0.1, -0.55, 0.1, -0.9, -0.1, -0.9, -0.1, -0.55, // the trunk
			-0.6, -0.55, -0.2, 0.2, -0.42, 0.2, // the left side
		)
		tree.fillOutlined(render.RGB(0x1f5a34), iconOutline, outline)
	}
}

func drawSheep(p pen) {
	p.stroke(render.Ink, 0.16, p.path(-0.5, -0.3, -0.5, -0.92), p.path(0.3, -0.3, 0.3, -0.92)) // legs
	p.fillOutlined(color.White, iconOutline,
		p.circle(-0.65, 0, 0.4), p.circle(-0.35, 0.28, 0.4), p.circle(0.15, 0.28, 0.4),
		p.circle(0.4, -0.05, 0.4), p.circle(-0.15, -0.15, 0.42))
	p.fill(render.Ink, p.circle(0.8, 0.32, 0.3), p.circle(1, 0.18, 0.2)) // head
}

func drawWheat(p pen) {
	gold := render.RGB(0xfff0b0)
	p.stroke(render.Ink, 0.12, p.path(0, -0.95, 0, 0.5)) // stalk
	for _, y := range []float64{-0.65, -0.25, 0.15} {
		for _, side := range []float64{-1, 1} {
			grain := p.polygon(side*0.07, y, side*0.45, y+0.1, side*0.62, y+0.48, side*0.22, y+0.34)
			p.fillOutlined(gold, iconOutline, grain)
		}
	}
	p.fillOutlined(gold, iconOutline, p.polygon(0, 0.4, 0.16, 0.7, 0, 1.02, -0.16, 0.7))
}

func drawBricks(p pen) {
	const width, height, mortar = 0.72, 0.48, 0.1
	for row, bricks := range []int{3, 2, 1} {
		for i := range bricks {
			left := (float64(i)-float64(bricks)/2)*width + mortar/2
			right := left + width - mortar
			bottom := float64(row)*height - 0.8
			top := bottom + height - mortar
			brick := p.polygon(left, bottom, right, bottom, right, top, left, top)
			p.fillOutlined(render.RGB(0xa83a22), iconOutline, brick)
		}
	}
}

func drawMountains(p pen) {
	rock := p.polygon(-1.2, -0.8, -0.25, 0.85, 0.3, -0.1, 0.6, 0.3, 1.25, -0.8)
	snow := p.polygon(-0.25, 0.85, 0.1, 0.25, -0.12, 0.35, -0.27, 0.12, -0.42, 0.35, -0.6, 0.25)
	p.fillOutlined(render.RGB(0x596170), iconOutline, rock)
	p.fill(color.White, snow)
}

func drawDunes(p pen) {
	sun := p.circle(0.55, 0.5, 0.3)
	dunes := p.polygon(-1.3, -0.8, -0.75, -0.15, -0.4, 0.05, -0.05, -0.2, 0.3, -0.45, 0.65, -0.25, 1.3, -0.8)
	p.fillOutlined(render.RGB(0xf6b73c), iconOutline, sun)
	p.fillOutlined(render.RGB(0xdcc184), iconOutline, dunes)
}
