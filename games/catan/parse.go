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

// maxTextLength, in bytes, is many times the length of the largest board's text.
const maxTextLength = 100_000

var (
	spacedColon   = regexp.MustCompile(`[\t\p{Zs}]*:[\t\p{Zs}]*`)
	harbourHeader = regexp.MustCompile(`(?i)\b(harbou?r|port)s?\b:?`)
	labelledCode  = regexp.MustCompile(`(?i)\bcode:(.*)`)
	lineEnd       = regexp.MustCompile(`\r\n?|\n`)
)

// ParseBoard reads a board from text, such as "brick:8 ore:10 desert …", or from a share code.
// A share code may be surrounded by other text if it is on a line such as "Share code: C1-…".
// If on is nil, the map is taken from the share code, or is the built-in map with that number of tiles.
func ParseBoard(text string, on *Map) (*Board, error) {
	if len(text) > maxTextLength {
		return nil, fault.Newf("the text is too long to be a board; the maximum is %d bytes", maxTextLength)
	}
	if match := labelledCode.FindStringSubmatch(text); match != nil {
		return parseCode(match[1], on)
	}
	if looksLikeCode(text) {
		return parseCode(text, on)
	}
	var p boardParser
	lines := lineEnd.Split(spacedColon.ReplaceAllString(text, ":"), -1)
	for i, line := range lines {
		p.line = i + 1
		p.parseLine(line)
	}
	if len(p.errs) >= maxErrors {
		return nil, errors.Join(p.errs...)
	}
	board, err := p.board(on)
	if err := errors.Join(append(p.errs, err)...); err != nil {
		return nil, err
	}
	return board, nil
}

type boardParser struct {
	tiles      []Tile
	harbours   []Resource
	inHarbours bool // the "harbours:" header has been read
	line       int
	errs       []error
}

func (p *boardParser) parseLine(line string) {
	for i, part := range harbourHeader.Split(line, 2) {
		if i > 0 {
			p.inHarbours = true
		}
		for word := range strings.FieldsFuncSeq(part, isSeparator) {
			if len(p.errs) < maxErrors {
				p.errs = appendError(p.errs, p.parseWord(word))
			}
		}
	}
}

func isSeparator(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;\"'`", r) }

func (p *boardParser) parseWord(word string) error {
	if p.inHarbours {
		kind, err := parseHarbour(word)
		p.harbours = append(p.harbours, kind)
		return prefixErrors(p.line, fmt.Sprint("harbour ", len(p.harbours)), err)
	}
	tile, err := parseTile(word)
	p.tiles = append(p.tiles, tile)
	return prefixErrors(p.line, fmt.Sprintf("tile %d, %s", len(p.tiles), fault.Quote(word)), err)
}

// board puts the parsed pieces on the requested map or, if that is nil, on the built-in map of the right size.
func (p *boardParser) board(requested *Map) (*Board, error) {
	candidates := builtInMaps()
	if requested != nil {
		candidates = []*Map{requested}
	}
	i := slices.IndexFunc(candidates, func(m *Map) bool { return m.numHexes() == len(p.tiles) })
	if i < 0 {
		return nil, tileCountError(len(p.tiles), candidates, requested == nil)
	}
	m := candidates[i]
	switch {
	case !p.inHarbours:
		p.harbours = m.harbours
	case len(p.harbours) != len(m.harbours):
		return nil, fault.Newf("the map has %d harbours, but the board lists %d", len(m.harbours), len(p.harbours))
	}
	if len(p.errs) == 0 && allDesert(p.tiles) {
		return nil, fault.Newf("every tile of the board is a desert; at least one must be a resource")
	}
	return &Board{gameMap: m, tiles: append(p.tiles, Tile{}), harbours: p.harbours}, nil
}

func tileCountError(tiles int, maps []*Map, suggestMapFile bool) error {
	var options []string
	for _, m := range maps {
		options = append(options, fmt.Sprintf("%d for the %s map", m.numHexes(), m.name))
	}
	if suggestMapFile {
		options = append(options, "a map file of its own")
	}
	unit := "tiles"
	if tiles == 1 {
		unit = "tile"
	}
	return fault.Newf("the board has %d %s; it needs %s", tiles, unit, fault.JoinOr(options))
}
