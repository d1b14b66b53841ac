package catan

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/ludoprobe/ludoprobe/games/catan/internal/hexgrid"
	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// Version 1 of the share code is "C1" and a numeral of these digits: the map; its shape, docks and
// players, if it is not built in; the tiles; and the harbours, unless they are a built-in map's own.
// People keep their codes, so none of these may change.
const (
	codePrefix  = "C1"
	longestCode = 4000

	mapRadix     = 4 // 0 is a user's own, and the built-in ones follow
	rowRadix     = 64
	columnRadix  = 128
	dockRadix    = 128
	playersRadix = 512
	tileRadix    = 51
)

// Code returns a share code that holds the whole board, and the map's shape if it is a user's own.
func (b *Board) Code() string {
	var n numeral
	builtIn := slices.Index(builtIns(), b.on) + 1
	n.put(builtIn, mapRadix)
	if builtIn == 0 {
		b.on.putShape(&n)
	}
	for _, tile := range b.Tiles() {
		digit := 0
		if tile.Resource != Desert {
			digit = 1 + int(tile.Resource-Wood)*len(tokens) + slices.Index(tokens, tile.Number)
		}
		n.put(digit, tileRadix)
	}
	if builtIn == 0 || b.harboursMoved() {
		for _, kind := range b.harbours {
			n.put(int(kind), terrains)
		}
		n.put(1, 2) // tells harbours that are all "any" from none
	}
	return codePrefix + grouped(n.String())
}

// grouped puts a dash before each group of about five characters.
func grouped(digits string) (text string) {
	groups := (len(digits) + 2) / 5
	for i := range groups {
		text += "-" + digits[i*len(digits)/groups:(i+1)*len(digits)/groups]
	}
	return text
}

func (m *Map) putShape(n *numeral) {
	rows := m.rows()
	n.put(len(rows), rowRadix)
	for _, row := range rows {
		n.put(len(row), columnRadix)
		for _, mark := range row {
			n.put(strings.IndexRune(" #", mark), 2)
		}
	}
	n.put(len(m.docks), dockRadix)
	for _, d := range m.docks {
		n.put(d.hex, m.hexes())
		n.put(d.side, len(hexgrid.SideNames))
	}
	n.put(m.players, playersRadix)
}

func takeShape(n *numeral) (layout Layout, hexes int) {
	layout.Rows = make([]string, n.take(rowRadix))
	for y := range layout.Rows {
		for range n.take(columnRadix) {
			land := n.take(2)
			layout.Rows[y] += string(" #"[land])
			hexes += land
		}
	}
	for range min(n.take(dockRadix), 6*hexes) {
		layout.Harbours = append(layout.Harbours, Harbour{Hex: n.take(hexes) + 1, Side: hexgrid.SideNames[n.take(len(hexgrid.SideNames))]})
	}
	layout.Players = n.take(playersRadix)
	return layout, hexes
}

var (
	codeStart = regexp.MustCompile(`^\W*[Cc]\d`)
	lookAlike = strings.NewReplacer("O", "0", "I", "1", "L", "1")
)

// looksLikeCode also takes one word with a dash for a code, so that a slip in its prefix is called that.
func looksLikeCode(text string) bool {
	oneWord := len(strings.FieldsFunc(text, isSeparator)) == 1
	return !strings.Contains(text, ":") && (codeStart.MatchString(text) || oneWord && strings.ContainsFunc(text, unicode.IsDigit))
}

func parseCode(text string, on *Map) (*Board, error) {
	pieces := strings.FieldsFunc(text, func(r rune) bool { return isSeparator(r) || unicode.Is(unicode.Dash, r) })
	digits, current := strings.CutPrefix(lookAlike.Replace(strings.ToUpper(strings.Join(pieces, ""))), codePrefix)
	if !current {
		return nil, fault.Newf("the share code does not start with %s; it is mistyped, or from a newer Ludoprobe", codePrefix)
	}
	for _, r := range digits {
		if !strings.ContainsRune(alphabet, r) {
			return nil, fault.Newf("the share code is mistyped: no code has a %q", string(r))
		}
	}
	var board *Board
	if n, sound := parseNumeral(digits[:min(len(digits), longestCode)]); sound && len(digits) <= longestCode {
		board = takeBoard(n)
	}
	switch {
	case board == nil:
		return nil, fault.Newf("the share code is mistyped: a character is wrong, missing or out of place")
	case on == nil:
		return board, nil
	case !slices.Equal(on.rows(), board.on.rows()) || !slices.Equal(on.docks, board.on.docks):
		return nil, fault.Newf("the share code is of another map than %s; it holds its own, so name none", fault.Quote(on.name))
	}
	return &Board{on, board.tiles, board.harbours}, nil
}

// takeBoard returns nil if the numeral holds no board, as one slip in a million passes the check.
func takeBoard(n *numeral) *Board {
	var b Board
	switch builtIn := n.take(mapRadix); {
	case builtIn > len(builtIns()):
		return nil
	case builtIn > 0:
		b.on = builtIns()[builtIn-1]
		b.takePieces(n, b.on.hexes(), len(b.on.docks))
		if b.harbours == nil {
			b.harbours = b.on.harbours
		}
	default:
		layout, hexes := takeShape(n)
		b.takePieces(n, hexes, len(layout.Harbours))
		pieces := boxOf(b.tiles[:hexes])
		layout.Tiles, layout.Numbers = pieces.tilesByName(), spellOut[int](nil, pieces.numbers[:])
		for i, kind := range b.harbours {
			layout.Harbours[i].Kind = kind.harbourName()
		}
		b.on, _ = NewMap(layout) // nil if it is no map
	}
	if b.on == nil || n.value.Sign() != 0 || boxOf(b.tiles).tiles[Desert] == len(b.tiles) {
		return nil
	}
	return &b
}

func (b *Board) takePieces(n *numeral, hexes, harbours int) {
	b.tiles = make([]Tile, hexes+1)
	for h := range hexes {
		if digit := n.take(tileRadix) - 1; digit >= 0 {
			b.tiles[h] = landTile(digit)
		}
	}
	if n.value.Sign() > 0 {
		for range harbours {
			b.harbours = append(b.harbours, Resource(n.take(terrains)))
		}
		n.take(2)
	}
}
