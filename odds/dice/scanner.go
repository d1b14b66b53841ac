package dice

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// A scanner reads an expression, whatever its spaces and letter case. After its first mistake it reads nothing
// more, so a parser unwinds without having to check each step.
type scanner struct {
	text string
	at   int // never at a space
	err  error
}

// typeset are the signs that come with text copied from a rule book.
var typeset = map[rune]string{'−': "-", '–': "-", '×': "*", '÷': "/", '≤': "<=", '≥': ">="}

// place is for use beside a call that reads on: Go orders calls, but not a field among them.
func (s *scanner) place() int { return s.at }

func (s *scanner) skip(bytes int) {
	s.at = len(s.text) - len(strings.TrimLeftFunc(s.text[s.at+bytes:], unicode.IsSpace))
}

// take reads the first of the words that comes next, and returns it, or "" if none does.
func (s *scanner) take(words ...string) string {
	for _, word := range words {
		ahead, rest := *s, word
		for matches := s.err == nil; matches && rest != ""; {
			r, size := utf8.DecodeRuneInString(ahead.text[ahead.at:])
			sign, isTypeset := typeset[r]
			if !isTypeset {
				sign = string(unicode.ToLower(r))
			}
			rest, matches = strings.CutPrefix(rest, sign)
			ahead.skip(size)
		}
		if rest == "" {
			s.at = ahead.at
			return word
		}
	}
	return ""
}

// number reads a whole number with no sign, if one comes next.
func (s *scanner) number() (n int, found bool) {
	start, end := s.at, s.at
	for ; s.err == nil && end < len(s.text) && '0' <= s.text[end] && s.text[end] <= '9'; end++ {
		if n = 10*n + int(s.text[end]-'0'); n > maxValue {
			s.failAt(start, "this number is too large; the limit is %d", maxValue)
		}
	}
	s.skip(end - start)
	return n, end > start
}

// signed reads a whole number that must come next.
func (s *scanner) signed(what string) int {
	negative := s.take("-", "+") == "-"
	n, found := s.number()
	if !found {
		s.want(what)
	}
	if negative {
		return -n
	}
	return n
}

// want fails, since something else comes next.
func (s *scanner) want(what string) {
	r, size := utf8.DecodeRuneInString(s.text[s.at:])
	switch {
	case size == 0:
		s.failAt(s.at, "the expression ends where %s should come", what)
	case r == '.':
		s.failAt(s.at, "numbers must be whole; for one and a half times, write *3/2")
	default:
		s.failAt(s.at, "found %s where %s should come", fault.Quote(string(r)), what)
	}
}

func (s *scanner) failAt(at int, format string, args ...any) {
	if s.err == nil {
		s.err = mistakef(at, format, args...)
	}
}
