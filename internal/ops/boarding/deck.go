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
	Attack  *int          `json:"attack" help:"the attackers' fighting skills sum to N"`
	Marines op.TextOrFile `json:"marines" help:"or they are this SQUAD, such as 21x100, or a roster file"`
	Defence *int          `json:"defence" help:"the level of defence is N; or name the ship"`
	shipName
	Deck int `json:"deck" help:"the fight is on deck N, counted from 1"`
	defences
	rosterOptions
}

func deckOp() op.Op {
	return op.Define(op.About{
		Name:    "deck",
		Summary: "Show the exact odds of the fight for one deck",
		Help:    "Defence less attack, both rolled, falls in one of nine bands, which sets the attackers' losses.\n\n" + unchecked,
		Example: `ludoprobe boarding deck --attack 2100 --defence 1790
ludoprobe boarding deck --class M2 --race xenon --marines 10x100,5x80,62 --deck 3`,
	}, deckInput{Deck: 1}, runDeck)
}

func runDeck(_ context.Context, env op.Env, in deckInput) (*deck, error) {
	d := new(deck)
	shipErr := d.defend(env, in)
	if err := errors.Join(shipErr, d.attack(env, in)); err != nil {
		return nil, err
	}
	bands, err := boarding.Fight(d.Attack, d.Defence)
	for b := range boarding.Bands {
		chance, _ := bands.Chance(b).Float64()
		d.Bands = append(d.Bands, band{b.String(), chance, distribution.Fraction{Rat: bands.Chance(b)}})
	}
	return d, err
}

func (d *deck) defend(env op.Env, in deckInput) error {
	if describesShip := in.shipName != (shipName{}) || in.defences != (defences{}) || in.Deck != 1; describesShip == (in.Defence != nil) {
		return fault.Newf("give either --defence, or a ship with --class and --race")
	}
	if in.Defence != nil {
		d.Defence = *in.Defence
		return nil
	}
	ship, err := in.ship(env, in.shipName)
	if err != nil {
		return err
	}
	if in.Deck < 1 || in.Deck > ship.Decks {
		return fault.Newf("deck is %d; this %s has decks 1 to %d", in.Deck, ship.Class, ship.Decks)
	}
	d.ship, d.Defence = &ship, ship.Defence(in.Deck)
	return nil
}

func (d *deck) attack(env op.Env, in deckInput) error {
	if in.Marines.Given() == (in.Attack != nil) {
		return fault.Newf("give either --attack, or a squad with --marines")
	}
	if in.Attack != nil {
		d.Attack = *in.Attack
		return nil
	}
	squad, err := in.marines(env, in.Marines, fighting)
	if d.Attack = boarding.Attack(squad.skills()); err != nil || d.ship == nil {
		return err
	}
	return d.ship.CheckSquad(squad.skills())
}

type deck struct {
	Attack  int    `json:"attack"`
	Defence int    `json:"defence"`
	Bands   []band `json:"bands"`

	ship *boarding.Ship // nil if only its defence was given
}

type band struct {
	Label    string                `json:"label"`
	Chance   float64               `json:"probability"`
	Fraction distribution.Fraction `json:"fraction"`
}

var formulas = [boarding.Bands]string{"3c", "3c", "c + (c+1)/2", "c + 1", "c", "c - 1", "c - (c+1)/2", "c - 3", "0"}

func (d *deck) Text() string {
	table := render.NewTable("Defence less attack", "<Marines lost", "Exactly", "Chance", "<")
	likeliest := d.Bands[0]
	for i, b := range d.Bands {
		table.Add(b.Label, d.losses(boarding.Band(i)), b.Fraction.RatString(), render.Percent(b.Chance, 2), render.Bar(b.Chance, 40))
		if b.Chance > likeliest.Chance {
			likeliest = b
		}
	}
	note := "In an even fight there is a 2% chance of one more loss."
	if d.ship == nil {
		note = "c is (max marines + 1) / decks, give or take 1. " + note
	}
	return fmt.Sprintf("With attack %s against defence %s, the likeliest band is %s, at %s.\n\n%s\n%s", render.Number(d.Attack, 0),
		render.Number(d.Defence, 0), likeliest.Label, render.Percent(likeliest.Chance, 1), table, render.Paragraph(note))
}

func (d *deck) losses(b boarding.Band) string {
	if d.ship == nil {
		return formulas[b]
	}
	c := d.ship.Toll()
	if b.Losses(c+1) == 0 {
		return "0"
	}
	return fmt.Sprintf("%d, %d or %d", b.Losses(c-1), b.Losses(c), b.Losses(c+1))
}
