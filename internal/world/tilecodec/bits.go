package tilecodec

import "math/bits"

// A bitWriter fills each byte from its lowest bit.
type bitWriter struct {
	bytes   []byte
	pending uint64
	count   int
}

func (w *bitWriter) write(value, width int) {
	w.pending |= uint64(value) << w.count
	for w.count += width; w.count >= 8; w.count -= 8 {
		w.bytes = append(w.bytes, byte(w.pending))
		w.pending >>= 8
	}
}

// unary writes n zeros and a one.
func (w *bitWriter) unary(n int) {
	for ; n > 31; n -= 31 {
		w.write(0, 31)
	}
	w.write(1<<n, n+1)
}

// places writes a rising list of a tile's cells: its length in Elias's gamma code, then each gap in Rice's.
func (w *bitWriter) places(list []uint16) {
	n := len(list) + 1
	width := bits.Len(uint(n)) - 1
	w.unary(width)
	w.write(n-1<<width, width)
	next, low := 0, lowBits(len(list))
	for _, at := range list {
		gap := int(at) - next
		w.unary(gap >> low)
		w.write(gap&(1<<low-1), low)
		next = int(at) + 1
	}
}

// lowBits is the parameter of Rice's code that suits the mean gap between some places.
func lowBits(places int) int { return max(0, bits.Len(uint(area/(places+1)))-1) }

func (w *bitWriter) finish() []byte {
	w.write(0, 7)
	return w.bytes
}

// A bitReader goes on past damage, which it notes.
type bitReader struct {
	bytes   []byte
	at      int
	damaged bool
}

func (r *bitReader) bit() int {
	if r.at >= 8*len(r.bytes) {
		r.damaged = true
		return 1
	}
	r.at++
	return int(r.bytes[(r.at-1)/8] >> ((r.at - 1) % 8) & 1)
}

func (r *bitReader) read(width int) (value int) {
	for i := range width {
		value |= r.bit() << i
	}
	return value
}

func (r *bitReader) unary() (n int) {
	for r.bit() == 0 {
		n++
	}
	return n
}

func (r *bitReader) places() (list []int) {
	width := min(r.unary(), bits.Len(area))
	n := 1<<width + r.read(width) - 1
	at, low := -1, lowBits(n)
	for range n {
		high := r.unary()
		if at += 1 + high<<low + r.read(low); at >= area {
			r.damaged = true
			break
		}
		list = append(list, at)
	}
	return list
}
