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

	maxPlayerLength = 100
	tribesPerPlayer = 2
)

// An Entry is a tribe's whole strategy: how its villages split their budget, in whole
// percentages, before SwitchWeek and from that week on.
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

// A Remark is something that [Review] found in a list of entries.
type Remark struct {
	Entry   int    // the index of the entry that it is about
	Earlier int    // the index of the entry that this one clashes with, or -1
	Warning bool   // the entry may still play
	Text    string // names the tribe, and says what would be right
}

// Review holds entries to the contest's rules. It returns every fault and warning, in the entries' order.
func Review(entries []Entry) []Remark {
	var remarks []Remark
	named, played, entered := map[string]int{}, map[Entry]int{}, map[string][]int{}
	for i, e := range entries {
		remark := func(earlier int, warning bool, format string, args ...any) {
			text := "tribe " + fault.Quote(e.Name) + ": " + fmt.Sprintf(format, args...)
			remarks = append(remarks, Remark{Entry: i, Earlier: earlier, Warning: warning, Text: text})
		}
		for _, problem := range e.problems() {
			remark(-1, false, "%s", problem)
		}

		if first, taken := named[nameKey(e.Name)]; taken {
			remark(first, false, "names must differ by more than letter case, and there is already a tribe %s", fault.Quote(entries[first].Name))
		} else if e.Name != "" {
			named[nameKey(e.Name)] = i
		}

		if player := nameKey(e.Player); player != "" {
			if own := entered[player]; len(own) >= tribesPerPlayer {
				remark(own[1], false, "a player may enter two tribes, and %s already has %s and %s",
					fault.Quote(e.Player), fault.Quote(entries[own[0]].Name), fault.Quote(entries[own[1]].Name))
			}
			entered[player] = append(entered[player], i)
		}

		if first, copied := played[e.numbers()]; copied {
			remark(first, true, "it may be a copy, as it has the same seven numbers as %s", fault.Quote(entries[first].Name))
		} else {
			played[e.numbers()] = i
		}
	}
	return remarks
}

// checkEntries returns the faults that Review finds, as one error.
func checkEntries(entries []Entry) error {
	var faults []error
	for _, remark := range Review(entries) {
		if !remark.Warning {
			faults = append(faults, fault.Newf("%s", remark.Text))
		}
	}
	return errors.Join(faults...)
}

// problems lists what is wrong with the entry, whoever else has entered.
func (e Entry) problems() []string {
	var problems []string
	if strings.TrimSpace(e.Name) == "" {
		problems = append(problems, fmt.Sprintf("the name is empty; it needs 1 to %d characters", MaxNameLength))
	}
	problems = append(problems, textProblems("the name", e.Name, MaxNameLength)...)
	problems = append(problems, textProblems("the player's name", e.Player, maxPlayerLength)...)
	problems = append(problems, shareProblems("", e.Tech, e.Exp, e.Eco)...)
	if e.SwitchWeek < 1 || e.SwitchWeek > MaxSwitchWeek {
		problems = append(problems, fmt.Sprintf("switch_week is %d; it must be 1 to %d", e.SwitchWeek, MaxSwitchWeek))
	}
	return append(problems, shareProblems("new_", e.NewTech, e.NewExp, e.NewEco)...)
}

func textProblems(field, text string, longest int) (problems []string) {
	if length := utf8.RuneCountInString(norm.NFC.String(text)); length > longest {
		problems = append(problems, fmt.Sprintf("%s has %d characters; the most is %d", field, length, longest))
	}
	// These would let a name rewrite a terminal, or the row that it stands in.
	unruly := func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) }
	if !utf8.ValidString(text) || strings.ContainsFunc(text, unruly) {
		problems = append(problems, field+" has a line break or a control character; use printable ones only")
	}
	return problems
}

func shareProblems(prefix string, tech, exp, eco int) (problems []string) {
	names := [...]string{prefix + "tech", prefix + "exp", prefix + "eco"}
	for i, share := range [...]int{tech, exp, eco} {
		if share < 0 || share > 100 {
			problems = append(problems, fmt.Sprintf("%s is %d; a share must be 0 to 100", names[i], share))
		}
	}
	if sum := tech + exp + eco; problems == nil && sum > 100 {
		problems = append(problems, fmt.Sprintf("%s %d + %s %d + %s %d is %d; the most is 100",
			names[0], tech, names[1], exp, names[2], eco, sum))
	}
	return problems
}

// numbers is the entry without its names. Entries with equal numbers play alike.
func (e Entry) numbers() Entry {
	e.Name, e.Player = "", ""
	return e
}

// nameKey is equal for names that differ only in letter case or Unicode normal form.
func nameKey(name string) string {
	return norm.NFC.String(cases.Fold().String(norm.NFD.String(name)))
}

// byName returns the entries in an order that does not depend on the one they came in.
func byName(entries []Entry) []Entry {
	return slices.SortedFunc(slices.Values(entries), func(a, b Entry) int {
		return strings.Compare(nameKey(a.Name), nameKey(b.Name))
	})
}
