package life

import (
	"bytes"
	"errors"
	"regexp"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// Parse reads a pattern in RLE, plaintext, Life 1.05, Life 1.06, MCell or two-state macrocell, gzipped or
// not. The contents tell which. Of two patterns it takes the first.
func Parse(file []byte) (*Pattern, error) { return parseFile(file, false) }

// ParseCells is like [Parse], for a caller that will set the rule itself. It accepts a file
// whose rule or topology is not supported.
func ParseCells(file []byte) (*Pattern, error) { return parseFile(file, true) }

func parseFile(file []byte, ignoresRule bool) (*Pattern, error) {
	text, err := decodeText(file)
	if err != nil {
		return nil, err
	}
	r := &parser{rest: text, ignoresRule: ignoresRule, pattern: Pattern{Rule: Conway}}
	if err := r.parse(); err != nil {
		var f *fault.Fault
		if errors.As(err, &f) {
			f.Line = r.line
		}
		return nil, err
	}
	if r.pattern.words == nil {
		r.finish(&r.pattern)
	}
	return &r.pattern, nil
}

// A parser reads a file line by line. Its errors are reported at the current line.
type parser struct {
	rest []byte
	line int

	ignoresRule bool // an unsupported rule or topology is not an error

	pattern Pattern
	patternBuilder
}

// lines yields the lines that are left, without the space at their ends.
func (r *parser) lines(yield func([]byte) bool) {
	for len(r.rest) > 0 {
		var line []byte
		line, r.rest, _ = bytes.Cut(r.rest, []byte("\n"))
		r.line++
		if !yield(bytes.TrimRightFunc(line, isBlank)) {
			return
		}
	}
}

// isBlank reports whether r is a space or a control code, such as the Ctrl-Z that ends a DOS file.
func isBlank(r rune) bool { return r <= ' ' }

// maxHeaderLength limits how much of a line is matched to a regular expression, so that a bad file is refused
// quickly.
const maxHeaderLength = 1000

func truncateLine(line []byte) []byte { return line[:min(len(line), maxHeaderLength)] }

const formatNames = "RLE, plaintext, Life 1.05, Life 1.06, MCell or macrocell"

var (
	rleRuns     = regexp.MustCompile(`^[\dboxy.A$\s]+(!|$)`)
	pictureRow  = regexp.MustCompile(`^[.*OoXx ]+$`)
	coordinates = regexp.MustCompile(`^[-+]?\d+\s+[-+]?\d+$`)
)

// parse detects the format from the first line that identifies it, and calls that format's reader.
func (r *parser) parse() error {
	ahead, isLife105 := parser{rest: r.rest}, false
	for line := range ahead.lines {
		line = bytes.TrimSpace(line)
		start := truncateLine(line)
		switch {
		case startsWith(line, "[M2]"):
			return r.readMacrocell()
		case startsWith(line, "#MCell"):
			return r.readMCell()
		case startsWith(r.rest, "PK\x03\x04"):
			return fault.Newf("this is a zip archive; unpack it, and name one of its patterns")
		case startsWith(line, "#Life 1.05"), startsWith(line, "#Life 1.06"), startsWith(line, "#P"):
			isLife105 = true
		case len(line) == 0 || line[0] == '#':
		case coordinates.Match(start), isLife105 && !rleHeader.Match(start) && !bytes.ContainsAny(start, "$!"):
			return r.readLife105Or106()
		case line[0] == '!' || pictureRow.Match(start) && !bytes.ContainsAny(line, "$!"):
			return r.readPlaintext()
		case rleHeader.Match(start) || rleRuns.Match(start):
			return r.readRLE()
		default:
			r.line = ahead.line
			return fault.Newf(`%s starts no pattern in %s; if it is a comment, put "#C" before it`,
				quote(line), formatNames)
		}
	}
	if isLife105 {
		return r.readLife105Or106()
	}
	return fault.Newf("the file holds no pattern; it must be %s", formatNames)
}

// readRule takes the rule that the file names.
func (r *parser) readRule(text []byte) error {
	if len(text) > maxHeaderLength {
		return r.unlessRuleIgnored(fault.Newf("rule %s is too long to be a B/S rule, such as B3/S23", quote(text)))
	}
	return r.unlessRuleIgnored(r.pattern.SetRule(string(text)))
}

func (r *parser) unlessRuleIgnored(err error) error {
	if r.ignoresRule {
		return nil
	}
	return err
}

// startsWith is a case-insensitive bytes.HasPrefix.
func startsWith(line []byte, start string) bool {
	return len(line) >= len(start) && bytes.EqualFold(line[:len(start)], []byte(start))
}

func quote(text []byte) string { return fault.Quote(string(truncateLine(text))) }
