package entrylist

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ludoprobe/ludoprobe/games/goblins"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/files/sheet"
)

// A list collects the entries, faults and warnings of one table.
type list struct {
	table            sheet.Table
	parsed           []parsedEntry
	rejected         int // the number of rows or tuples that could not be split into fields
	faults, warnings messages
}

// A parsedEntry is an entry and the line that it came from.
type parsedEntry struct {
	goblins.Entry
	line     int
	readable bool // all seven numbers were read, so none is a placeholder
}

func (l *list) add(line int, f fields) {
	entry, problems := f.entry()
	if l.isTotal(entry) {
		l.warnings.add(line, "skipped "+fault.Quote(entry.Name)+": it is the sum of the rows above")
		return
	}
	l.parsed = append(l.parsed, parsedEntry{Entry: entry, line: line, readable: problems == nil})
	tribe := "tribe " + fault.Quote(entry.Name) + ": "
	for _, problem := range problems {
		l.faults.add(line, tribe+problem)
	}
	if slices.Contains(exampleNames, entry.Name) {
		l.warnings.add(line, tribe+"this row is from the template; delete it, unless it is meant to play")
	}
	if problems == nil && f.sharesAtMostOne() {
		l.warnings.add(line, tribe+"a share of 1 is read as 1%; for the whole budget, write 100")
	}
}

// isTotal reports whether the entry is a spreadsheet's row of sums, by both its name and its numbers.
func (l *list) isTotal(e goblins.Entry) bool {
	if len(l.parsed) < 2 || !slices.Contains([]string{"total", "sum", "suma", "razem"}, strings.ToLower(e.Name)) {
		return false
	}
	for _, f := range l.parsed {
		e.Tech -= f.Tech
		e.Exp -= f.Exp
		e.Eco -= f.Eco
	}
	return e.Tech == 0 && e.Exp == 0 && e.Eco == 0
}

// reject reports text that is meant as an entry, but has the wrong shape.
func (l *list) reject(line int, text, problem string) {
	l.rejected++
	l.faults.add(line, fault.Quote(text)+" "+problem)
}

func (l *list) hasTooManyEntries() bool { return len(l.parsed)+l.rejected > goblins.MaxTribes }

func (l *list) hasReadableEntry() bool {
	return slices.ContainsFunc(l.parsed, func(f parsedEntry) bool { return f.readable })
}

// review checks the entries against the contest's rules, and returns them.
func (l *list) review() []goblins.Entry {
	entries := make([]goblins.Entry, len(l.parsed))
	for i, f := range l.parsed {
		entries[i] = f.Entry
	}
	for _, remark := range goblins.Review(entries) {
		this := l.parsed[remark.Entry]
		text := remark.Text
		readable := this.readable
		if remark.Earlier >= 0 {
			earlier := l.parsed[remark.Earlier]
			text += fmt.Sprintf(" (line %d)", earlier.line)
			readable = readable && earlier.readable
		}
		if !remark.Warning {
			l.faults.add(this.line, text)
		} else if readable { // placeholder values must not be reported as a copy
			l.warnings.add(this.line, text)
		}
	}
	return entries
}

// maxMessages limits the faults, and the warnings, shown for one file. A file with more is probably not an entry list.
const maxMessages = 200

// messages holds a list's faults or its warnings in line order. It keeps only the first maxMessages.
type messages struct {
	kept    []message
	dropped int
}

type message struct {
	line int // 0 for the whole file
	text string
}

func (m *messages) add(line int, text string) {
	after, _ := slices.BinarySearchFunc(m.kept, line+1, func(k message, line int) int {
		return cmp.Compare(k.line, line)
	})
	m.kept = slices.Insert(m.kept, after, message{line, text})
	if len(m.kept) > maxMessages {
		m.kept = m.kept[:maxMessages]
		m.dropped++
	}
}

func (m *messages) empty() bool { return len(m.kept) == 0 }

// asFaults returns the messages as faults in a file. If some were dropped, a last fault says how many.
func (m *messages) asFaults(file, kind string) (faults []error) {
	for _, k := range m.kept {
		faults = append(faults, fault.Atf(file, k.line, "%s", k.text))
	}
	if m.dropped > 0 {
		faults = append(faults, fault.Atf(file, 0, "further %s, not shown: %d", kind, m.dropped))
	}
	return faults
}
