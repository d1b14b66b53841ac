package tilecodec

import "encoding/binary"

// A Request is what a client sends, as JSON: a view to move to, a receipt, or both.
type Request struct {
	View *View `json:"view,omitempty"`
	// Seen is how many messages the client has dealt with, in all.
	Seen int `json:"seen,omitempty"`
}

// A View is a rectangle of a map, from its north-west corner.
type View struct {
	Map    string `json:"map"`
	X      int    `json:"x"`
	Y      int    `json:"y"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
}

const (
	// Window is how many messages the server sends beyond those that the client has seen.
	Window = 48
	// ReceiptEvery is after how many messages a client should send a receipt.
	ReceiptEvery = 16
)

// A Header starts each message from the server. A piece follows for each tile of its span.
type Header struct {
	Tick, Actions int
	Span
	News []byte // the world's status as JSON, if more than its tick and actions has changed
}

func (h *Header) numbers() [9]*int {
	return [...]*int{&h.Tick, &h.Actions, &h.Map, &h.Width, &h.Height, &h.Column, &h.Row, &h.Columns, &h.Rows}
}

// Append starts a message.
func (h *Header) Append(message []byte) []byte {
	for _, n := range h.numbers() {
		message = binary.AppendUvarint(message, uint64(*n))
	}
	return AppendPiece(message, h.News, false)
}

// AppendPiece adds a tile's change: from a blank tile if it is whole, or else from what the last message left.
func AppendPiece(message, change []byte, whole bool) []byte {
	lead := 2 * len(change)
	if whole {
		lead++
	}
	return append(binary.AppendUvarint(message, uint64(lead)), change...)
}

// A Mirror is a client's copy of its view.
type Mirror struct {
	Header // of the last message, but with the last news that any had
	Tiles  map[Tile]*Cells
}

// Apply takes in the next message.
func (m *Mirror) Apply(message []byte) error {
	r := byteReader{rest: message}
	for _, n := range m.numbers() {
		*n = r.number()
	}
	if news, _ := r.piece(); len(news) > 0 {
		m.News = append([]byte(nil), news...)
	}
	if r.damaged || m.Columns > tilesIn(m.Width) || m.Rows > tilesIn(m.Height) {
		return ErrDamaged
	}
	held := m.Tiles
	m.Tiles = make(map[Tile]*Cells, len(held))
	for tile := range m.Span.Tiles() {
		cells := held[tile]
		change, whole := r.piece()
		if whole {
			cells = new(Cells)
		}
		if r.damaged || cells == nil || cells.Apply(change) != nil {
			return ErrDamaged
		}
		m.Tiles[tile] = cells
	}
	return nil
}

// At returns a cell of the map in view, if the mirror has it. Coordinates beyond an edge wrap round.
func (m *Mirror) At(x, y int) (cell Cell, held bool) {
	if len(m.Tiles) == 0 {
		return 0, false
	}
	x, y = (x%m.Width+m.Width)%m.Width, (y%m.Height+m.Height)%m.Height
	cells := m.Tiles[Tile{m.Map, x / Side, y / Side}]
	if cells == nil {
		return 0, false
	}
	return cells[y%Side*Side+x%Side], true
}

type byteReader struct {
	rest    []byte
	damaged bool
}

func (r *byteReader) number() int {
	n, size := binary.Uvarint(r.rest)
	if size <= 0 || n > 1<<53 {
		r.damaged = true
		return 0
	}
	r.rest = r.rest[size:]
	return int(n)
}

func (r *byteReader) piece() (change []byte, whole bool) {
	lead := r.number()
	if lead/2 > len(r.rest) {
		r.damaged = true
		return nil, false
	}
	change, r.rest = r.rest[:lead/2], r.rest[lead/2:]
	return change, lead%2 == 1
}
