package goblins

import (
	"context"

	"github.com/ludoprobe/ludoprobe/games/goblins"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

type checkInput struct {
	Entries op.File `json:"entries" arg:"ENTRIES"`
	textOptions
}

func checkOp() op.Op {
	return op.Define(op.About{
		Name:    "check",
		Summary: "Read an entry list, and show its entries or all of its faults",
		Help: `ENTRIES is an xlsx workbook, a CSV file, or tuples pasted from messages; - is standard input.
An entry is: name, tech, exp, eco, switch_week, new_tech, new_exp, new_eco.
The shares are whole percentages, and each three sum to at most 100.`,
		Example: "ludoprobe goblins check entries.xlsx\nludoprobe goblins check zgloszenia.csv --encoding windows-1250",
	}, checkInput{}, func(_ context.Context, env op.Env, in checkInput) (checkedList, error) {
		entries, err := in.readField(env, in.Entries)
		return checkedList{entries}, err
	})
}

type checkedList struct {
	Entries []goblins.Entry `json:"entries"`
}

func (l checkedList) Text() string {
	table := render.NewTable("<Tribe", "<Player", "Tech", "Exp", "Eco", "Switch week", "New tech", "New exp", "New eco")
	for _, e := range l.Entries {
		table.Add(e.Name, e.Player, e.Tech, e.Exp, e.Eco, e.SwitchWeek, e.NewTech, e.NewExp, e.NewEco)
	}
	verdict := render.Count(len(l.Entries), "tribe") + ", and no faults."
	if len(l.Entries) == 1 {
		verdict += " A contest needs at least two."
	}
	return verdict + "\n\n" + table.String()
}
