package catan

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestTextRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		board := drawBoard(t)
		if parsed := must(ParseBoard(board.String(), board.gameMap)); !sameBoard(board, parsed) {
			t.Fatalf("%v became %v", board, parsed)
		}
	})
}

func TestTextAcceptsSynonymsAndAnySeparator(t *testing.T) {
	synonyms := strings.NewReplacer(
		"brick:8", "clay:8", "brick", "hills",
		"ore:10", "stone:10", "ore", "mountains",
		"sheep:6", "wool:6", "sheep", "pasture",
		"wood:11", "lumber:11", "wood", "forest",
		"wheat:4", "grain:4", "wheat", "fields",
	)
	texts := []string{
		strings.ToUpper(sampleBoard),
		synonyms.Replace(sampleBoard),
		strings.ReplaceAll(sampleBoard, ":", " : "),
		`"` + sampleBoard + `"`,
		sampleBoard + "\nHarbors: 3:1, grain, ore, any, wool, any, any, brick, wood",
	}
	for _, separator := range []string{",", ", ", ";", "\t", "\r\n", "\r", "\n\n  ", "\u00a0"} {
		texts = append(texts, strings.ReplaceAll(sampleBoard, " ", separator)+separator)
	}
	for _, text := range texts {
		if board, err := ParseBoard(text, nil); err != nil || board.String() != sampleBoard {
			t.Errorf("%q is read as %v: %v", text, board, err)
		}
	}
}

func TestTextErrors(t *testing.T) {
	for text, want := range map[string][]string{
		"": {"has 0 tiles; it needs 19 for the base map, 30 for the extended map or a map file"},
		"ore:7 shep:13\nwood desert:8": {
			`tile 1, "ore:7": no tile has a 7`, `did you mean "sheep"`, `the number is "13"`,
			"wood needs a number", "desert has no number", "has 4 tiles",
		},
		sampleBoard + " harbours: any desert": {
			`harbour 2: unknown harbour "desert"`, "has 9 harbours, but the board lists 2",
		},
		strings.Repeat("desert ", 19): {"every tile of the board is a desert"},
		strings.Repeat("x ", 5000):    slices.Repeat([]string{"unknown resource"}, maxErrors),
		strings.Repeat(" ", 200_000):  {"too long"},
	} {
		_, err := ParseBoard(text, nil)
		checkErrors(t, err, want...)
	}
}

func FuzzParseBoard(f *testing.F) {
	f.Add(sampleBoard + " harbours: any any any any ore wheat wool clay wood")
	f.Add(sampleCode())
	f.Fuzz(func(t *testing.T, text string) {
		board, err := ParseBoard(text, nil)
		if err == nil && !sameBoard(board, must(ParseBoard(board.Code(), nil))) {
			t.Errorf("%v does not round-trip through its share code", board)
		}
	})
}
