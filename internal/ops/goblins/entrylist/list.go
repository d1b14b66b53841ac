package entrylist

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ludoprobe/ludoprobe/games/goblins"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/files/sheet"
)

// A list is what has been found in one table.
type list struct {
	table            sheet.Table
	found            []found
	refused          int // how many would-be entries could not even be split into fields
	faults, warnings messages
}

// found is an entry and its place.
type found struct {
	goblins.Entry
	line    int
	legible bool // all seven numbers are the entrant's own
}

func (l *list) add(line int, f fields) {
	entry, problems := f.entry()
	if l.isTotal(entry) {
		l.warnings.add(line, "skipped "+fault.Quote(entry.Name)+": it is the sum of the rows above")
		return
	}
	l.found = append(l.found, found{Entry: entry, line: line, legible: problems == nil})
	tribe := "tribe " + fault.Quote(entry.Name) + ": "
	for _, problem := range problems {
		l.faults.add(line, tribe+problem)
	}
	if slices.Contains(exampleNames, entry.Name) {
		l.warnings.add(line, tribe+"this row is from the template; delete it, unless it is meant to play")
	}
	if problems == nil && f.withinOne() {
		l.warnings.add(line, tribe+"a share of 1 is read as 1%; for the whole budget, write 100")
	}
}

// isTotal reports whether the entry is a spreadsheet's row of sums, by both its name and its numbers.
func (l *list) isTotal(e goblins.Entry) bool {
	if len(l.found) < 2 || !slices.Contains([]string{"total", "sum", "suma", "razem"}, strings.ToLower(e.Name)) {
		return false
	}
	for _, f := range l.found {
		e.Tech, e.Exp, e.Eco = e.Tech-f.Tech, e.Exp-f.Exp, e.Eco-f.Eco
	}
	return e.Tech == 0 && e.Exp == 0 && e.Eco == 0
}

// refuse reports text that is meant as an entry, but has the wrong shape.
func (l *list) refuse(line int, text, problem string) {
	l.refused++
	l.faults.add(line, fault.Quote(text)+" "+problem)
}

func (l *list) overfull() bool { return len(l.found)+l.refused > goblins.MaxTribes }

func (l *list) hasLegibleEntry() bool {
	return slices.ContainsFunc(l.found, func(f found) bool { return f.legible })
}

// review holds the entries to the contest's rules, and returns them.
func (l *list) review() []goblins.Entry {
	entries := make([]goblins.Entry, len(l.found))
	for i, f := range l.found {
		entries[i] = f.Entry
	}
	for _, remark := range goblins.Review(entries) {
		this, text := l.found[remark.Entry], remark.Text
		legible := this.legible
		if remark.Earlier >= 0 {
			earlier := l.found[remark.Earlier]
			text += fmt.Sprintf(" (line %d)", earlier.line)
			legible = legible && earlier.legible
		}
		if !remark.Warning {
			l.faults.add(this.line, text)
		} else if legible { // numbers that stand in for illegible ones are nobody's copy
			l.warnings.add(this.line, text)
		}
	}
	return entries
}
