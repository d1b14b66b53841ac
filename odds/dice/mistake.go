package dice

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// A mistake is a fault at one place in an expression.
type mistake struct {
	expression string
	at         int // in bytes
	cause      error
}

func mistakef(at int, format string, args ...any) error {
	return &mistake{at: at, cause: fmt.Errorf(format, args...)}
}

func (m *mistake) Error() string {
	const reach = 36 // how much is shown on each side of the caret
	before, after := visible(m.expression[:m.at]), visible(m.expression[m.at:])
	if len(before) > reach {
		before = append([]rune("…"), before[len(before)-reach:]...)
	}
	if len(after) > reach {
		after = append(after[:reach], '…')
	}
	return fmt.Sprintf("%v\n  %s%s\n  %s^", m.cause, string(before), string(after), strings.Repeat(" ", len(before)))
}

func (m *mistake) Unwrap() []error { return []error{m.cause, fault.Newf("%v", m.Error())} }

// visible keeps control codes away from the terminal.
func visible(text string) []rune {
	return []rune(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case !unicode.IsPrint(r):
			return unicode.ReplacementChar
		}
		return r
	}, text))
}
