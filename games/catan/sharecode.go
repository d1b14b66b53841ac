package catan

import (
	"math/big"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/ludoprobe/ludoprobe/games/catan/internal/hexgrid"
	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// Version 1 of the share code is "C1" followed by one mixed-radix number, written in base 32 with a checksum.
// From the least significant, its digits are:
//
//  1. the map;
//  2. for a custom map only: its shape, its harbour edges and its number of players;
//  3. the tiles;
//  4. the kinds of the harbours, unless they are a built-in map's defaults.
//
// Users keep their codes, so neither this order nor these constants may change.
const (
	codePrefix    = "C1"
	maxCodeLength = 4000

	mapRadix     = 4 // 0 is a custom map, and i+1 is builtInNames[i]
	rowRadix     = 64
	columnRadix  = 128
	harbourRadix = 128
	playersRadix = 512
	tileRadix    = 51 // 0 is a desert, and i+1 is resourceTile(i)
)

// Code returns a share code, which encodes the whole board. For a custom map it includes the map's shape.
func (b *Board) Code() string {
	var n mixedRadix
	mapDigit := slices.Index(builtInMaps(), b.gameMap) + 1
	isCustomMap := mapDigit == 0
	n.put(mapDigit, mapRadix)
	if isCustomMap {
		b.gameMap.encodeShape(&n)
	}
	for _, tile := range b.Tiles() {
		digit := 0
		if tile.Resource != Desert {
			digit = 1 + int(tile.Resource-Wood)*len(tokenNumbers) + slices.Index(tokenNumbers, tile.Number)
		}
		n.put(digit, tileRadix)
	}
	if isCustomMap || b.hasCustomHarbours() {
		for _, kind := range b.harbours {
			n.put(int(kind), numTerrains)
		}
		// Without this digit, harbours that are all "any" (zeros) would look like no harbour digits at all.
		n.put(1, 2)
	}
	return codePrefix + insertDashes(n.String())
}

// insertDashes puts a dash before each group of about five characters.
func insertDashes(digits string) (text string) {
	groups := (len(digits) + 2) / 5
	for i := range groups {
		text += "-" + digits[i*len(digits)/groups:(i+1)*len(digits)/groups]
	}
	return text
}

func (m *Map) encodeShape(n *mixedRadix) {
	rows := m.rows()
	n.put(len(rows), rowRadix)
	for _, row := range rows {
		n.put(len(row), columnRadix)
		for _, char := range row {
			n.put(strings.IndexRune(" #", char), 2)
		}
	}
	n.put(len(m.harbourEdges), harbourRadix)
	for _, e := range m.harbourEdges {
		n.put(e.hex, m.numHexes())
		n.put(e.side, len(hexgrid.SideNames))
	}
	n.put(m.players, playersRadix)
}

func decodeShape(n *mixedRadix) (layout Layout, hexes int) {
	layout.Rows = make([]string, n.take(rowRadix))
	for y := range layout.Rows {
		for range n.take(columnRadix) {
			land := n.take(2)
			layout.Rows[y] += string(" #"[land])
			hexes += land
		}
	}
	for range min(n.take(harbourRadix), 6*hexes) {
		hex := n.take(hexes)
		side := n.take(len(hexgrid.SideNames))
		layout.Harbours = append(layout.Harbours, Harbour{Hex: hex + 1, Side: hexgrid.SideNames[side]})
	}
	layout.Players = n.take(playersRadix)
	return layout, hexes
}

var (
	codeStart     = regexp.MustCompile(`^\W*[Cc]\d`)
	fixLookAlikes = strings.NewReplacer("O", "0", "I", "1", "L", "1")
)

// looksLikeCode also accepts any single word that contains a digit,
// so that a typo in the prefix is reported as a bad code and not as a bad tile.
func looksLikeCode(text string) bool {
	if strings.Contains(text, ":") {
		return false
	}
	isOneWord := len(strings.FieldsFunc(text, isSeparator)) == 1
	return codeStart.MatchString(text) || isOneWord && strings.ContainsFunc(text, unicode.IsDigit)
}

// parseCode reads a share code. If requested is not nil, the code must be for a map of the same shape.
func parseCode(text string, requested *Map) (*Board, error) {
	groups := strings.FieldsFunc(text, func(r rune) bool { return isSeparator(r) || unicode.Is(unicode.Dash, r) })
	code := fixLookAlikes.Replace(strings.ToUpper(strings.Join(groups, "")))
	digits, hasPrefix := strings.CutPrefix(code, codePrefix)
	if !hasPrefix {
		return nil, fault.Newf("the share code does not start with %s; it is mistyped, or from a newer Ludoprobe",
			codePrefix)
	}
	for _, r := range digits {
		if !strings.ContainsRune(base32Alphabet, r) {
			return nil, fault.Newf("the share code is mistyped: codes never contain %q", string(r))
		}
	}
	board := decodeBoard(digits)
	if board == nil {
		return nil, fault.Newf("the share code is mistyped: a character is wrong, missing or out of place")
	}
	if requested == nil {
		return board, nil
	}
	if !requested.hasSameShape(board.gameMap) {
		return nil, fault.Newf("the share code is not for the map %s; a code includes its map, so leave out %s",
			fault.Quote(requested.name), fault.Input("map"))
	}
	board.gameMap = requested
	return board, nil
}

func (m *Map) hasSameShape(other *Map) bool {
	return slices.Equal(m.rows(), other.rows()) && slices.Equal(m.harbourEdges, other.harbourEdges)
}

// decodeBoard returns nil if the digits do not encode a valid board.
// The checksum alone is not enough, because about one typo in a million passes it.
func decodeBoard(digits string) *Board {
	if len(digits) > maxCodeLength {
		return nil
	}
	n, ok := parseMixedRadix(digits)
	if !ok {
		return nil
	}
	var b Board
	mapDigit := n.take(mapRadix)
	switch {
	case mapDigit > len(builtInMaps()):
		return nil
	case mapDigit > 0:
		b.gameMap = builtInMaps()[mapDigit-1]
		b.decodePieces(n, b.gameMap.numHexes(), len(b.gameMap.harbourEdges))
		if b.harbours == nil {
			b.harbours = b.gameMap.harbours
		}
	default:
		layout, hexes := decodeShape(n)
		b.decodePieces(n, hexes, len(layout.Harbours))
		pieces := countPieces(b.tiles[:hexes])
		layout.Tiles = pieces.tilesByName()
		layout.Numbers = expandCounts[int](nil, pieces.numbers[:])
		for i, kind := range b.harbours {
			layout.Harbours[i].Kind = kind.harbourName()
		}
		b.gameMap, _ = NewMap(layout) // nil if the layout is invalid
	}
	if b.gameMap == nil || n.hasDigits() || allDesert(b.tiles) {
		return nil
	}
	return &b
}

func (b *Board) decodePieces(n *mixedRadix, hexes, harbours int) {
	b.tiles = make([]Tile, hexes+1)
	for h := range hexes {
		if digit := n.take(tileRadix); digit > 0 {
			b.tiles[h] = resourceTile(digit - 1)
		}
	}
	if n.hasDigits() {
		for range harbours {
			b.harbours = append(b.harbours, Resource(n.take(numTerrains)))
		}
		n.take(2)
	}
}

// base32Alphabet is Crockford's base 32, which has no two characters that look alike.
const base32Alphabet = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"

// A code ends in four check characters, chosen so that the whole number is 1 modulo a prime, as in an IBAN.
// This detects any single wrong character, and any two swapped characters.
const (
	checkRadix = 32 * 32 * 32 * 32
	checkPrime = 1048573
)

// A mixedRadix packs small integers, each less than its own radix, into one big integer.
// They are taken out in the order in which they were put in.
type mixedRadix struct {
	value      big.Int
	placeValue *big.Int // of the next digit to be put
}

func (n *mixedRadix) put(digit, radix int) {
	if n.placeValue == nil {
		n.placeValue = big.NewInt(1)
	}
	n.value.Add(&n.value, new(big.Int).Mul(n.placeValue, big.NewInt(int64(digit))))
	n.placeValue.Mul(n.placeValue, big.NewInt(int64(radix)))
}

func (n *mixedRadix) take(radix int) int {
	_, digit := n.value.DivMod(&n.value, big.NewInt(int64(radix)), new(big.Int))
	return int(digit.Int64())
}

// hasDigits reports whether any non-zero digit is left to take.
func (n *mixedRadix) hasDigits() bool { return n.value.Sign() > 0 }

// String returns the number in base 32, followed by its check characters.
func (n *mixedRadix) String() string {
	var withCheck mixedRadix
	withCheck.value.Mul(&n.value, big.NewInt(checkRadix))
	check := (checkPrime + 1 - withCheck.checksum()) % checkPrime
	withCheck.value.Add(&withCheck.value, big.NewInt(check))
	var text []byte
	for withCheck.hasDigits() {
		text = append(text, base32Alphabet[withCheck.take(len(base32Alphabet))])
	}
	slices.Reverse(text)
	return string(text)
}

// parseMixedRadix is the inverse of String. It reports whether the checksum is right.
// The text must contain only characters of base32Alphabet.
func parseMixedRadix(text string) (n *mixedRadix, ok bool) {
	n = &mixedRadix{}
	for i := len(text) - 1; i >= 0; i-- {
		n.put(strings.IndexByte(base32Alphabet, text[i]), len(base32Alphabet))
	}
	ok = n.checksum() == 1 && text[0] != '0'
	n.take(checkRadix)
	return n, ok
}

func (n *mixedRadix) checksum() int64 {
	return new(big.Int).Mod(&n.value, big.NewInt(checkPrime)).Int64()
}
