package fault

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Longer names are too slow to compare, and longer lists are too long to read.
const (
	maxGuessLength = 100
	maxListed      = 12
)

// Unknown returns the fault for a name that is not among the known ones, such as
//
//	unknown world "smal"; did you mean "small"?
func Unknown(what, name string, known []string) error {
	if guess := Nearest(name, known); guess != "" {
		return Newf("unknown %s %s; did you mean %q?", what, Quote(name), guess)
	}
	if len(known) > maxListed {
		return Newf("unknown %s %s", what, Quote(name))
	}
	return Newf("unknown %s %s; use %s", what, Quote(name), JoinOr(known))
}

// Nearest returns the known name with the smallest edit distance to name, or "" if none is close.
func Nearest(name string, known []string) string {
	if len(name) > maxGuessLength {
		return ""
	}
	length := utf8.RuneCountInString(name)
	nearest := ""
	best := (length+2)/3 + 1 // up to a third of the letters may be wrong
	for _, candidate := range known {
		distance := levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(candidate))
		if distance < best && distance < length {
			nearest, best = candidate, distance
		}
	}
	return nearest
}

// JoinOr lists options as "a, b or c".
func JoinOr(options []string) string { return JoinList(options, "or") }

// JoinList lists items with commas, and a word such as "and" before the last.
func JoinList(items []string, word string) string {
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + " " + word + " " + items[last]
}

var passwordPattern = regexp.MustCompile(`(://[^:/]*:).*@`)

// Quote prepares a user's text for a message: quoted, truncated, and with control codes escaped.
// A password in a URL is hidden.
func Quote(text string) string {
	const maxLength = 40
	text = passwordPattern.ReplaceAllString(text, "$1…@")
	return fmt.Sprintf("%q", Truncate(text, maxLength))
}

// Truncate truncates a text to maxLength characters, and adds an ellipsis if it did.
func Truncate(text string, maxLength int) string {
	if short := fmt.Sprintf("%.*s", maxLength, text); short != text {
		return short + "…"
	}
	return text
}
