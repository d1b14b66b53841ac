package catan

import (
	"slices"
	"strings"
	"testing"
)

func TestDifferences(t *testing.T) {
	tiles := strings.Replace(sampleBoard, "brick:8", "ore:9", 1)
	board := must(ParseBoard(tiles+" harbours: ore wheat ore any sheep any any brick wood", nil))
	want := []string{
		"brick tiles (2 here, 3 in the box)",
		"ore tiles (4 here, 3 in the box)",
		"number 8 (1 here, 2 in the box)",
		"number 9 (3 here, 2 in the box)",
		"3:1 harbours (3 here, 4 in the box)",
		"ore harbours (2 here, 1 in the box)",
	}
	if got := board.Differences(); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
