package boarding

import (
	"context"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

type rosterInput struct {
	Roster op.File `json:"roster" arg:"ROSTER"`
	encodingInput
}

func rosterOp() op.Op {
	return op.Define(op.About{
		Name:    "roster",
		Summary: "List the marines in a roster file, to check how it is read",
		Help:    "Every marine needs a fighting skill. Mechanical skills are listed only if every marine has one.",
		Example: "ludoprobe boarding roster roster.xlsx",
	}, rosterInput{}, runRoster)
}

func runRoster(_ context.Context, env op.Env, in rosterInput) (*roster, error) {
	fighters, err := readNonEmptyRoster(env, in.Roster, in.Encoding, fightingColumn)
	if err != nil {
		return nil, err
	}
	err = addMechanicalSkills(env, in.Roster, in.Encoding, fighters)
	if err != nil {
		env.Warnf("mechanical skills are left out: %v", fault.Flatten(err)[0])
	}
	hasMechanical := err == nil

	r := new(roster)
	for _, m := range fighters {
		listed := listedMarine{Name: m.name, Fighting: m.skill}
		if hasMechanical {
			listed.Mechanical = &m.mechanical
		}
		r.Marines = append(r.Marines, listed)
	}
	return r, nil
}

type roster struct {
	Marines []listedMarine `json:"marines"`
}

type listedMarine struct {
	Name       string `json:"name"`
	Fighting   int    `json:"fighting"`
	Mechanical *int   `json:"mechanical,omitempty"`
}

func (r *roster) Text() string {
	table := render.NewTable("<Name", "Fighting", "Mechanical")
	for _, m := range r.Marines {
		var mechanical any = "-"
		if m.Mechanical != nil {
			mechanical = *m.Mechanical
		}
		table.Add(m.Name, m.Fighting, mechanical)
	}
	return table.String()
}
