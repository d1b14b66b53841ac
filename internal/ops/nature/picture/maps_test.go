package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"testing"

	"github.com/ludoprobe/ludoprobe/games/nature"
)

func TestMapsDrawsEveryTreeRockAndBug(t *testing.T) {
	const width, height, cellPixels = 50, 40, 16
	plan := nature.NewPlan(1, "meadow", "highland")
	for i := range plan.Maps {
		plan.Maps[i].Width, plan.Maps[i].Height = width, height
	}
	world, err := nature.New(plan)
	if err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	if err := Maps(t.Context(), world, &file); err != nil {
		t.Fatal(err)
	}
	img, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}

	seen := map[color.RGBA]bool{}
	for i, m := range world.Maps() {
		bugs := map[image.Point]color.RGBA{}
		for bug := range m.Bugs() {
			bugs[image.Pt(bug.X, bug.Y)] = bugColours[bug.Lineage.ID%uint64(len(bugColours))]
		}
		corner := image.Pt(margin+i*(width*cellPixels+margin), margin+titleHeight+captionHeight)
		for n := range width * height {
			cell := image.Pt(n%width, n/width)
			want, hasBug := bugs[cell]
			if !hasBug {
				want = groundColours[m.At(cell.X, cell.Y)]
			}
			seen[want] = true
			first := cell.Mul(cellPixels).Add(corner)
			for _, pixel := range []image.Point{first, first.Add(image.Pt(cellPixels-1, cellPixels-1))} {
				if got := color.RGBAModel.Convert(img.At(pixel.X, pixel.Y)); got != want {
					t.Fatalf("%s, cell %v: the colour is %v; want %v", m.Plan().Name, cell, got, want)
				}
			}
		}
	}
	if want := len(groundColours) + len(bugColours); len(seen) != want {
		t.Errorf("the maps have %d different colours; want %d", len(seen), want)
	}
}
