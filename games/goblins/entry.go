package goblins

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// Limits on entries.
const (
	MaxTribes     = 1000 // in a contest or a game
	MaxNameLength = 20   // in characters
	MaxSwitchWeek = 3000

	maxPlayerLength    = 100
	maxTribesPerPlayer = 2
)

// An Entry is a tribe's strategy: the shares into which its villages split their budget, in whole
// percentages. Tech, Exp and Eco apply before SwitchWeek, and the three New shares from that week on.
type Entry struct {
	Name       string `json:"name"`
	Player     string `json:"player,omitempty"` // who entered it, if known
	Tech       int    `json:"tech"`             // military science
	Exp        int    `json:"exp"`              // expansion and attack
	Eco        int    `json:"eco"`              // growth and civil science
	SwitchWeek int    `json:"switch_week"`
	NewTech    int    `json:"new_tech"`
	NewExp     int    `json:"new_exp"`
	NewEco     int    `json:"new_eco"`
}

// A Remark is an error or a warning that [Review] found in a list of entries.
type Remark struct {
	Entry   int    // the index of the entry that it is about
	Earlier int    // the index of the earlier entry that this one conflicts with, or -1
	Warning bool   // true if the entry may still play
	Text    string // the message, which starts by naming the tribe
}

// Review checks entries against the contest's rules. It returns every error and warning, in the entries' order.
func Review(entries []Entry) []Remark {
	var remarks []Remark
	// The indexes of the entries seen so far.
	firstByName := map[string]int{}
	firstByStrategy := map[Entry]int{}
	byPlayer := map[string][]int{}

	for i, e := range entries {
		prefix := "tribe " + fault.Quote(e.Name) + ": "
		addError := func(earlier int, text string) {
			remarks = append(remarks, Remark{Entry: i, Earlier: earlier, Text: prefix + text})
		}
		for _, problem := range e.problems() {
			addError(-1, problem)
		}

		if first, taken := firstByName[nameKey(e.Name)]; taken {
			addError(first, "names must differ by more than letter case, and there is already a tribe "+
				fault.Quote(entries[first].Name))
		} else if e.Name != "" {
			firstByName[nameKey(e.Name)] = i
		}

		if player := nameKey(e.Player); player != "" {
			if own := byPlayer[player]; len(own) >= maxTribesPerPlayer {
				addError(own[1], fmt.Sprintf("a player may enter at most two tribes, and %s already has %s and %s",
					fault.Quote(e.Player), fault.Quote(entries[own[0]].Name), fault.Quote(entries[own[1]].Name)))
			}
			byPlayer[player] = append(byPlayer[player], i)
		}

		if first, copied := firstByStrategy[e.strategy()]; copied {
			text := "it may be a copy, as it has the same seven numbers as " + fault.Quote(entries[first].Name)
			remarks = append(remarks, Remark{Entry: i, Earlier: first, Warning: true, Text: prefix + text})
		} else {
			firstByStrategy[e.strategy()] = i
		}
	}
	return remarks
}

// checkEntries returns the errors that Review finds, joined into one. It ignores warnings.
func checkEntries(entries []Entry) error {
	var errs []error
	for _, remark := range Review(entries) {
		if !remark.Warning {
			errs = append(errs, fault.Newf("%s", remark.Text))
		}
	}
	return fault.InField("entries", errors.Join(errs...))
}

// problems lists the errors that do not depend on the other entries.
func (e Entry) problems() []string {
	var problems []string
	if strings.TrimSpace(e.Name) == "" {
		problems = append(problems, fmt.Sprintf("the name is empty; it needs 1 to %d characters", MaxNameLength))
	}
	problems = append(problems, nameProblems("the name", e.Name, MaxNameLength)...)
	problems = append(problems, nameProblems("the player's name", e.Player, maxPlayerLength)...)
	problems = append(problems, shareProblems("", e.Tech, e.Exp, e.Eco)...)
	if e.SwitchWeek < 1 || e.SwitchWeek > MaxSwitchWeek {
		problems = append(problems, fmt.Sprintf("switch_week is %d; it must be 1 to %d", e.SwitchWeek, MaxSwitchWeek))
	}
	return append(problems, shareProblems("new_", e.NewTech, e.NewExp, e.NewEco)...)
}

func nameProblems(label, name string, maxLength int) (problems []string) {
	if length := utf8.RuneCountInString(norm.NFC.String(name)); length > maxLength {
		problems = append(problems, fmt.Sprintf("%s has %d characters; the maximum is %d", label, length, maxLength))
	}
	if !utf8.ValidString(name) || strings.ContainsFunc(name, isControl) {
		problems = append(problems, label+" has a line break or a control character; use only printable characters")
	}
	return problems
}

// isControl reports whether r could send commands to a terminal, break a line or reverse the text around it.
func isControl(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

func shareProblems(prefix string, tech, exp, eco int) (problems []string) {
	names := [...]string{prefix + "tech", prefix + "exp", prefix + "eco"}
	for i, share := range [...]int{tech, exp, eco} {
		if share < 0 || share > 100 {
			problems = append(problems, fmt.Sprintf("%s is %d; a share must be 0 to 100", names[i], share))
		}
	}
	if sum := tech + exp + eco; problems == nil && sum > 100 {
		problems = append(problems, fmt.Sprintf("%s %d + %s %d + %s %d is %d; the maximum is 100",
			names[0], tech, names[1], exp, names[2], eco, sum))
	}
	return problems
}

// strategy returns the entry without its names, so that entries that play identically compare equal.
func (e Entry) strategy() Entry {
	e.Name = ""
	e.Player = ""
	return e
}

// nameKey returns the same key for names that differ only in letter case or Unicode normal form.
func nameKey(name string) string {
	return norm.NFC.String(cases.Fold().String(norm.NFD.String(name)))
}

// sortedByName returns a sorted copy of the entries. Sorting makes results independent of the input's order.
func sortedByName(entries []Entry) []Entry {
	return slices.SortedFunc(slices.Values(entries), func(a, b Entry) int {
		return strings.Compare(nameKey(a.Name), nameKey(b.Name))
	})
}
