package fault

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Beyond these sizes a guess costs too much, and a list no longer helps.
const (
	longestGuessed = 100
	mostListed     = 12
)

// Unknown returns the fault for a name that is not among the known ones, such as
//
//	unknown world "smal"; did you mean "small"?
func Unknown(what, name string, known []string) error {
	if guess := Nearest(name, known); guess != "" {
		return Newf("unknown %s %s; did you mean %q?", what, Quote(name), guess)
	}
	if len(known) > mostListed {
		return Newf("unknown %s %s", what, Quote(name))
	}
	return Newf("unknown %s %s; use %s", what, Quote(name), Either(known))
}

// Nearest returns the known name that name is most likely a slip for, or "" if none is close.
func Nearest(name string, known []string) string {
	if len(name) > longestGuessed {
		return ""
	}
	letters := utf8.RuneCountInString(name)
	nearest, least := "", (letters+2)/3+1
	for _, candidate := range known {
		slips := levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(candidate))
		if slips < least && slips < letters {
			nearest, least = candidate, slips
		}
	}
	return nearest
}

// Either lists options as "a, b or c".
func Either(options []string) string { return Series(options, "or") }

// Series lists items with commas, and a word such as "and" before the last.
func Series(items []string, word string) string {
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + " " + word + " " + items[last]
}

var password = regexp.MustCompile(`(://[^:/]*:).*@`)

// Quote makes a user's text fit for a message: in quotes, cut short, and with no control codes.
// If it is an address with a password, that is hidden.
func Quote(text string) string {
	const longest = 40
	text = password.ReplaceAllString(text, "$1…@")
	return fmt.Sprintf("%q", Shorten(text, longest))
}

// Shorten cuts a text to so many characters, and marks the cut.
func Shorten(text string, letters int) string {
	if short := fmt.Sprintf("%.*s", letters, text); short != text {
		return short + "…"
	}
	return text
}
