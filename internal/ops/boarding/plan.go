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
	shipInput
	Marines   op.TextOrFile `json:"marines" help:"pick from this ROSTER: a file, or skills such as 10x100,15x80"`
	Survivors int           `json:"survivors" help:"at least N marines must reach the bridge"`
	Chance    float64       `json:"chance" help:"the raid must succeed with at least this PROBABILITY, from 0 to 1"`
	defenceInput
	encodingInput
	samplingInput
}

func planOp() op.Op {
	return op.Define(op.About{
		Name:    "plan",
		Summary: "Find the fewest marines, or the lowest skill, that a raid needs",
		Help: `With --marines, this finds how few of your best marines are enough.
Without it, this finds the lowest skill that is enough for a full squad.
The ship's own marines are assumed to fight on every deck.

` + squadHelp + "\n\n" + rulesDisclaimer,
		Example: `ludoprobe boarding plan --class M7 --race terran --lasers --survivors 15 --chance 0.9
ludoprobe boarding plan --class M6 --race argon --marines roster.csv --survivors 3`,
		Parallel: true,
		Batched:  true,
	}, planInput{Survivors: 1, Chance: 0.9, samplingInput: defaultSampling}, runPlan)
}

func runPlan(ctx context.Context, env op.Env, in planInput) (*plan, error) {
	ship, shipErr := newShip(env, in.shipInput, in.defenceInput)
	var roster []marine
	var rosterErr error
	if in.Marines.Given() {
		roster, rosterErr = in.readMarines(env, "marines", in.Marines, fightingColumn)
	}
	err := errors.Join(shipErr, rosterErr)
	if err != nil {
		return nil, err
	}

	goal := boarding.Goal{Survivors: in.Survivors, Chance: in.Chance}
	options := in.options(env, "Trying squads")
	var details boarding.Plan
	if in.Marines.Given() {
		details, err = ship.FewestMarines(ctx, skillsOf(roster), goal, options)
	} else {
		details, err = ship.LeastSkill(ctx, goal, options)
	}
	if err != nil {
		return nil, err
	}

	p := &plan{Squad: details.Squad, Chance: details.Chance, Met: details.Met, ship: ship, goal: goal, details: details}
	if in.Marines.File.Given() {
		p.Names = namesOfBest(roster, len(p.Squad))
	}
	if details.Outlook.Runs > 0 {
		p.Sampled = &sample{Runs: details.Outlook.Runs, Seed: in.Seed}
		p.Interval = new(details.Outlook.Interval(p.Chance))
	}
	return p, nil
}

// namesOfBest returns the names of the n most skilled marines. It sorts the roster.
func namesOfBest(roster []marine, n int) (names []string) {
	slices.SortStableFunc(roster, func(a, b marine) int { return cmp.Compare(b.skill, a.skill) })
	for _, m := range roster[:n] {
		names = append(names, cmp.Or(m.name, fmt.Sprint("one of skill ", m.skill)))
	}
	return names
}

type plan struct {
	Squad    []int       `json:"squad"`
	Names    []string    `json:"names,omitempty"`
	Chance   float64     `json:"probability"`
	Met      bool        `json:"met"`
	Sampled  *sample     `json:"sampled,omitempty"`
	Interval *[2]float64 `json:"interval,omitempty"`

	ship    boarding.Ship
	goal    boarding.Goal
	details boarding.Plan
}

func (p *plan) Text() string {
	return render.Paragraph(p.summary()) + "\n" + p.candidatesTable()
}

func (p *plan) summary() string {
	goal := fmt.Sprintf("at least %s to the bridge of %s", render.Count(p.goal.Survivors, "marine"), describeShip(p.ship))
	squad := describeSquad(p.Squad)
	chance := formatChance(p.details.Outlook, p.Chance)
	text := fmt.Sprintf("Send %s: that brings %s in %s of raids.", squad, goal, chance)
	if !p.Met {
		text = fmt.Sprintf("No squad brings %s in %.6g%% of raids. The best squad, %s, does so in %s.",
			goal, 100*p.goal.Chance, squad, chance)
	}
	if p.Names != nil {
		text += " The squad is " + render.List(p.Names) + "."
	}
	if p.ship.Manned() {
		text += " This assumes that the ship's own marines fight on every deck."
	}
	if p.Sampled != nil {
		text += " " + p.Sampled.note()
	}
	return text
}

// candidatesTable lists the last few squads that were tried.
func (p *plan) candidatesTable() string {
	const maxRows = 8
	chanceHeading := fmt.Sprint("At least ", p.goal.Survivors, " alive")
	table := render.NewTable("Marines", "Lowest skill", "Attack", "Alive on average", chanceHeading, "<")
	for _, c := range p.details.Tried[max(0, len(p.details.Tried)-maxRows):] {
		attack := render.Number(boarding.Attack(c.Squad), 0)
		alive := render.Number(c.Outlook.Bridge().Mean(), 1)
		table.Add(len(c.Squad), slices.Min(c.Squad), attack, alive, render.Percent(c.Chance, 1), render.Bar(c.Chance, 30))
	}
	return table.String()
}
