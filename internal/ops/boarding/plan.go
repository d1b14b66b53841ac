package boarding

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ludoprobe/ludoprobe/games/boarding"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

type planInput struct {
	shipName
	Marines   op.TextOrFile `json:"marines" help:"pick from this ROSTER: a file, or skills such as 10x100,15x80"`
	Survivors int           `json:"survivors" help:"N marines must reach the bridge"`
	Chance    float64       `json:"chance" help:"with at least this CHANCE"`
	defences
	rosterOptions
	sampling
}

func planOp() op.Op {
	return op.Define(op.About{
		Name:    "plan",
		Summary: "Find the fewest marines, or the least skill, that a raid needs",
		Help: `With --marines, it finds the fewest of your best marines that will do.
Without, it finds the least skill that will do for a full squad.
The ship's own marines are taken to stand to the end.

` + marinesHelp + "\n\n" + unchecked,
		Example: `ludoprobe boarding plan --class M7 --race terran --lasers --survivors 15 --chance 0.9
ludoprobe boarding plan --class M6 --race argon --marines roster.csv --survivors 3`,
		Parallel: true, Batched: true,
	}, planInput{Survivors: 1, Chance: 0.9, sampling: sampling{Seed: 1}}, runPlan)
}

func runPlan(ctx context.Context, env op.Env, in planInput) (*plan, error) {
	ship, err := in.ship(env, in.shipName)
	p := &plan{ship: ship, goal: boarding.Goal{Survivors: in.Survivors, Chance: in.Chance}, fromRoster: in.Marines.Given()}
	var roster marines
	if p.fromRoster {
		var rosterErr error
		roster, rosterErr = in.marines(env, in.Marines, fighting)
		err = errors.Join(err, rosterErr)
	}
	switch options := in.options(env, "Trying squads"); {
	case err != nil:
	case p.fromRoster:
		p.found, err = ship.FewestMarines(ctx, roster.skills(), p.goal, options)
	default:
		p.found, err = ship.LeastSkill(ctx, p.goal, options)
	}
	if err != nil {
		return nil, err
	}

	p.Squad, p.Chance, p.Met = p.found.Squad, p.found.Chance, p.found.Met
	if in.Marines.File.Given() {
		slices.SortStableFunc(roster, func(a, b marine) int { return cmp.Compare(b.skill, a.skill) })
		for _, m := range roster[:len(p.Squad)] {
			p.Names = append(p.Names, cmp.Or(m.name, fmt.Sprint("one of skill ", m.skill)))
		}
	}
	if outlook := p.found.Outlook; outlook.Runs > 0 {
		p.Sampled, p.Interval = &sample{outlook.Runs, in.Seed}, new(outlook.Interval(p.Chance))
	}
	return p, nil
}

type plan struct {
	Squad    []int       `json:"squad"`
	Names    []string    `json:"names,omitempty"`
	Chance   float64     `json:"probability"`
	Met      bool        `json:"met"`
	Sampled  *sample     `json:"sampled,omitempty"`
	Interval *[2]float64 `json:"interval,omitempty"`

	ship       boarding.Ship
	goal       boarding.Goal
	found      boarding.Plan
	fromRoster bool
}

func (p *plan) Text() string {
	aim := fmt.Sprintf("at least %s to the bridge of %s", render.Count(p.goal.Survivors, "marine"), aShip(p.ship))
	chance := chanceIn(p.found.Outlook, p.Chance)
	prose := fmt.Sprintf("Send %s: that brings %s in %s of raids.", aSquad(p.Squad), aim, chance)
	if !p.Met {
		prose = fmt.Sprintf("No squad brings %s in %.6g%% of raids. The best there is, %s, does so in %s.", aim, 100*p.goal.Chance, aSquad(p.Squad), chance)
	}
	if p.Names != nil {
		prose += " The squad is " + render.List(p.Names) + "."
	}
	if p.ship.Manned() {
		prose += " The ship's own marines are taken to stand to the end."
	}
	if p.Sampled != nil {
		prose += " " + p.Sampled.String()
	}

	const shown = 8 // of the squads that lead up to it
	table := render.NewTable("Marines", "Lowest skill", "Attack", "Alive on average", fmt.Sprint("At least ", p.goal.Survivors, " alive"), "<")
	for _, c := range p.found.Tried[max(0, len(p.found.Tried)-shown):] {
		table.Add(len(c.Squad), slices.Min(c.Squad), render.Number(boarding.Attack(c.Squad), 0),
			render.Number(c.Outlook.Bridge().Mean(), 1), render.Percent(c.Chance, 1), render.Bar(c.Chance, 30))
	}
	return render.Paragraph(prose) + "\n" + table.String()
}
