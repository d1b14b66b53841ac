package tilecodec

import (
	"testing"

	"pgregory.net/rapid"
)

// randomCells generates tiles with few colours, often crowded, so that several bugs could have made the same move.
var randomCells = rapid.Custom(func(t *rapid.T) *Cells {
	kinds := rapid.SampledFrom([]Cell{Bug(1), Bug(1), 0, Tree, Rock, Bug(63) | Tree})
	maxGap := rapid.IntRange(1, 400).Draw(t, "max gap")
	var cells Cells
	for at := 0; at < area; at += rapid.IntRange(1, maxGap).Draw(t, "gap") {
		cells[at] = kinds.Draw(t, "cell")
	}
	return &cells
})

func TestDiffRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		from := randomCells.Draw(t, "from")
		to := randomCells.Draw(t, "to")
		if err := from.Apply(Diff(from, to)); err != nil {
			t.Fatal(err)
		}
		if *from != *to {
			t.Fatal("the tiles differ after the diff was applied")
		}
	})
}

func TestMovingBugTakesUnderThreeBits(t *testing.T) {
	const bugs = 100
	var from, to Cells
	for i := range bugs {
		x := 1 + i%10*3
		y := 1 + i/10*3
		at := y*Side + x
		from[at] = Bug(5)
		to[at+moveOffsets[i%4]] = Bug(5)
	}
	if size := 8 * len(Diff(&from, &to)); size > 2.4*bugs {
		t.Errorf("%d bugs took %d bits", bugs, size)
	}
}
