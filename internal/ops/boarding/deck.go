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

type deckInput struct {
	Attack  *int          `json:"attack" help:"the attackers' fighting skills add up to N"`
	Marines op.TextOrFile `json:"marines" help:"take the attack from this SQUAD, such as 21x100, or from a roster file"`
	Defence *int          `json:"defence" help:"the defence level is N; leave it out to take it from the ship"`
	shipInput
	Deck int `json:"deck" help:"the fight is on deck N of the ship, counted from 1"`
	defenceInput
	encodingInput
}

func deckOp() op.Op {
	return op.Define(op.About{
		Name:    "deck",
		Summary: "Show the exact odds of the fight for one deck",
		Help: `Both sides roll within about 10% of their level. The defence roll minus the attack roll
falls in one of nine bands, and the band determines how many attackers die.

` + rulesDisclaimer,
		Example: `ludoprobe boarding deck --attack 2100 --defence 1790
ludoprobe boarding deck --class M2 --race xenon --marines 10x100,5x80,62 --deck 3`,
	}, deckInput{Deck: 1}, runDeck)
}

func runDeck(_ context.Context, env op.Env, in deckInput) (*deck, error) {
	defence, ship, defenceErr := in.readDefence(env)
	attack, attackErr := in.readAttack(env, ship)
	if err := errors.Join(defenceErr, attackErr); err != nil {
		return nil, err
	}
	bands, err := boarding.Fight(attack, defence)
	if err != nil {
		return nil, err
	}
	d := &deck{Attack: attack, Defence: defence, ship: ship}
	for b := range boarding.Bands {
		fraction := bands.Chance(b)
		chance, _ := fraction.Float64()
		d.Bands = append(d.Bands, band{Label: b.String(), Chance: chance, Fraction: distribution.Fraction{Rat: fraction}})
	}
	return d, nil
}

// readDefence returns the defence level and the ship. The ship is nil if the level was given directly.
func (in deckInput) readDefence(env op.Env) (int, *boarding.Ship, error) {
	hasShip := in.shipInput != (shipInput{}) || in.defenceInput != (defenceInput{}) || in.Deck != 1
	hasLevel := in.Defence != nil
	if hasShip == hasLevel {
		return 0, nil, fault.Newf("give either %s, or a ship with %s and %s",
			fault.Input("defence"), fault.Input("class"), fault.Input("race"))
	}
	if hasLevel {
		return *in.Defence, nil, nil
	}
	ship, err := newShip(env, in.shipInput, in.defenceInput)
	if err != nil {
		return 0, nil, err
	}
	if in.Deck < 1 || in.Deck > ship.Decks {
		return 0, nil, fault.Newf("%s is %d; this %s has decks 1 to %d",
			fault.Input("deck"), in.Deck, ship.Class, ship.Decks)
	}
	return ship.Defence(in.Deck), &ship, nil
}

// readAttack returns the attack level. If there is a squad and a ship, it checks that the squad fits.
func (in deckInput) readAttack(env op.Env, ship *boarding.Ship) (int, error) {
	hasLevel := in.Attack != nil
	if in.Marines.Given() == hasLevel {
		return 0, fault.Newf("give either %s, or a squad with %s", fault.Input("attack"), fault.Input("marines"))
	}
	if hasLevel {
		return *in.Attack, nil
	}
	marines, err := in.readMarines(env, "marines", in.Marines, fightingColumn)
	squad := skillsOf(marines)
	if err == nil && ship != nil {
		err = ship.CheckSquad(squad)
	}
	return boarding.Attack(squad), err
}

type deck struct {
	Attack  int    `json:"attack"`
	Defence int    `json:"defence"`
	Bands   []band `json:"bands"`

	ship *boarding.Ship // nil if the defence level was given directly
}

type band struct {
	Label    string                `json:"label"`
	Chance   float64               `json:"probability"`
	Fraction distribution.Fraction `json:"fraction"`
}

// lossFormulas spells out boarding.Band.Losses for each band.
var lossFormulas = [boarding.Bands]string{"3c", "3c", "c + (c+1)/2", "c + 1", "c", "c - 1", "c - (c+1)/2", "c - 3", "0"}

func (d *deck) Text() string {
	table := render.NewTable("Defence minus attack", "<Marines lost", "Exactly", "Chance", "<")
	likeliest := d.Bands[0]
	for i, b := range d.Bands {
		losses := d.formatLosses(boarding.Band(i))
		table.Add(b.Label, losses, b.Fraction.RatString(), render.Percent(b.Chance, 2), render.Bar(b.Chance, 40))
		if b.Chance > likeliest.Chance {
			likeliest = b
		}
	}
	summary := fmt.Sprintf("With attack %s against defence %s, the likeliest band is %s, at %s.",
		render.Number(d.Attack, 0), render.Number(d.Defence, 0), likeliest.Label, render.Percent(likeliest.Chance, 1))
	note := "In the band -40 to 40 there is a 2% chance of one more loss."
	if d.ship == nil {
		note = "c is (max marines + 1) / decks, plus or minus 1. " + note
	}
	return fmt.Sprintf("%s\n\n%s\n%s", summary, table, render.Paragraph(note))
}

// formatLosses gives the band's possible losses as numbers if the ship is known, and otherwise as a formula.
func (d *deck) formatLosses(b boarding.Band) string {
	if d.ship == nil {
		return lossFormulas[b]
	}
	c := d.ship.Toll()
	if b.Losses(c+1) == 0 {
		return "0"
	}
	return fmt.Sprintf("%d, %d or %d", b.Losses(c-1), b.Losses(c), b.Losses(c+1))
}
