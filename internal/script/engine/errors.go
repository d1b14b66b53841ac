package engine

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/fault/remoteerr"
	"github.com/ludoprobe/ludoprobe/lab"
)

// tooLargef returns an error that wraps lab.ErrTooLarge, so that callers can fall back on sampling.
func tooLargef(format string, args ...any) error {
	return fmt.Errorf("%w: %s", lab.ErrTooLarge, fmt.Sprintf(format, args...))
}

// scriptError converts any error that a script caused into faults that have its file name and line.
func (g *Game) scriptError(err error) error {
	if syntaxErr, ok := errors.AsType[syntax.Error](err); ok {
		return g.errorAt(syntaxErr.Pos.Line, errors.New(syntaxErr.Msg))
	}
	if resolveErrs, ok := errors.AsType[resolve.ErrorList](err); ok {
		var faults []error
		for _, e := range resolveErrs {
			faults = append(faults, fault.Atf(g.source.Name, int(e.Pos.Line), "%s", withHint(withSuggestion(e.Msg))))
		}
		return errors.Join(faults...)
	}
	if evalErr, ok := errors.AsType[*starlark.EvalError](err); ok {
		return g.errorAt(innermostLine(evalErr.CallStack), err)
	}
	return g.errorAt(0, err)
}

// errorAt returns err as a fault at a line of the script. The fault keeps the inputs that err mentions,
// and matches lab.ErrTooLarge if err does.
func (g *Game) errorAt(line int32, err error) error {
	located := fault.Atf(g.source.Name, int(line), "%v", readableError{err})
	if errors.Is(err, lab.ErrTooLarge) {
		return remoteerr.TooLarge(located)
	}
	return located
}

// A readableError adapts an error's message for the script's author.
// It wraps the error so that package fault can still find the inputs that the message mentions.
type readableError struct{ cause error }

func (e readableError) Error() string {
	// Starlark puts this before the reason given to Thread.Cancel, and has no typed error for it.
	message := strings.ReplaceAll(e.cause.Error(), "Starlark computation cancelled: ", "")
	return withHint(Printable(message))
}

func (e readableError) Unwrap() error { return e.cause }

// innermostLine returns the line of the innermost call that is in the script. Built-in functions have no lines.
func innermostLine(stack starlark.CallStack) int32 {
	for _, frame := range slices.Backward(stack) {
		if frame.Pos.Line > 0 {
			return frame.Pos.Line
		}
	}
	return 0
}

// withSuggestion adds "did you mean" to Starlark's message about an undefined name.
// Starlark's own suggestions leave out the built-in functions.
func withSuggestion(message string) string {
	name, isUndefined := strings.CutPrefix(message, "undefined: ")
	hasSuggestion := strings.Contains(name, " ")
	if !isUndefined || hasSuggestion {
		return message
	}
	nearest := fault.Nearest(name, append(predeclaredNames(), starlark.Universe.Keys()...))
	if nearest == "" {
		return message
	}
	return fmt.Sprintf("%s (did you mean %s?)", message, nearest)
}

// hints say what to write instead, for common mistakes that Starlark's messages do not explain. Most are habits
// from Python. The patterns depend on Starlark's wording, so testdata/hints.star in package script tests each one.
var hints = []struct{ pattern, hint string }{
	{`^got (import|from),`, "a script cannot import modules; math and the dice functions are built in"},
	{`^undefined: random`, "for a random result, write roll(die(6)) or roll(chance(1, 3))"},
	{`^undefined: round\b`, "write math.round"},
	{`^got '\*\*', want`, "for a power, write math.pow(x, y)"},
	{`^got is,`, "write == or !="},
	{`^got for, want '[,)]'`, "put [ ] around a loop inside a call, as in sum([x for x in xs])"},
	{`^\S+ does not associate with`, "to test a range, write a < b and b < c"},
	{`^not an identifier`, `if the name is a keyword, such as def or class, write getattr(unit, "def")`},
	{`^can't assign to \S+ field of struct`, "make a changed copy, as in state + struct(hp = 2)"},
	{`^unhandled index operation struct`, "use a dot to get a field, as in p.attackers"},
	{
		`^unknown binary op: (bool \S+ (int|float|bool)|(int|float) \S+ bool)`,
		"use int( ) to convert True or False to 1 or 0",
	},
	{
		`^(unknown binary op: |\w+: )?(distribution \S+ \w+|\w+ [-+*/<>=%]+ distribution)\b`,
		"put roll( ) around the distribution to get an outcome",
	},
}

func withHint(message string) string {
	for _, h := range hints {
		if regexp.MustCompile(h.pattern).MatchString(message) {
			return message + "; " + h.hint
		}
	}
	return message
}

// Printable makes a script's text safe to show in a terminal. It shortens long text, and replaces line breaks
// and control characters with spaces.
func Printable(text string) string {
	const maxLength = 500
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return ' '
	}, fault.Truncate(text, maxLength))
}
