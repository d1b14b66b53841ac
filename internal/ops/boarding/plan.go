package boarding

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ludoprobe/ludoprobe/games/boarding"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

type planInput struct {
	shipInput
	Marines   op.TextOrFile `json:"marines" help:"pick from this ROSTER: a file, or skills such as 10x100,15x80"`
	Survivors int           `json:"survivors" help:"at least N marines must reach the bridge"`
	Chance    float64       `json:"chance" help:"the raid must succeed with at least this PROBABILITY, from 0 to 1"`
	Mechanics bool          `json:"bring_mechanics" help:"always send the roster file's two best mechanics, who cut the hull"`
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
	switch {
	case in.Marines.File.Given():
		roster, rosterErr = readBothSkills(env, in.Marines.File, in.Encoding, in.Mechanics)
	case in.Mechanics:
		rosterErr = fault.Newf("%s needs a roster file with mechanical skills; give one with %s",
			fault.Input("bring_mechanics"), fault.Input("marines"))
	case in.Marines.Given():
		roster, rosterErr = in.readMarines(env, "marines", in.Marines, fightingColumn)
	}
	err := errors.Join(shipErr, rosterErr)
	if err != nil {
		return nil, err
	}

	// Marines are sent in this order: any required mechanics, and then the best fighters.
	slices.SortStableFunc(roster, bestFighterFirst)
	required := 0
	if in.Mechanics {
		required = min(hullCutters, len(roster))
		slices.SortStableFunc(roster, bestMechanicFirst)
		slices.SortStableFunc(roster[required:], bestFighterFirst)
	}

	goal := boarding.Goal{Survivors: in.Survivors, Chance: in.Chance}
	options := in.options(env, "Trying squads")
	var details boarding.Plan
	if in.Marines.Given() {
		skills := skillsOf(roster)
		details, err = ship.FewestMarinesWith(ctx, skills[:required], skills[required:], goal, options)
	} else {
		details, err = ship.LeastSkill(ctx, goal, options)
	}
	if err != nil {
		return nil, err
	}

	p := &plan{Squad: details.Squad, Chance: details.Chance, Met: details.Met, ship: ship, goal: goal, details: details}
	if in.Marines.File.Given() {
		squad := roster[:len(p.Squad)]
		p.Names = namesOf(squad)
		if sent, best := cuttingSkill(squad), cuttingSkill(roster); sent < best && !in.Mechanics {
			env.Warnf("this squad may fail to cut the hull: its two best mechanics have a total skill of %d, "+
				"and the roster's have %d; send those with %s", sent, best, fault.Input("bring_mechanics"))
		}
	}
	if details.Outlook.Runs > 0 {
		p.Sampled = &sample{Runs: details.Outlook.Runs, Seed: in.Seed}
		p.Interval = new(details.Outlook.Interval(p.Chance))
	}
	return p, nil
}

// hullCutters is how many of a squad's mechanics count when it cuts the hull.
const hullCutters = 2

func bestFighterFirst(a, b marine) int  { return cmp.Compare(b.skill, a.skill) }
func bestMechanicFirst(a, b marine) int { return cmp.Compare(b.mechanical, a.mechanical) }

// cuttingSkill returns the total mechanical skill of the marines who would cut the hull.
func cuttingSkill(squad []marine) (total int) {
	mechanics := slices.SortedFunc(slices.Values(squad), bestMechanicFirst)
	for _, m := range mechanics[:min(hullCutters, len(mechanics))] {
		total += m.mechanical
	}
	return total
}

// readBothSkills reads a roster's fighting skills, and its mechanical skills if every marine has one.
func readBothSkills(env op.Env, file op.File, encoding string, needsMechanical bool) ([]marine, error) {
	roster, err := readRoster(env, file, encoding, fightingColumn)
	if err != nil {
		return nil, err
	}
	if err := addMechanicalSkills(env, file, encoding, roster); err != nil && needsMechanical {
		return nil, err
	}
	return roster, nil
}

// namesOf returns the names of a squad, with the best fighter first.
func namesOf(squad []marine) (names []string) {
	for _, m := range slices.SortedStableFunc(slices.Values(squad), bestFighterFirst) {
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
