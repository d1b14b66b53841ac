package life

import (
	"bytes"
	"regexp"
	"unicode/utf8"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// David Bell's dblife writes plaintext with counts, as in "12.3O", after a command that moves the cursor.
var (
	dbLifeRow     = regexp.MustCompile(`^(\d*[.O])+$`)
	dbLifeCommand = regexp.MustCompile(`^(\d*[hjkl])+@!?$`)
)

// readPlaintext reads a .cells file: a picture, in which an empty line is an empty row.
func (r *parser) readPlaintext() error {
	y := 0
	for line := range r.lines {
		switch trimmed := bytes.TrimSpace(line); {
		case startsWith(trimmed, "!Name:") && !r.empty():
			return nil // a second pattern
		case startsWith(trimmed, "!") || startsWith(trimmed, "#"):
		case dbLifeCommand.Match(truncateLine(trimmed)):
		case bytes.ContainsAny(trimmed, "123456789") && dbLifeRow.Match(trimmed):
			if err := r.readRuns(bytes.ToLower(trimmed), &rleCursor{y: y}); err != nil {
				return err
			}
			y++
		default:
			if err := r.readPictureRow(line, 0, y); err != nil {
				return err
			}
			y++
		}
	}
	return nil
}

// readPictureRow reads a row that has one character for each cell, from x eastwards.
func (r *parser) readPictureRow(row []byte, x, y int) error {
	for start := 0; start < len(row); start += 64 {
		var cells uint64
		for i, symbol := range row[start:min(start+64, len(row))] {
			switch symbol {
			case 'O', 'o', '*', 'X', 'x':
				cells |= 1 << i
			case '.', ' ':
			default:
				return errBadSymbol(row[start+i:], `"." for dead and "O" or "*" for alive`)
			}
		}
		if err := r.addWord(x+start, y, cells); err != nil {
			return err
		}
	}
	return nil
}

// errBadSymbol returns an error about the first character of the text.
func errBadSymbol(text []byte, allowed string) error {
	_, size := utf8.DecodeRune(text)
	return fault.Newf("%s is not a cell of a two-state pattern; use %s", quote(text[:size]), allowed)
}
