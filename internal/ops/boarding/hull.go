package boarding

import (
	"context"
	"errors"
	"fmt"

	"github.com/ludoprobe/ludoprobe/games/boarding"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/internal/render/distribution"
)

type hullInput struct {
	shipInput
	Mechanics    op.TextOrFile `json:"mechanics" help:"the squad's mechanical SKILLS, such as 90,85; the best two count"`
	Marines      op.File       `json:"marines" help:"take the mechanical skills from this roster FILE instead"`
	Pod          bool          `json:"pod" help:"the squad arrives in a boarding pod"`
	Polariser    bool          `json:"polariser" help:"the ship has a hull polarising device"`
	FixedDefence bool          `json:"fixed_defence" help:"roll only the attack, as one player's account of the rules says"`
	Resistance   *int          `json:"resistance" help:"for a mod: the hull's resistance is N"`
	encodingInput
}

func hullOp() op.Op {
	return op.Define(op.About{
		Name:    "hull",
		Summary: "Show the chance of cutting through a ship's hull",
		Help:    rulesDisclaimer + "\nThe rule for cutting the hull is less certain than those for the decks.",
		Example: `ludoprobe boarding hull --class M7 --race terran --mechanics 90,85
ludoprobe boarding hull --class M1 --race argon --marines roster.csv --pod --polariser`,
	}, hullInput{}, runHull)
}

func runHull(_ context.Context, env op.Env, in hullInput) (*hull, error) {
	ship, shipErr := boarding.NewShip(in.Class, in.Race)
	ship.Polariser = in.Polariser
	op.Override(&ship.Resistance, in.Resistance)
	mechanics, mechanicsErr := in.readMechanics(env)
	if err := errors.Join(shipErr, mechanicsErr); err != nil {
		return nil, err
	}
	breach, err := ship.CutHull(boarding.Cut{Mechanics: skillsOf(mechanics), Pod: in.Pod, FixedDefence: in.FixedDefence})
	if err != nil {
		return nil, err
	}
	chance, _ := breach.Chance.Float64()
	return &hull{
		Chance:       chance,
		Fraction:     distribution.Fraction{Rat: breach.Chance},
		Attack:       breach.Attack,
		Defence:      breach.Defence,
		ship:         ship,
		fixedDefence: in.FixedDefence,
	}, nil
}

func (in hullInput) readMechanics(env op.Env) ([]marine, error) {
	switch {
	case in.Mechanics.Given() == in.Marines.Given():
		return nil, fault.Newf("give either %s, such as 90,85, or a roster file with %s",
			fault.Input("mechanics"), fault.Input("marines"))
	case in.Marines.Given():
		return readNonEmptyRoster(env, in.Marines, in.Encoding, mechanicalColumn)
	default:
		return in.readMarines(env, "mechanics", in.Mechanics, mechanicalColumn)
	}
}

type hull struct {
	Chance   float64               `json:"probability"`
	Fraction distribution.Fraction `json:"fraction"`
	Attack   int                   `json:"attack"`
	Defence  int                   `json:"defence"`

	ship         boarding.Ship
	fixedDefence bool
}

func (h *hull) Text() string {
	fraction := ""
	if !h.Fraction.IsInt() {
		fraction = fmt.Sprintf(" (%v)", h.Fraction)
	}
	rolls := "Both are rolled"
	if h.fixedDefence {
		rolls = "Only the attack is rolled"
	}
	summary := fmt.Sprintf("The squad cuts through the hull of %s in %s of attempts%s.",
		describeShip(h.ship), render.Percent(h.Chance, 1), fraction)
	details := fmt.Sprintf("Its attack is %d, against a defence of %d. %s, within 10%% either way, and a tie succeeds.",
		h.Attack, h.Defence, rolls)
	return render.Paragraph(summary) + render.Paragraph(details)
}
