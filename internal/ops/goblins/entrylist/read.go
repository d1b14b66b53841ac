// Package entrylist reads lists of Goblin Wars entries, and writes a template for one.
//
// A list may be a workbook, delimited text, or tuples pasted from messages. Package sheet splits the file into
// rows, and a tableReader classifies each row. All of a file's faults are reported together, with line numbers.
package entrylist

import (
	"errors"
	"fmt"

	"github.com/ludoprobe/ludoprobe/games/goblins"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/files/sheet"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

// Read returns a file's entries in the file's order, or else all of its faults, in line order.
// Text with no byte-order mark is in the named encoding; "" means UTF-8.
func Read(file op.File, encoding string) (entries []goblins.Entry, warnings []string, err error) {
	tables, err := sheet.Read(file.Data, encoding)
	if err != nil {
		return nil, nil, fault.InFile(file.Name, err)
	}
	l, err := findList(tables)
	if err != nil {
		return nil, nil, fault.InFile(file.Name, err)
	}
	entries = l.review()
	if len(entries) == 0 && l.faults.empty() {
		l.faults.add(0, "there are no entries; each needs a row of "+entryOrder)
	}
	for _, warning := range l.warnings.asFaults(file.Name, "warnings") {
		warnings = append(warnings, warning.Error())
	}
	if !l.faults.empty() {
		return nil, warnings, errors.Join(l.faults.asFaults(file.Name, "faults")...)
	}
	return entries, warnings, nil
}

// findList reads every table, and returns the one that has entries. It fails if several have.
// If none has, it returns the first one with faults, so that those are reported.
func findList(tables []sheet.Table) (*list, error) {
	var lists []*list
	var withEntries []string
	chosen := 0
	for i, table := range tables {
		l := readTable(table)
		if l.hasTooManyEntries() {
			return nil, fault.Newf("there are more than %d entries, the maximum for a contest", goblins.MaxTribes)
		}
		lists = append(lists, l)
		if l.hasReadableEntry() {
			chosen = i
			withEntries = append(withEntries, fault.Quote(table.Sheet))
		} else if withEntries == nil && lists[chosen].faults.empty() && !l.faults.empty() {
			chosen = i
		}
	}
	if len(withEntries) > 1 {
		return nil, fault.Newf(
			"the sheets %s each have entries; put all on one sheet, or save the right one as CSV",
			render.List(withEntries))
	}
	for i, l := range lists {
		if i != chosen && !l.faults.empty() {
			lists[chosen].warnings.add(0, fmt.Sprintf(
				"skipped the sheet %s: it has rows of numbers, but none is an entry",
				fault.Quote(tables[i].Sheet)))
		}
	}
	return lists[chosen], nil
}
