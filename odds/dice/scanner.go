package dice

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// A scanner reads the tokens of an expression, ignoring spaces and letter case. After its first error
// it matches nothing more, so the parser can return without checking for an error at each step.
type scanner struct {
	text   string
	offset int // never at a space
	err    error
}

// unicodeOperators translates the symbols in text that was copied from a rule book.
var unicodeOperators = map[rune]string{'−': "-", '–': "-", '×': "*", '÷': "/", '≤': "<=", '≥': ">="}

// skip advances by the given number of bytes, and then past any spaces.
func (s *scanner) skip(bytes int) {
	s.offset = len(s.text) - len(strings.TrimLeftFunc(s.text[s.offset+bytes:], unicode.IsSpace))
}

// accept consumes and returns the first of the tokens that comes next. It returns "" if none does.
func (s *scanner) accept(tokens ...string) string {
	for _, token := range tokens {
		lookahead := *s
		unmatched := token
		for matches := s.err == nil; matches && unmatched != ""; {
			r, size := utf8.DecodeRuneInString(lookahead.text[lookahead.offset:])
			next, isOperator := unicodeOperators[r]
			if !isOperator {
				next = string(unicode.ToLower(r))
			}
			unmatched, matches = strings.CutPrefix(unmatched, next)
			lookahead.skip(size)
		}
		if unmatched == "" {
			s.offset = lookahead.offset
			return token
		}
	}
	return ""
}

// number consumes an unsigned integer, if one comes next.
func (s *scanner) number() (n int, found bool) {
	start, end := s.offset, s.offset
	for ; s.err == nil && end < len(s.text) && '0' <= s.text[end] && s.text[end] <= '9'; end++ {
		n = 10*n + int(s.text[end]-'0')
		if n > maxValue {
			s.failAt(start, "this number is too large; the limit is %d", maxValue)
		}
	}
	s.skip(end - start)
	return n, end > start
}

// signedNumber consumes an integer, and fails if none comes next. The error calls the integer what.
func (s *scanner) signedNumber(what string) int {
	negative := s.accept("-", "+") == "-"
	n, found := s.number()
	if !found {
		s.failExpected(what)
	}
	if negative {
		return -n
	}
	return n
}

// failExpected reports that what was expected, but something else comes next.
func (s *scanner) failExpected(what string) {
	r, size := utf8.DecodeRuneInString(s.text[s.offset:])
	switch {
	case size == 0:
		s.failAt(s.offset, "the expression ends where %s should come", what)
	case r == '.':
		s.failAt(s.offset, "numbers must be whole; to multiply by 1.5, write *3/2")
	default:
		s.failAt(s.offset, "found %s where %s should come", fault.Quote(string(r)), what)
	}
}

// failAt records an error, unless there is one already.
func (s *scanner) failAt(offset int, format string, args ...any) {
	if s.err == nil {
		s.err = errorAt(offset, format, args...)
	}
}
