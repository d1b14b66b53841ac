package life

import (
	"bytes"
	"regexp"
	"strconv"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// The parts of a header such as "x = 3, y = 3, rule = B3/S23". Any may be missing, and other keys are ignored.
var (
	rleHeader = regexp.MustCompile(`(?i)^(x|y|rule)\s*=`)
	rleSide   = regexp.MustCompile(`(?i)(?:^|[^a-z_])([xy])\s*=\s*(\d+)`)
	// A rule may hold commas and spaces. It ends at the next key, or at a remark in words.
	rleRule = regexp.MustCompile(`(?i)(?:^|[^a-z_])(?:rule[a-z]*\s*=|rule\s|r\s*=)\s*(.*?)[,;\s]*` +
		`(?:$|[,;\s][a-z_]\w*\s*=|\s(?:[#(]|[a-z]{3,}\b))`)
)

// An rleCursor is the state of the RLE reader between lines. A count may be on one line and its cell on the next.
type rleCursor struct {
	x, y, count int
	ended       bool
}

func (r *parser) readRLE() error {
	var at rleCursor
	for line := range r.lines {
		var err error
		switch line = bytes.TrimSpace(line); {
		case bytes.HasPrefix(line, []byte("#r ")):
			err = r.readRule(line[3:])
		case len(line) == 0 || line[0] == '#':
		case at == rleCursor{} && rleHeader.Match(truncateLine(line)):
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

// readRLEHeader starts the bounding box at the declared size, to keep any empty margins. The box can still grow,
// because real files have cells outside it.
func (r *parser) readRLEHeader(line []byte) error {
	line = truncateLine(line)
	if rule := rleRule.FindSubmatch(line); rule == nil && bytes.ContainsRune(line, '/') {
		return fault.Newf(`the header is %s; it must be like "x = 3, y = 3, rule = B3/S23"`, quote(line))
	} else if rule != nil && len(rule[1]) > 0 {
		if err := r.readRule(rule[1]); err != nil {
			return err
		}
	}
	for _, side := range rleSide.FindAllSubmatch(line, -1) {
		length, _ := strconv.Atoi(string(side[2])) // too many digits give the largest int, which the check refuses
		if startsWith(side[1], "x") {
			r.right = length
		} else {
			r.bottom = length
		}
	}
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

const rleSymbols = `"b" or "." for dead and "o" or "A" for alive`

// readSymbol is the slow path of the RLE reader. It handles the first character of the text.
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
	case 'p', 'q', 'r', 's', 't', 'u', 'v', 'w', 'x', 'y':
		// Before a capital, these name a state above 24. Alone, they mark live cells of special interest.
		if len(text) > 1 && 'A' <= text[1] && text[1] <= 'X' {
			return errBadSymbol(text, rleSymbols)
		}
		fallthrough
	case 'o', 'A':
		err = r.addRun(at.x, at.y, run)
		at.x += run
	case '$':
		at.x, at.y = 0, at.y+run
	case '!':
		at.ended = true
	default:
		return errBadSymbol(text, rleSymbols)
	}
	at.count = 0
	return err
}
