package engine

import (
	"errors"
	"fmt"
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

func tooLargef(format string, args ...any) error {
	return fmt.Errorf("%w: %s", lab.ErrTooLarge, fmt.Sprintf(format, args...))
}

// faultOf turns any error that a script caused into faults with its file and line.
func (g *Game) faultOf(err error) error {
	var (
		unreadable syntax.Error
		unresolved resolve.ErrorList
		failed     *starlark.EvalError
	)
	switch {
	case errors.As(err, &unreadable):
		return g.faultAt(unreadable.Pos.Line, errors.New(unreadable.Msg))
	case errors.As(err, &unresolved):
		var faults []error
		for _, e := range unresolved {
			faults = append(faults, fault.Atf(g.source.Name, int(e.Pos.Line), "%s", withAdvice(withGuess(e.Msg))))
		}
		return errors.Join(faults...)
	case errors.As(err, &failed):
		return g.faultAt(innermostLine(failed.CallStack), err)
	}
	return g.faultAt(0, err)
}

func (g *Game) faultAt(line int32, err error) error {
	problem := strings.ReplaceAll(err.Error(), "Starlark computation cancelled: ", "")
	placed := fault.Atf(g.source.Name, int(line), "%s", withAdvice(Printable(problem)))
	if errors.Is(err, lab.ErrTooLarge) {
		return remoteerr.TooLarge(placed)
	}
	return placed
}

// withGuess adds a guess from the vocabulary, which Starlark's own guesses leave out.
func withGuess(problem string) string {
	name, undefined := strings.CutPrefix(problem, "undefined: ")
	if guess := fault.Nearest(name, append(predeclaredNames(), starlark.Universe.Keys()...)); undefined && guess != "" && !strings.Contains(name, " ") {
		return fmt.Sprintf("%s (did you mean %s?)", problem, guess)
	}
	return problem
}

// innermostLine passes over built-in functions, which have no lines.
func innermostLine(stack starlark.CallStack) int32 {
	for _, frame := range slices.Backward(stack) {
		if frame.Pos.Line > 0 {
			return frame.Pos.Line
		}
	}
	return 0
}

// Printable keeps a script's text to one line of reasonable length, which cannot steer a terminal.
func Printable(text string) string {
	const longest = 500
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return ' '
	}, fault.Shorten(text, longest))
}
