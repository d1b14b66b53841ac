package live

import (
	"image"
	"slices"
	"testing"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/world/tilecodec"
)

// The first ticks are the dearest, as a third of the cells have trees. Here there are as many bugs as in a crowded old world too.
func TestAViewCostsUnder2000BytesATick(t *testing.T) {
	plan := nature.NewPlan(1, "meadow")
	plan.Maps[0].Width, plan.Maps[0].Height = 200, 200
	must(t, plan.Set("founders=0.075"))
	world, err := nature.New(plan)
	must(t, err)
	span := tilecodec.Cover(0, 200, 200, 1, 1, 128, 128) // on as many tiles as it can be
	var old map[tilecodec.Tile]*tilecodec.Cells
	for range 20 {
		tiles, message := Blank(slices.Collect(span.Tiles())), (&tilecodec.Header{Span: span}).Append(nil)
		Paint(tiles, 0, world.Maps()[0], image.Rect(0, 0, 200, 200))
		for tile := range old {
			message = tilecodec.AppendPiece(message, tilecodec.Change(old[tile], tiles[tile]), false)
		}
		if len(message) >= 2000 {
			t.Errorf("tick %d took %d bytes", world.Tick(), len(message))
		}
		old = tiles
		must(t, world.Step(1))
	}
}
