package boarding

import (
	"context"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

type rosterInput struct {
	Roster op.File `json:"roster" arg:"ROSTER"`
	rosterOptions
}

func rosterOp() op.Op {
	return op.Define(op.About{
		Name:    "roster",
		Summary: "List the marines of a roster file, as they are read",
		Help:    "Each needs a fighting skill. Mechanical skills are listed if all have one.",
		Example: "ludoprobe boarding roster roster.xlsx",
	}, rosterInput{}, runRoster)
}

func runRoster(_ context.Context, env op.Env, in rosterInput) (*rollCall, error) {
	fighters, err := readRoster(env, in.Roster, in.Encoding, fighting)
	if err == nil && len(fighters) == 0 {
		err = noMarines(in.Roster)
	}
	if err != nil {
		return nil, err
	}
	quiet := env
	quiet.Warn = func(string) {} // the same rows are skipped again
	mechanics, err := readRoster(quiet, in.Roster, in.Encoding, mechanical)
	if err != nil {
		env.Warn("mechanical skills are left out: " + strings.SplitN(err.Error(), "\n", 2)[0])
	}
	r := new(rollCall)
	for i, m := range fighters {
		r.Marines = append(r.Marines, listedMarine{Name: m.name, Fighting: m.skill})
		if err == nil && len(mechanics) == len(fighters) {
			r.Marines[i].Mechanical = &mechanics[i].skill
		}
	}
	return r, nil
}

type rollCall struct {
	Marines []listedMarine `json:"marines"`
}

type listedMarine struct {
	Name       string `json:"name"`
	Fighting   int    `json:"fighting"`
	Mechanical *int   `json:"mechanical,omitempty"`
}

func (r *rollCall) Text() string {
	table := render.NewTable("<Name", "Fighting", "Mechanical")
	for _, m := range r.Marines {
		var skill any = "-"
		if m.Mechanical != nil {
			skill = *m.Mechanical
		}
		table.Add(m.Name, m.Fighting, skill)
	}
	return table.String()
}
