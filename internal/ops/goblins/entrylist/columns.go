package entrylist

import "github.com/ludoprobe/ludoprobe/internal/files/sheet"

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
	player // only a header can bring this one

	entryWidth = newEco + 1
	entryOrder = "name, tech, exp, eco, switch_week, new_tech, new_exp, new_eco"
)

var shares = []int{tech, exp, eco, newTech, newExp, newEco}

// fields are the cells of what should be an entry.
type fields [player + 1]sheet.Cell

var columns = []sheet.Column{
	name:       {Name: "name", Aliases: []string{"tribe", "tribe name", "nazwa", "plemię", "nazwa plemienia"}},
	tech:       {Name: "tech", Aliases: techNames},
	exp:        {Name: "exp", Aliases: expNames},
	eco:        {Name: "eco", Aliases: ecoNames},
	switchWeek: {Name: "switch_week", Aliases: []string{"switch", "week", "change week", "tydzień", "tydzień zmiany", "zmiana"}},
	newTech:    {Name: "new_tech", Aliases: afterSwitch(techNames)},
	newExp:     {Name: "new_exp", Aliases: afterSwitch(expNames)},
	newEco:     {Name: "new_eco", Aliases: afterSwitch(ecoNames)},
	player:     {Name: "player", Aliases: []string{"player name", "entrant", "gracz", "nazwa gracza", "uczestnik", "autor"}, Optional: true},
}

var (
	techNames = []string{"tech", "technology", "technologia", "technika"}
	expNames  = []string{"exp", "expansion", "eksp", "ekspansja"}
	ecoNames  = []string{"eco", "economy", "eko", "ekonomia", "gospodarka"}
)

// afterSwitch returns the names of a share's second column, given those of its first.
func afterSwitch(names []string) (aliases []string) {
	for _, n := range names {
		aliases = append(aliases, "new "+n, n+" new", "nowy "+n, "nowa "+n, "nowe "+n, n+" po zmianie", n+" 2")
	}
	return aliases
}

var readHeader = sheet.HeaderReader(columns)
