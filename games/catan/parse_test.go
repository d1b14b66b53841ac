package catan

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

const sample = "brick:8 ore:10 sheep:6 wood:11 wood:11 desert wheat:4 brick:6 sheep:3 ore:9 wood:3 wheat:5 sheep:10 sheep:12 wood:2 ore:5 brick:8 wheat:4 wheat:9"

func sameBoard(a, b *Board) bool {
	return slices.Equal(a.tiles, b.tiles) && slices.Equal(a.Harbours(), b.Harbours()) && slices.Equal(a.on.rows(), b.on.rows())
}

func TestTextRoundTrips(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		board := drawBoard(t)
		if again := must(ParseBoard(board.String(), board.on)); !sameBoard(board, again) {
			t.Fatalf("%v became %v", board, again)
		}
	})
}

func TestTextAsPeopleTypeIt(t *testing.T) {
	otherNames := strings.NewReplacer("brick:8", "clay:8", "brick", "hills", "ore:10", "stone:10", "ore", "mountains", "sheep:6", "wool:6",
		"sheep", "pasture", "wood:11", "lumber:11", "wood", "forest", "wheat:4", "grain:4", "wheat", "fields")
	texts := []string{strings.ToUpper(sample), otherNames.Replace(sample), strings.ReplaceAll(sample, ":", " : "), `"` + sample + `"`,
		sample + "\nHarbors: 3:1, grain, ore, any, wool, any, any, brick, wood"}
	for _, gap := range []string{",", ", ", ";", "\t", "\r\n", "\r", "\n\n  ", "\u00a0"} {
		texts = append(texts, strings.ReplaceAll(sample, " ", gap)+gap)
	}
	for _, text := range texts {
		if board, err := ParseBoard(text, nil); err != nil || board.String() != sample {
			t.Errorf("%q is read as %v: %v", text, board, err)
		}
	}
}

func TestTextFaults(t *testing.T) {
	for text, causes := range map[string][]string{
		"": {"has 0 tiles; it needs 19 for the base map, 30 for the extended map or a map file"},
		"ore:7 shep:13\nwood desert:8": {
			`tile 1, "ore:7": no tile has a 7`, `did you mean "sheep"`, `the number is "13"`, "wood needs a number", "desert has no number", "has 4 tiles",
		},
		sample + " harbours: any desert": {`harbour 2: unknown harbour "desert"`, "has 9 harbours, and the board names 2"},
		strings.Repeat("desert ", 19):    {"nothing but desert"},
		strings.Repeat("x ", 5000):       slices.Repeat([]string{"unknown resource"}, mostFaults),
		strings.Repeat(" ", 200_000):     {"too long"},
	} {
		_, err := ParseBoard(text, nil)
		wantFaults(t, err, causes...)
	}
}

func TestDifferencesFromTheBox(t *testing.T) {
	board := must(ParseBoard(strings.Replace(sample, "brick:8", "ore:9", 1)+" harbours: ore wheat ore any sheep any any brick wood", nil))
	want := []string{
		"brick tiles (2 here, 3 in the box)", "ore tiles (4 here, 3 in the box)", "number 8 (1 here, 2 in the box)",
		"number 9 (3 here, 2 in the box)", "3:1 harbours (3 here, 4 in the box)", "ore harbours (2 here, 1 in the box)",
	}
	if got := board.Differences(); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzParseBoard(f *testing.F) {
	f.Add(sample + " harbours: any any any any ore wheat wool clay wood")
	f.Add(must(ParseBoard(sample, nil)).Code())
	f.Fuzz(func(t *testing.T, text string) {
		if board, err := ParseBoard(text, nil); err == nil && !sameBoard(board, must(ParseBoard(board.Code(), nil))) {
			t.Errorf("%v does not come back from its code", board)
		}
	})
}
