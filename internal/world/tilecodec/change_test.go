package tilecodec

import (
	"testing"

	"pgregory.net/rapid"
)

// anyCells are crowded with few colours, so that bugs vie for the cells beside them.
var anyCells = rapid.Custom(func(t *rapid.T) *Cells {
	var cells Cells
	kinds := rapid.SampledFrom([]Cell{Bug(1), Bug(1), 0, Tree, Rock, Bug(63) | Tree})
	for at, gap := 0, rapid.IntRange(1, 400).Draw(t, "gap"); at < area; at += rapid.IntRange(1, gap).Draw(t, "step") {
		cells[at] = kinds.Draw(t, "cell")
	}
	return &cells
})

func TestAChangeTurnsAnyTileIntoAnyOther(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		from, to := anyCells.Draw(t, "from"), anyCells.Draw(t, "to")
		if err := from.Apply(Change(from, to)); err != nil || *from != *to {
			t.Fatalf("the tiles differ, with error %v", err)
		}
	})
}

func TestABugThatStepsTakesUnderThreeBits(t *testing.T) {
	var from, to Cells
	const bugs = 100
	for i := range bugs {
		at := (1+i/10*3)*Side + 1 + i%10*3
		from[at], to[at+steps[i%4]] = Bug(5), Bug(5)
	}
	if size := 8 * len(Change(&from, &to)); size > 2.4*bugs {
		t.Errorf("%d bugs took %d bits", bugs, size)
	}
}

func FuzzAMirrorTakesAnyBytes(f *testing.F) {
	header := Header{Span: Cover(0, 40, 8, 0, 0, 1, 1), News: []byte("{}")}
	message := AppendPiece(header.Append(nil), Whole(&Cells{Tree, Rock, Bug(3)}), true)
	for size := range len(message) + 1 {
		f.Add(message[:size])
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var m Mirror
		if err := m.Apply(data); err == nil && len(m.Tiles) != m.Columns*m.Rows {
			t.Errorf("%d tiles were read for %+v", len(m.Tiles), m.Span)
		}
	})
}
