package live

import "github.com/ludoprobe/ludoprobe/internal/world/tilecodec"

// compose makes the viewer's next message, unless there is nothing to tell yet.
func (v *Viewer) compose(latest *frame, want tilecodec.Span) bool {
	if want == v.span && v.sent > 0 {
		next := latest.after(v.serial)
		for next != nil && next.quiet && next.has(want) {
			v.serial, next = next.serial, latest.after(next.serial)
		}
		if v.serial == latest.serial {
			return false
		}
		if next != nil && v.write(next, want, nil) {
			return true
		}
	}
	if v.write(latest.step, want, latest.tiles) {
		return true
	}
	// The tiles are on their way, unless the world is in trouble: then the client gets that news alone.
	return latest.status.Trouble != "" && v.serial != latest.serial && v.write(latest.step, tilecodec.Span{}, nil)
}

func (s *step) has(span tilecodec.Span) bool {
	for tile := range span.Tiles() {
		if _, known := s.changes[tile]; !known {
			return false
		}
	}
	return true
}

// write makes the message that brings the client to a step. It fails if that needs a whole tile that is not given.
func (v *Viewer) write(to *step, span tilecodec.Span, tiles map[tilecodec.Tile]*painted) bool {
	header := tilecodec.Header{Tick: to.status.Tick, Actions: to.status.Actions, Span: span}
	if v.sent == 0 || to.status.Pace != v.status.Pace || to.status.Trouble != v.status.Trouble {
		header.News = to.news
	}
	const keptRoom = 4 << 10 // enough for changes; the room for a whole view is given back
	if cap(v.message) > keptRoom {
		v.message = nil
	}
	v.message = header.Append(v.message[:0])
	for tile := range span.Tiles() {
		held := span == v.span || v.span.Has(tile)
		change, known := to.changes[tile]
		switch {
		case held && to.serial == v.serial:
			v.message = tilecodec.AppendPiece(v.message, nil, false)
		case held && to.serial == v.serial+1 && known:
			v.message = tilecodec.AppendPiece(v.message, change, false)
		case tiles[tile] != nil:
			v.message = tilecodec.AppendPiece(v.message, tiles[tile].whole(), true)
		default:
			return false
		}
	}
	v.serial, v.span, v.status = to.serial, span, to.status
	return true
}
