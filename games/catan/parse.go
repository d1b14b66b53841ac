package catan

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// longestText is many times the text of the largest board.
const longestText = 100_000

var (
	spacedColon   = regexp.MustCompile(`[\t\p{Zs}]*:[\t\p{Zs}]*`)
	harbourHeader = regexp.MustCompile(`(?i)\b(harbou?r|port)s?\b:?`)
	labelledCode  = regexp.MustCompile(`(?i)\bcode:(.*)`)
	lineEnd       = regexp.MustCompile(`\r\n?|\n`)
)

// ParseBoard reads a board's text, such as "brick:8 ore:10 desert …", or its share code,
// which may stand among other text on a line such as "Share code: C1-…".
// If the map is nil, the code or the number of tiles picks it.
func ParseBoard(text string, on *Map) (*Board, error) {
	if len(text) > longestText {
		return nil, fault.Newf("this is too long for a board; the most is %d bytes", longestText)
	}
	if labelled := labelledCode.FindStringSubmatch(text); labelled != nil {
		return parseCode(labelled[1], on)
	}
	if looksLikeCode(text) {
		return parseCode(text, on)
	}
	var r boardReader
	lines := lineEnd.Split(spacedColon.ReplaceAllString(text, ":"), -1)
	for i, line := range lines {
		r.line = i + 1
		r.readLine(line)
	}
	if len(r.faults) >= mostFaults {
		return nil, errors.Join(r.faults...)
	}
	board, err := r.board(on)
	if err = errors.Join(append(r.faults, err)...); err != nil {
		return nil, err
	}
	return board, nil
}

type boardReader struct {
	tiles       []Tile
	harbours    []Resource
	hasHarbours bool
	line        int
	faults      []error
}

func (r *boardReader) readLine(line string) {
	for i, part := range harbourHeader.Split(line, 2) {
		r.hasHarbours = r.hasHarbours || i > 0
		for word := range strings.FieldsFuncSeq(part, isSeparator) {
			if len(r.faults) < mostFaults {
				r.faults = appendFault(r.faults, r.readWord(word))
			}
		}
	}
}

func isSeparator(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;\"'`", r) }

func (r *boardReader) readWord(word string) error {
	if r.hasHarbours {
		kind, err := parseHarbour(word)
		r.harbours = append(r.harbours, kind)
		return about(r.line, fmt.Sprint("harbour ", len(r.harbours)), err)
	}
	tile, err := parseTile(word)
	r.tiles = append(r.tiles, tile)
	return about(r.line, fmt.Sprintf("tile %d, %s", len(r.tiles), fault.Quote(word)), err)
}

func (r *boardReader) board(on *Map) (*Board, error) {
	fitting := builtIns()
	if on != nil {
		fitting = []*Map{on}
	}
	i := slices.IndexFunc(fitting, func(m *Map) bool { return m.hexes() == len(r.tiles) })
	if i < 0 {
		return nil, wrongCount(len(r.tiles), fitting, on == nil)
	}
	on = fitting[i]
	switch {
	case !r.hasHarbours:
		r.harbours = on.harbours
	case len(r.harbours) != len(on.harbours):
		return nil, fault.Newf("the map has %d harbours, and the board names %d", len(on.harbours), len(r.harbours))
	}
	if len(r.faults) == 0 && boxOf(r.tiles).tiles[Desert] == len(r.tiles) {
		return nil, fault.Newf("the board is nothing but desert")
	}
	return &Board{on, append(r.tiles, Tile{}), r.harbours}, nil
}

func wrongCount(tiles int, maps []*Map, guessed bool) error {
	var needs []string
	for _, m := range maps {
		needs = append(needs, fmt.Sprintf("%d for the %s map", m.hexes(), m.name))
	}
	if guessed {
		needs = append(needs, "a map file of its own")
	}
	unit := "tiles"
	if tiles == 1 {
		unit = "tile"
	}
	return fault.Newf("the board has %d %s; it needs %s", tiles, unit, fault.Either(needs))
}
