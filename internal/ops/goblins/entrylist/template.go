package entrylist

import (
	"fmt"
	"io"

	"github.com/ludoprobe/ludoprobe/games/goblins"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/files/sheet"
)

var exampleNames = []string{"Example Settlers", "Example Raiders"}

// Template writes a list to fill in, as "xlsx" or "csv".
func Template(format string, w io.Writer) error {
	switch format {
	case "xlsx":
		return templatePage().WriteXLSX(w)
	case "csv":
		_, err := w.Write(templatePage().CSV())
		return err
	}
	return fault.Unknown("format", format, []string{"xlsx", "csv"})
}

func templatePage() sheet.Page {
	share := func(field int, spentOn string) sheet.Field {
		return sheet.Field{Name: columns[field].Name, Width: 11, Most: 100,
			Hint: "The share of the budget for " + spentOn + ": a whole number from 0 to 100, with no % sign."}
	}
	return sheet.Page{
		Sheet: "Entries",
		Notes: []string{
			"Goblin Wars entries",
			"Fill in one row a tribe, in place of the two examples.",
			"Shares are whole percentages of the budget: tech + exp + eco is at most 100.",
			"From switch_week on, the three new shares apply instead.",
			"The player is optional. One player may enter two tribes.",
		},
		Fields: []sheet.Field{
			name: {Name: columns[name].Name, Width: 26, Text: true, Least: 1, Most: goblins.MaxNameLength,
				Hint: fmt.Sprintf("The tribe's name: 1 to %d characters, unlike any other.", goblins.MaxNameLength)},
			tech: share(tech, "military science"),
			exp:  share(exp, "expansion and attack"),
			eco:  share(eco, "growth and civil science"),
			switchWeek: {Name: columns[switchWeek].Name, Width: 14, Least: 1, Most: goblins.MaxSwitchWeek,
				Hint: fmt.Sprintf("The first week of the new shares: 1 to %d.", goblins.MaxSwitchWeek)},
			newTech: share(newTech, "military science after the switch"),
			newExp:  share(newExp, "expansion and attack after the switch"),
			newEco:  share(newEco, "growth and civil science after the switch"),
			player:  {Name: columns[player].Name, Width: 26, Text: true},
		},
		Rows: [][]any{
			{exampleNames[0], 0, 60, 40, 150, 30, 30, 40, "Example player"},
			{exampleNames[1], 10, 70, 20, 400, 50, 40, 10, "Example player"},
		},
	}
}
