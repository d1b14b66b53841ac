package boarding

import (
	"context"
	"strings"

	"github.com/ludoprobe/ludoprobe/games/boarding"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

func shipsOp() op.Op {
	return op.Define(op.About{
		Name:    "ships",
		Summary: "List the ship classes and the races",
		Example: "ludoprobe boarding ships",
	}, struct{}{}, runShips)
}

func runShips(context.Context, op.Env, struct{}) (*ships, error) {
	result := &ships{Races: boarding.Races(), MaxSkill: boarding.MaxSkill}
	for _, s := range boarding.Classes() {
		result.Classes = append(result.Classes, class{
			Name:       s.Class,
			Decks:      s.Decks,
			MaxMarines: s.MaxMarines,
			Room:       s.Room(),
			Base:       s.Base,
			Resistance: s.Resistance,
		})
	}
	return result, nil
}

type ships struct {
	Classes  []class  `json:"classes"`
	Races    []string `json:"races"`
	MaxSkill int      `json:"max_skill"`
}

type class struct {
	Name       string `json:"name"`
	Decks      int    `json:"decks"`
	MaxMarines int    `json:"max_marines"`
	Room       int    `json:"room"`
	Base       int    `json:"base"`
	Resistance int    `json:"resistance"`
}

func (s *ships) Text() string {
	table := render.NewTable("<Class", "Decks", "Max marines", "Can board", "Base defence", "Hull resistance")
	for _, c := range s.Classes {
		table.Add(c.Name, c.Decks, c.MaxMarines, c.Room, c.Base, c.Resistance)
	}
	return table.String() + "\n" + render.Paragraph("Races: "+strings.Join(s.Races, ", "))
}
