package life

import (
	"bufio"
	"fmt"
	"io"
	"math/bits"
	"strconv"
)

const maxLineLength = 70

// WriteRLE writes the whole torus with its rule, so that reading it back puts every cell where it was.
func (g *Grid) WriteRLE(w io.Writer) error {
	out := runWriter{w: bufio.NewWriter(w)}
	_, out.err = fmt.Fprintf(out.w, "x = %d, y = %d, rule = %s:T%[1]d,%[2]d\n", g.width, g.height, g.rule)
	var row []uint64
	for y, lastRow := 0, 0; y < g.height && out.err == nil; y++ {
		row = g.AppendRow(row[:0], y)
		for x := 0; ; {
			start := nextDifferent(row, x, 0)
			if start >= g.width {
				break
			}
			end := nextDifferent(row, start, ^uint64(0))
			out.run(y-lastRow, '$')
			out.run(start-x, 'b')
			out.run(end-start, 'o')
			x, lastRow = end, y
		}
	}
	out.run(1, '!')
	out.endLine()
	return out.w.Flush()
}

// nextDifferent returns the first cell from x on that differs from the bits of skip, or the end of the row.
func nextDifferent(row []uint64, x int, skip uint64) int {
	for ; x < 64*len(row); x = x&^63 + 64 {
		if others := (row[x/64] ^ skip) >> (x % 64); others != 0 {
			return x + bits.TrailingZeros64(others)
		}
	}
	return x
}

// A runWriter breaks lines between runs. Its bufio.Writer keeps the first error for Flush.
type runWriter struct {
	w    *bufio.Writer
	line []byte
	err  error
}

func (r *runWriter) run(length int, symbol byte) {
	if length == 0 {
		return
	}
	if len(r.line) > maxLineLength-len("65536o") {
		r.endLine()
	}
	if length > 1 {
		r.line = strconv.AppendInt(r.line, int64(length), 10)
	}
	r.line = append(r.line, symbol)
}

func (r *runWriter) endLine() {
	_, r.err = r.w.Write(append(r.line, '\n'))
	r.line = r.line[:0]
}
