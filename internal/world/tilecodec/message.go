package tilecodec

import (
	"encoding/binary"
	"slices"
)

// A Request is what a client sends, as JSON: a new view, an acknowledgement, or both.
type Request struct {
	View *View `json:"view,omitempty"`
	// Seen acknowledges messages. It is the total number that the client has processed.
	Seen int `json:"seen,omitempty"`
}

// A View is a rectangle of a map. X and Y give its north-west cell.
type View struct {
	Map    string `json:"map"`
	X      int    `json:"x"`
	Y      int    `json:"y"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
}

// Flow control uses a sliding window.
const (
	// Window is the maximum number of unacknowledged messages that the server sends.
	Window = 48
	// AckInterval is the number of messages after which a client should send an acknowledgement.
	AckInterval = 16
)

// A Header starts each message from the server. It is followed by one block for each tile of its span.
type Header struct {
	Tick, Actions int
	Span
	// Status is the world's status as JSON. It is empty if nothing but the tick and the actions has changed.
	Status []byte
}

// numbers returns the header's numeric fields, in the order in which they are sent.
func (h *Header) numbers() [9]*int {
	return [...]*int{&h.Tick, &h.Actions, &h.Map, &h.Width, &h.Height, &h.Column, &h.Row, &h.Columns, &h.Rows}
}

// Append appends the encoded header to a message.
func (h *Header) Append(message []byte) []byte {
	for _, n := range h.numbers() {
		message = binary.AppendUvarint(message, uint64(*n))
	}
	return AppendBlock(message, h.Status, false)
}

// AppendBlock appends a tile's diff to a message, after its length. If full is set, the diff applies to a blank tile.
// Otherwise it applies to the client's copy of the tile.
func AppendBlock(message, diff []byte, full bool) []byte {
	prefix := 2 * len(diff)
	if full {
		prefix++
	}
	message = binary.AppendUvarint(message, uint64(prefix))
	return append(message, diff...)
}

// A Mirror decodes a client's messages, and holds the client's copy of the tiles under its view.
type Mirror struct {
	// Header is that of the last message, except that its Status is the last one that was not empty.
	Header
	Tiles map[Tile]*Cells
}

// Apply decodes the next message, and updates the header and the tiles.
func (m *Mirror) Apply(message []byte) error {
	r := messageReader{rest: message}
	for _, n := range m.numbers() {
		*n = r.readNumber()
	}
	if status, _ := r.readBlock(); len(status) > 0 {
		m.Status = slices.Clone(status)
	}
	if r.damaged || m.Columns > tileCount(m.Width) || m.Rows > tileCount(m.Height) {
		return ErrDamaged
	}
	previous := m.Tiles
	m.Tiles = make(map[Tile]*Cells, len(previous))
	for tile := range m.Span.Tiles() {
		cells := previous[tile]
		diff, full := r.readBlock()
		if full {
			cells = new(Cells)
		}
		if r.damaged || cells == nil {
			return ErrDamaged
		}
		if err := cells.Apply(diff); err != nil {
			return err
		}
		m.Tiles[tile] = cells
	}
	return nil
}

// At returns a cell of the viewed map, and whether its tile is in view. Coordinates wrap around the map's edges.
func (m *Mirror) At(x, y int) (cell Cell, ok bool) {
	if len(m.Tiles) == 0 {
		return 0, false
	}
	x = wrap(x, m.Width)
	y = wrap(y, m.Height)
	cells := m.Tiles[Tile{Map: m.Map, Column: x / Side, Row: y / Side}]
	if cells == nil {
		return 0, false
	}
	return cells[y%Side*Side+x%Side], true
}

// maxNumber is the limit up to which JavaScript, and so the web page's decoder, holds integers exactly.
const maxNumber = 1 << 53

// A messageReader reads the numbers and blocks of a message. On bad input it sets damaged and returns zero values.
type messageReader struct {
	rest    []byte
	damaged bool
}

func (r *messageReader) readNumber() int {
	n, size := binary.Uvarint(r.rest)
	if size <= 0 || n > maxNumber {
		r.damaged = true
		return 0
	}
	r.rest = r.rest[size:]
	return int(n)
}

func (r *messageReader) readBlock() (data []byte, full bool) {
	prefix := r.readNumber()
	size := prefix / 2
	if size > len(r.rest) {
		r.damaged = true
		return nil, false
	}
	data = r.rest[:size]
	r.rest = r.rest[size:]
	return data, prefix%2 == 1
}
