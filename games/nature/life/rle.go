package life

import (
	"bytes"
	"regexp"
	"strconv"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

var rleHeader = regexp.MustCompile(`(?i)^x\s*=\s*(\d+)\s*,?\s*y\s*=\s*(\d+)\s*,?\s*(?:rule\s*=\s*(.*))?$`)

// bytesPerWord is a little under what a soup has, so that its pieces are never moved to make room.
const bytesPerWord = 28

// An rleCursor is how far the runs have got. A count may be on one line and its cell on the next.
type rleCursor struct {
	x, y, count int
	ended       bool
}

func (r *parser) readRLE() error {
	var at rleCursor
	r.words = make([]cellWord, 0, len(r.rest)/bytesPerWord)
	for line := range r.lines {
		var err error
		switch line = bytes.TrimSpace(line); {
		case bytes.HasPrefix(line, []byte("#r ")):
			err = r.pattern.setRule(line[3:])
		case len(line) == 0 || line[0] == '#':
		case (line[0] == 'x' || line[0] == 'X') && at == rleCursor{}:
			err = r.readRLEHeader(line)
		default:
			err = r.readRuns(line, &at)
		}
		if err != nil || at.ended {
			return err
		}
	}
	if lastRow := r.bottom - 1; at.count > 0 || at.y < lastRow || at.y == lastRow && at.x == 0 {
		return fault.Newf(`the pattern stops before its last row is done, and with no "!"; the file may be cut short`)
	}
	return nil
}

// readRLEHeader starts with the declared box, to keep the margins. Real files overrun it, so it may yet grow.
func (r *parser) readRLEHeader(line []byte) error {
	parts := rleHeader.FindSubmatch(truncateLine(line))
	if parts == nil {
		return fault.Newf(`the header is %s; it must be like "x = 3, y = 3, rule = B3/S23"`, quote(line))
	}
	if rule := parts[3]; len(rule) > 0 {
		if err := r.pattern.setRule(rule); err != nil {
			return err
		}
	}
	// Too many digits give the largest int, which the check refuses.
	r.right, _ = strconv.Atoi(string(parts[1]))
	r.bottom, _ = strconv.Atoi(string(parts[2]))
	return r.check()
}

func (r *parser) readRuns(line []byte, at *rleCursor) error {
	for len(line) > 0 && !at.ended {
		if at.count == 0 {
			if cells, width, taken := decodeShortRuns(line); taken > 0 {
				if err := r.addWord(at.x, at.y, cells); err != nil {
					return err
				}
				at.x, line = at.x+width, line[taken:]
				continue
			}
		}
		if err := r.readSymbol(line, at); err != nil {
			return err
		}
		line = line[1:]
	}
	return nil
}

// readSymbol acts on the first character of the text.
func (r *parser) readSymbol(text []byte, at *rleCursor) (err error) {
	run := max(at.count, 1)
	switch symbol := text[0]; symbol {
	case ' ', '\t':
		return nil
	case '0', '1', '2', '3', '4', '5', '6', '7', '8', '9':
		if at.count = 10*at.count + int(symbol-'0'); at.count > MaxSide {
			return fault.Newf("a run is longer than %d cells, which is the most that a pattern may have on a side", MaxSide)
		}
		return nil
	case 'b', '.':
		at.x += run
	case 'o', 'A':
		err = r.addRun(at.x, at.y, run)
		at.x += run
	case '$':
		at.x, at.y = 0, at.y+run
	case '!':
		at.ended = true
	default:
		return errBadSymbol(text, `"b" or "." for dead and "o" or "A" for alive`)
	}
	at.count = 0
	return err
}
