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
	shipName
	Mechanics    op.TextOrFile `json:"mechanics" help:"the squad's mechanical SKILLS, such as 90,85; the best two count"`
	Marines      op.File       `json:"marines" help:"or take them from this roster FILE"`
	Pod          bool          `json:"pod" help:"they come in a boarding pod"`
	Polariser    bool          `json:"polariser" help:"the ship has a hull polarising device"`
	FixedDefence bool          `json:"fixed_defence" help:"roll only the attack, as one player's account has it"`
	Resistance   *int          `json:"resistance" help:"for a mod: the hull's resistance is N"`
	rosterOptions
}

func hullOp() op.Op {
	return op.Define(op.About{
		Name:    "hull",
		Summary: "Show the chance of cutting through a ship's hull",
		Help:    unchecked + "\nThis one is less sure than the others.",
		Example: `ludoprobe boarding hull --class M7 --race terran --mechanics 90,85
ludoprobe boarding hull --class M1 --race argon --marines roster.csv --pod --polariser`,
	}, hullInput{}, runHull)
}

func runHull(_ context.Context, env op.Env, in hullInput) (*hull, error) {
	ship, shipErr := boarding.NewShip(in.Class, in.Race)
	ship.Polariser = in.Polariser
	op.Override(&ship.Resistance, in.Resistance)
	if in.Mechanics.Given() == in.Marines.Given() {
		return nil, errors.Join(shipErr, fault.Newf("give either --mechanics, such as 90,85, or a roster file with --marines"))
	}
	if in.Marines.Given() {
		in.Mechanics.File = in.Marines
	}
	squad, err := in.marines(env, in.Mechanics, mechanical)
	if err := errors.Join(shipErr, err); err != nil {
		return nil, err
	}
	breach, err := ship.CutHull(boarding.Cut{Mechanics: squad.skills(), Pod: in.Pod, FixedDefence: in.FixedDefence})
	if err != nil {
		return nil, err
	}
	chance, _ := breach.Chance.Float64()
	return &hull{chance, distribution.Fraction{Rat: breach.Chance}, breach.Attack, breach.Defence, ship, in.FixedDefence}, nil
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
	exactly, rolled := "", "Both are rolled"
	if !h.Fraction.IsInt() {
		exactly = fmt.Sprintf(" (%v)", h.Fraction)
	}
	if h.fixedDefence {
		rolled = "Only the attack is rolled"
	}
	return render.Paragraph(fmt.Sprintf("The squad cuts through the hull of %s in %s of tries%s.", aShip(h.ship), render.Percent(h.Chance, 1), exactly)) +
		render.Paragraph(fmt.Sprintf("Its attack is %d, against a defence of %d. %s, give or take a tenth, and a tie succeeds.", h.Attack, h.Defence, rolled))
}
