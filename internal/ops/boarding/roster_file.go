package boarding

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/ludoprobe/ludoprobe/games/boarding"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/files/sheet"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

// The columns of a roster. A roster with no header must have them in this order.
const (
	nameColumn = iota
	fightingColumn
	mechanicalColumn
)

var rosterColumns = []sheet.Column{
	nameColumn: {
		Name:    "name",
		Aliases: []string{"marine", "marine name", "imię", "nazwisko"},
	},
	fightingColumn: {
		Name:    "fighting",
		Aliases: []string{"fight", "fighting skill", "combat", "walka"},
	},
	mechanicalColumn: {
		Name:    "mechanical",
		Aliases: []string{"mech", "mechanic", "mechanics", "mechanical skill", "mechanika"},
	},
}

// maxMessages limits the errors, and the warnings, for one file. A file with more is probably not a roster.
const maxMessages = 50

// readRoster reads the marines from a CSV or xlsx file, with the skill in skillColumn.
// It warns about the rows that it skips, and the error lists every row that is wrong.
func readRoster(env op.Env, file op.File, encoding string, skillColumn int) ([]marine, error) {
	tables, err := sheet.Read(file.Data, encoding)
	if err != nil {
		return nil, fault.InFile(file.Name, err)
	}
	p := newRosterParser(skillColumn)
	table, err := p.chooseTable(tables)
	if err != nil {
		return nil, fault.InFile(file.Name, err)
	}
	if err := p.parseTable(table); err != nil {
		return nil, fault.InFile(file.Name, err)
	}
	for _, warning := range p.warnings[:min(len(p.warnings), maxMessages)] {
		env.Warnf("%v", fault.InFile(file.Name, warning))
	}
	if p.errs == nil {
		warnOfStars(env, p.marines)
	}
	return p.marines, fault.InFile(file.Name, errors.Join(p.errs...))
}

// readNonEmptyRoster is like readRoster, but it is an error if every row is skipped.
func readNonEmptyRoster(env op.Env, file op.File, encoding string, skillColumn int) ([]marine, error) {
	marines, err := readRoster(env, file, encoding, skillColumn)
	if err == nil && len(marines) == 0 {
		return nil, fault.InFile(file.Name, noMarinesError())
	}
	return marines, err
}

// addMechanicalSkills reads the file again, and gives its fighters their mechanical skills.
// It changes nothing and returns an error unless every marine has one.
func addMechanicalSkills(env op.Env, file op.File, encoding string, fighters []marine) error {
	env.Warn = func(string) {} // the second reading would repeat the warnings about skipped rows
	mechanics, err := readRoster(env, file, encoding, mechanicalColumn)
	if err != nil {
		return err
	}
	if len(mechanics) != len(fighters) {
		return fault.Atf(file.Name, 0, "not every marine has both a fighting and a mechanical skill")
	}
	for i := range fighters {
		fighters[i].mechanical = mechanics[i].skill
	}
	return nil
}

func noMarinesError() error {
	return fault.Newf("there are no marines; each needs a row with a name, a fighting skill and a mechanical skill")
}

// A rosterParser reads marines from a table that a person wrote, which may also have titles, notes and totals.
type rosterParser struct {
	skillColumn int
	parseHeader func(sheet.Row) sheet.Header
	isCSV       bool
	header      *sheet.Header // the latest one; nil if there has been none

	marines        []marine
	lines          map[marine]int
	errs, warnings []error
}

func newRosterParser(skillColumn int) *rosterParser {
	columns := slices.Clone(rosterColumns)
	for i := range columns {
		columns[i].Optional = i != skillColumn
	}
	return &rosterParser{skillColumn: skillColumn, parseHeader: sheet.HeaderReader(columns), lines: map[marine]int{}}
}

func (p *rosterParser) isHeader(row sheet.Row) bool {
	header := p.parseHeader(row)
	if header.Known != 1 {
		return header.Known > 1
	}
	// A single known word could also be a title, or a marine's name.
	namesSkill := header.Places[p.skillColumn] >= 0
	return !hasNumbers(row) && (namesSkill || len(row.Filled()) > 1)
}

func hasNumbers(row sheet.Row) bool { return sheet.CountNumbers(row.Cells) > 0 }

// chooseTable returns the only sheet that holds marines. If any sheet has a header, those without one are ignored.
func (p *rosterParser) chooseTable(tables []sheet.Table) (sheet.Table, error) {
	lacksHeader := func(t sheet.Table) bool { return !slices.ContainsFunc(t.Rows, p.isHeader) }
	lacksNumbers := func(t sheet.Table) bool { return !slices.ContainsFunc(t.Rows, hasNumbers) }
	if withHeader := slices.DeleteFunc(slices.Clone(tables), lacksHeader); len(withHeader) > 0 {
		tables = withHeader
	}
	tables = slices.DeleteFunc(tables, lacksNumbers)
	switch len(tables) {
	case 0:
		return sheet.Table{}, noMarinesError()
	case 1:
		return tables[0], nil
	default:
		return sheet.Table{}, fault.Newf("%s have marines; put them all on one sheet, or save the right sheet as CSV",
			render.Count(len(tables), "sheet"))
	}
}

// parseTable returns an error only if the table is too long. Errors in single rows go to p.errs.
func (p *rosterParser) parseTable(table sheet.Table) error {
	p.isCSV = table.Sheet == ""
	firstHeader := slices.IndexFunc(table.Rows, p.isHeader) // -1 if there is none
	for i, row := range table.Rows {
		switch {
		case len(p.errs) >= maxMessages:
			return nil
		case len(p.marines) > maxMarines:
			return tooManyMarinesError()
		case p.isHeader(row):
			p.setHeader(p.parseHeader(row))
		case i > firstHeader:
			p.parseRow(row)
		case sheet.CountNumbers(row.Cells) > 1:
			p.skip(row, "it is above the header")
		}
	}
	return nil
}

func (p *rosterParser) setHeader(header sheet.Header) {
	p.header = &header
	for _, problem := range header.Problems {
		p.errorf(header.Line, "%v", problem)
	}
}

func (p *rosterParser) parseRow(row sheet.Row) {
	cells := row.Filled()
	switch {
	case p.header != nil && len(p.header.Problems) > 0:
		// The header's error has been reported, and the rows cannot be read without it.
	case row.HasTotalLabel():
		p.skip(row, "it is a total or an average")
	case len(cells) == 1 && !hasNumbers(row) && len(p.marines) == 0 && p.header == nil:
		// A title needs no warning.
	case !hasNumbers(row) && (len(cells) == 1 || p.lacksName(row)):
		p.skip(row, "it has no skills")
	case p.header == nil && (len(cells) < 2 || len(cells) > 3 || cells[0].IsNumber()):
		p.errorf(row.Line, "%s is not in the order name, fighting, mechanical; add a header to name the columns",
			fault.Quote(row.Text))
	case p.header == nil:
		p.addMarine(row.Line, cells[nameColumn], sheet.Row{Cells: cells}.Cell(p.skillColumn))
	case p.isCSV && row.Cell(len(p.header.Cells)).IsNumber():
		p.errorf(row.Line, "%s has more cells than the header; put quotes around a name that contains the separator",
			fault.Quote(row.Text))
	default:
		p.addMarine(row.Line, row.Cell(p.header.Places[nameColumn]), row.Cell(p.header.Places[p.skillColumn]))
	}
}

// lacksName reports whether the table has a name column in which this row has no name, as in a row of units.
func (p *rosterParser) lacksName(row sheet.Row) bool {
	if p.header == nil || p.header.Places[nameColumn] < 0 {
		return false
	}
	name := row.Cell(p.header.Places[nameColumn]).Text
	return !strings.ContainsFunc(name, unicode.IsLetter)
}

func (p *rosterParser) addMarine(line int, nameCell, skillCell sheet.Cell) {
	skill, err := skillCell.Whole()
	if err == nil && (skill < 0 || skill > boarding.MaxSkill) {
		err = fmt.Errorf("it must be 0 to %d", boarding.MaxSkill)
	}
	if err != nil {
		p.errorf(line, "marine %s: %s is %s; %v",
			fault.Quote(nameCell.Text), rosterColumns[p.skillColumn].Name, fault.Quote(skillCell.Exact()), err)
	}
	// Names are printed to the terminal, so control codes are replaced by spaces.
	words := strings.FieldsFunc(nameCell.Text, func(r rune) bool {
		return unicode.In(r, unicode.Space, unicode.Cc, unicode.Bidi_Control)
	})
	m := marine{name: strings.Join(words, " "), skill: skill}
	if earlier, repeated := p.lines[m]; repeated && m.name != "" && err == nil {
		p.warnings = append(p.warnings, fault.Atf("", line,
			"marine %s is also on line %d, with the same skill, and counts twice", fault.Quote(m.name), earlier))
	}
	p.lines[m] = line
	p.marines = append(p.marines, m)
}

func (p *rosterParser) errorf(line int, format string, args ...any) {
	p.errs = append(p.errs, fault.Atf("", line, format, args...))
}

func (p *rosterParser) skip(row sheet.Row, reason string) {
	p.warnings = append(p.warnings, fault.Atf("", row.Line, "skipped %s: %s", fault.Quote(row.Text), reason))
}
