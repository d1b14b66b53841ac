package boarding

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/ludoprobe/ludoprobe/games/boarding"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/files/sheet"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

// A roster's columns, in the order of one with no header.
const (
	name = iota
	fighting
	mechanical
)

var columns = []sheet.Column{
	name:       {Name: "name", Aliases: []string{"marine", "marine name", "imię", "nazwisko"}},
	fighting:   {Name: "fighting", Aliases: []string{"fight", "fighting skill", "combat", "walka"}},
	mechanical: {Name: "mechanical", Aliases: []string{"mech", "mechanic", "mechanics", "mechanical skill", "mechanika"}},
}

// mostRemarks ends the reading of a file that is plainly something else.
const mostRemarks = 50

// readRoster returns the marines of the one table that has any, or else all of its faults.
func readRoster(env op.Env, file op.File, encoding string, skill int) (marines, error) {
	tables, err := sheet.Read(file.Data, encoding)
	if err != nil {
		return nil, fault.In(file.Name, err)
	}
	wanted := slices.Clone(columns)
	for i := range wanted {
		wanted[i].Optional = i != skill
	}
	readHeader := sheet.HeaderReader(wanted)
	isHeader := func(row sheet.Row) bool {
		h := readHeader(row)
		return h.Known > 1 || h.Known == 1 && sheet.CountNumbers(row.Cells) == 0 && (h.Places[skill] >= 0 || len(row.Filled()) > 1)
	}
	// Where one sheet has a header, the others are not rosters.
	hasNoHeader := func(t sheet.Table) bool { return !slices.ContainsFunc(t.Rows, isHeader) }
	if headed := slices.DeleteFunc(slices.Clone(tables), hasNoHeader); len(headed) > 0 {
		tables = headed
	}
	tables = slices.DeleteFunc(tables, func(t sheet.Table) bool { return !slices.ContainsFunc(t.Rows, hasNumbers) })
	switch {
	case len(tables) == 0:
		return nil, noMarines(file)
	case len(tables) > 1:
		return nil, fault.Atf(file.Name, 0, "%s each have marines; put all on one sheet, or save the right one as CSV", render.Count(len(tables), "sheet"))
	}

	r := roster{skill: skill, isText: tables[0].Sheet == ""}
	rows := tables[0].Rows
	firstHeader := slices.IndexFunc(rows, isHeader)
	for i := 0; i < len(rows) && len(r.faults) < mostRemarks; i++ {
		switch row := rows[i]; {
		case len(r.marines) > mostMarines:
			return nil, fault.In(file.Name, tooMany())
		case isHeader(row):
			r.takeHeader(readHeader(row))
		case i > firstHeader:
			r.readRow(row)
		case sheet.CountNumbers(row.Cells) > 1:
			r.skip(row, "it is above the header")
		}
	}
	for _, warning := range r.warnings[:min(len(r.warnings), mostRemarks)] {
		env.Warn(fault.In(file.Name, warning).Error())
	}
	return r.marines, fault.In(file.Name, errors.Join(r.faults...))
}

func noMarines(file op.File) error {
	return fault.Atf(file.Name, 0, "there are no marines; each needs a row of name, fighting, mechanical")
}

func hasNumbers(row sheet.Row) bool { return sheet.CountNumbers(row.Cells) > 0 }

type roster struct {
	skill  int // the column that is wanted
	isText bool
	header *sheet.Header

	marines          marines
	faults, warnings []error
}

func (r *roster) takeHeader(header sheet.Header) {
	r.header = &header
	for _, problem := range header.Problems {
		r.failf(header.Line, "%s", problem)
	}
}

var summing = regexp.MustCompile(`(?i)^((grand |sub)?totals?|sum|average|avg|mean|razem|suma|średnia):?$`)

func (r *roster) readRow(row sheet.Row) {
	cells := row.Filled()
	switch {
	case r.header != nil && len(r.header.Problems) > 0:
	case slices.ContainsFunc(cells, func(c sheet.Cell) bool { return summing.MatchString(c.Text) }):
		r.skip(row, "it sums the others up")
	case len(cells) == 1 && !hasNumbers(row) && len(r.marines) == 0 && r.header == nil: // a title
	case !hasNumbers(row) && (len(cells) == 1 || r.isNameless(row)):
		r.skip(row, "it has no skills")
	case r.header == nil && (len(cells) < 2 || len(cells) > 3 || cells[0].IsNumber()):
		r.failf(row.Line, "%s is not name, fighting, mechanical; add a header to name the columns", fault.Quote(row.Text))
	case r.header == nil:
		r.add(row.Line, cells[name], sheet.Row{Cells: cells}.Cell(r.skill))
	case r.isText && row.Cell(len(r.header.Cells)).IsNumber():
		r.failf(row.Line, "%s has more cells than the header; put quotes round a name that holds the separator", fault.Quote(row.Text))
	default:
		r.add(row.Line, row.Cell(r.header.Places[name]), row.Cell(r.header.Places[r.skill]))
	}
}

// isNameless reports whether a row lacks the name that the header has a column for, as a row of units does.
func (r *roster) isNameless(row sheet.Row) bool {
	return r.header != nil && r.header.Places[name] >= 0 && !strings.ContainsFunc(row.Cell(r.header.Places[name]).Text, unicode.IsLetter)
}

func (r *roster) add(line int, called, cell sheet.Cell) {
	skill, err := cell.Whole()
	if err == nil && (skill < 0 || skill > boarding.MaxSkill) {
		err = fmt.Errorf("it must be 0 to %d", boarding.MaxSkill)
	}
	if err != nil {
		r.failf(line, "marine %s: %s is %s; %v", fault.Quote(called.Text), columns[r.skill].Name, fault.Quote(cell.Exact()), err)
	}
	// A name goes to the terminal, so it must not bring control codes.
	words := strings.FieldsFunc(called.Text, func(r rune) bool { return unicode.In(r, unicode.Space, unicode.Cc, unicode.Bidi_Control) })
	r.marines = append(r.marines, marine{strings.Join(words, " "), skill})
}

func (r *roster) failf(line int, format string, args ...any) {
	r.faults = append(r.faults, fault.Atf("", line, format, args...))
}

func (r *roster) skip(row sheet.Row, why string) {
	r.warnings = append(r.warnings, fault.Atf("", row.Line, "skipped %s: %s", fault.Quote(row.Text), why))
}
