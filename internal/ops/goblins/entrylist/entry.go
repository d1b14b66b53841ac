package entrylist

import (
	"fmt"
	"slices"

	"github.com/ludoprobe/ludoprobe/games/goblins"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/files/sheet"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

// An entry's fields, in the order of a tuple or of a list with no header.
const (
	name = iota
	tech
	exp
	eco
	switchWeek
	newTech
	newExp
	newEco
	player // read only from a list with a header

	entryWidth   = newEco + 1
	entryNumbers = entryWidth - 1 // every field but the name
	entryOrder   = "name, tech, exp, eco, switch_week, new_tech, new_exp, new_eco"
)

var shares = []int{tech, exp, eco, newTech, newExp, newEco}

// fields holds the cells of one entry, before they are parsed.
type fields [player + 1]sheet.Cell

var columns = []sheet.Column{
	name: {
		Name:    "name",
		Aliases: []string{"tribe", "tribe name", "nazwa", "plemię", "nazwa plemienia"},
	},
	tech: {Name: "tech", Aliases: techNames},
	exp:  {Name: "exp", Aliases: expNames},
	eco:  {Name: "eco", Aliases: ecoNames},
	switchWeek: {
		Name:    "switch_week",
		Aliases: []string{"switch", "week", "change week", "tydzień", "tydzień zmiany", "zmiana"},
	},
	newTech: {Name: "new_tech", Aliases: newShareAliases(techNames)},
	newExp:  {Name: "new_exp", Aliases: newShareAliases(expNames)},
	newEco:  {Name: "new_eco", Aliases: newShareAliases(ecoNames)},
	player: {
		Name:     "player",
		Aliases:  []string{"player name", "entrant", "gracz", "nazwa gracza", "uczestnik", "autor"},
		Optional: true,
	},
}

var (
	techNames = []string{"tech", "technology", "technologia", "technika"}
	expNames  = []string{"exp", "expansion", "eksp", "ekspansja"}
	ecoNames  = []string{"eco", "economy", "eko", "ekonomia", "gospodarka"}
)

// newShareAliases returns the names of a share's column after the switch, given its names before the switch.
func newShareAliases(names []string) (aliases []string) {
	for _, n := range names {
		aliases = append(aliases, "new "+n, n+" new", "nowy "+n, "nowa "+n, "nowe "+n, n+" po zmianie", n+" 2")
	}
	return aliases
}

var readHeader = sheet.HeaderReader(columns)

// countNumbers returns how many of the seven numeric fields hold a number.
func (f fields) countNumbers() int { return sheet.CountNumbers(f[tech:entryWidth]) }

// entry parses the fields, and returns a problem for each that cannot be read. Such a field gets a valid
// placeholder value, so that the rest of the entry can still be checked against the rules.
func (f fields) entry() (goblins.Entry, []string) {
	var problems, empty []string
	fractions := f.hasFractions()
	if fractions {
		problems = append(problems,
			"the shares look like fractions of 1; write them as percentages, such as 60 or 60% for 0.6")
	}
	n := [entryWidth]int{switchWeek: 1}
	var unreadable [entryWidth]bool
	for field := tech; field < entryWidth; field++ {
		cell := f[field]
		column := columns[field].Name
		number, err := cell.Whole()
		switch {
		case cell.Text == "":
			empty = append(empty, column)
		case field == switchWeek && cell.IsPercent():
			problems = append(problems, fmt.Sprintf("%s is %s; it must be a week's number, not a percentage",
				column, fault.Quote(cell.Exact())))
		case err == nil:
			n[field] = number
			continue
		case field == switchWeek || !fractions:
			problems = append(problems, fmt.Sprintf("%s is %s; %v", column, fault.Quote(cell.Exact()), err))
		}
		unreadable[field] = true
	}
	if empty != nil {
		problems = append(problems,
			"nothing is given for "+render.List(empty)+"; all seven numbers are needed, even a 0")
	}
	// If one of three shares is unreadable, zero the valid ones, so that their sum is not reported as too large.
	for _, first := range []int{tech, newTech} {
		for share := first; share < first+3; share++ {
			if slices.Contains(unreadable[first:first+3], true) && n[share] > 0 && n[share] <= 100 {
				n[share] = 0
			}
		}
	}
	return goblins.Entry{
		Name: f[name].Text, Player: f[player].Text,
		Tech: n[tech], Exp: n[exp], Eco: n[eco], SwitchWeek: n[switchWeek],
		NewTech: n[newTech], NewExp: n[newExp], NewEco: n[newEco],
	}, problems
}

// hasFractions reports whether the shares are written as 0.6 and 0.4.
func (f fields) hasFractions() bool {
	isFraction := func(field int) bool {
		share, _ := f[field].Number()
		return share > 0 && share < 1
	}
	return f.sharesAtMostOne() && slices.ContainsFunc(shares, isFraction)
}

// sharesAtMostOne reports whether every share is a number from 0 to 1 with no % sign, and not all are 0.
func (f fields) sharesAtMostOne() bool {
	largest := 0.0
	for _, field := range shares {
		share, ok := f[field].Number()
		if !ok || share < 0 || f[field].IsPercent() {
			return false
		}
		largest = max(largest, share)
	}
	return largest > 0 && largest <= 1
}
