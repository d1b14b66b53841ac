package boarding

import (
	"strings"

	"github.com/ludoprobe/ludoprobe/games/boarding"
	"github.com/ludoprobe/ludoprobe/internal/op"
)

type shipName struct {
	Class string `json:"class" help:"the ship's CLASS: TM, M6, M7, TL, M2 or M1"`
	Race  string `json:"race" help:"its RACE, such as argon; only xenon, terran and atf differ from the rest"`
}

// defences are what the fights depend on, besides the ship's name.
type defences struct {
	Lasers     bool `json:"lasers" help:"it has internal sentry lasers"`
	EnemySkill int  `json:"enemy_skill" help:"its own marines' fighting skills sum to N"`
	Decks      *int `json:"decks" help:"for a mod: it has N decks"`
	MaxMarines *int `json:"max_marines" help:"for a mod: it holds N marines, so one more can board it"`
	Base       *int `json:"base" help:"for a mod: its base defence is N"`
}

func (d defences) ship(env op.Env, name shipName) (boarding.Ship, error) {
	ship, err := boarding.NewShip(name.Class, name.Race)
	if err != nil {
		return ship, err
	}
	ship.Lasers, ship.EnemySkill = d.Lasers, d.EnemySkill
	op.Override(&ship.Decks, d.Decks)
	op.Override(&ship.MaxMarines, d.MaxMarines)
	op.Override(&ship.Base, d.Base)
	if ship.Race == "Xenon" && (d.Lasers || d.EnemySkill > 0) {
		env.Warn("lasers and enemy marines do not count on a Xenon ship")
	}
	return ship, ship.Check()
}

// aShip names a ship in a sentence.
func aShip(ship boarding.Ship) string {
	switch {
	case ship.Race == "other":
		return "this " + ship.Class
	case strings.HasPrefix(ship.Race, "A"):
		return "an " + ship.Race + " " + ship.Class
	}
	return "a " + ship.Race + " " + ship.Class
}
