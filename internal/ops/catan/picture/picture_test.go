package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"testing"

	"github.com/ludoprobe/ludoprobe/games/catan"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

// boundsOf returns the smallest rectangle that holds every pixel of a colour.
func boundsOf(img image.Image, colour color.RGBA) (bounds image.Rectangle) {
	for y := range img.Bounds().Dy() {
		for x := range img.Bounds().Dx() {
			if color.RGBAModel.Convert(img.At(x, y)) == colour {
				bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return bounds
}

func TestPNGShowsEachTileInItsPlace(t *testing.T) {
	board, err := catan.ParseBoard(`
		        brick:8 ore:10 sheep:6
		    wood:11 wood:11 desert wheat:4
		brick:6 sheep:3 ore:9 wood:3 wheat:5
		    sheep:10 sheep:12 wood:2 ore:5
		        brick:8 wheat:4 wheat:9`, nil)
	if err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	if err := (Picture{Board: board, Title: "A board"}).Save(&file, "png"); err != nil {
		t.Fatal(err)
	}
	img, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}

	// The board is centred in the sea, and the base map fills the page's width except for the margin.
	sea := boundsOf(img, seaColour)
	if sea.Empty() {
		t.Fatal("the picture has no sea")
	}
	layout := newBoardLayout(board)
	hexSide := float64(sea.Dx()) * (minWidth - margin) / minWidth / (layout.max.x - layout.min.x)
	colourAt := func(hex vector, dx, dy float64) color.Color {
		x := float64(sea.Min.X+sea.Max.X)/2 + (hex.x+dx-(layout.min.x+layout.max.x)/2)*hexSide
		y := float64(sea.Min.Y+sea.Max.Y)/2 - (hex.y+dy-(layout.min.y+layout.max.y)/2)*hexSide
		return color.RGBAModel.Convert(img.At(int(math.Round(x)), int(math.Round(y))))
	}

	for i, tile := range board.Tiles() {
		hex := layout.hexes[i]
		if got, want := colourAt(hex, -0.7, -0.1), terrainStyles[tile.Resource.String()].colour; got != want {
			t.Errorf("hex %d (%v): the terrain is %v; want %v", i+1, tile, got, want)
		}
		if tile.Resource == catan.Desert {
			continue
		}
		token, pip := sandColour, render.Ink
		if tile.Number == 6 || tile.Number == 8 {
			token, pip = redToken, sandColour
		}
		if got := colourAt(hex, -0.36, -0.36); got != token {
			t.Errorf("hex %d (%v): the token is %v; want %v", i+1, tile, got, token)
		}
		firstPip := -float64(tile.Pips()-1) / 2 * 0.113
		if got := colourAt(hex, firstPip, -0.578); got != pip {
			t.Errorf("hex %d (%v): the first pip is %v; want %v", i+1, tile, got, pip)
		}
	}
}
