package boarding

import (
	"strings"

	"github.com/ludoprobe/ludoprobe/games/boarding"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

type shipInput struct {
	Class string `json:"class" help:"the ship's CLASS: TM, M6, M7, TL, M2 or M1"`
	Race  string `json:"race" help:"the ship's RACE, such as argon; only xenon, terran and atf have special rules"`
}

// defenceInput holds the other properties of the ship that affect the fights on its decks.
type defenceInput struct {
	Lasers     bool `json:"lasers" help:"the ship has internal sentry lasers"`
	EnemySkill int  `json:"enemy_skill" help:"the fighting skills of the ship's own marines add up to N"`
	Decks      *int `json:"decks" help:"for a mod: the ship has N decks"`
	MaxMarines *int `json:"max_marines" help:"for a mod: the ship holds N marines (one more than that can board it)"`
	Base       *int `json:"base" help:"for a mod: the ship's base defence is N"`
}

func newShip(env op.Env, in shipInput, defence defenceInput) (boarding.Ship, error) {
	ship, err := boarding.NewShip(in.Class, in.Race)
	if err != nil {
		return ship, err
	}
	ship.Lasers = defence.Lasers
	ship.EnemySkill = defence.EnemySkill
	op.Override(&ship.Decks, defence.Decks)
	op.Override(&ship.MaxMarines, defence.MaxMarines)
	op.Override(&ship.Base, defence.Base)
	if ship.Race == "Xenon" && (ship.Lasers || ship.EnemySkill > 0) {
		env.Warnf("lasers and enemy marines do not count on a Xenon ship")
	}
	if ship.Manned() && ship.EnemySkill <= ship.MaxMarines {
		env.Warnf("%s is the sum of the defenders' skills, and not their number; for %s of skill 50, write %d",
			fault.Input("enemy_skill"), render.Count(ship.EnemySkill, "marine"), 50*ship.EnemySkill)
	}
	return ship, ship.Check()
}

// describeShip names a ship for use in a sentence, as in "an Argon M6".
func describeShip(ship boarding.Ship) string {
	switch {
	case ship.Race == "other":
		return "this " + ship.Class
	case strings.HasPrefix(ship.Race, "A"):
		return "an " + ship.Race + " " + ship.Class
	}
	return "a " + ship.Race + " " + ship.Class
}
