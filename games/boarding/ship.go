package boarding

import (
	"errors"
	"slices"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// MaxSkill is the highest that a marine's skill can be.
const MaxSkill = 100

// Limits, far above any mod's numbers.
const (
	maxDecks   = 20
	maxMarines = 100
	maxLevel   = 1_000_000
)

// A Ship is the target. Mods change its class's numbers, so any of them may be overridden.
type Ship struct {
	Class string `json:"class"`
	Race  string `json:"race"`

	Decks      int `json:"decks"`
	MaxMarines int `json:"max_marines"` // one more than this can board it
	Base       int `json:"base"`
	Resistance int `json:"resistance"` // of its hull

	Lasers        bool `json:"lasers"`      // it has internal sentry lasers
	Polariser     bool `json:"polariser"`   // it has a hull polarising device
	EnemySkill    int  `json:"enemy_skill"` // the sum of its own marines' fighting skills
	DefendersFall bool `json:"-"`           // those marines count on the first deck alone
}

var classes = []Ship{
	{Class: "TM", Decks: 2, MaxMarines: 8, Base: 20, Resistance: 10},
	{Class: "M6", Decks: 3, MaxMarines: 8, Base: 10, Resistance: 20},
	{Class: "M7", Decks: 4, MaxMarines: 20, Base: 30, Resistance: 90},
	{Class: "TL", Decks: 5, MaxMarines: 20, Base: 30, Resistance: 130},
	{Class: "M2", Decks: 5, MaxMarines: 20, Base: 45, Resistance: 160},
	{Class: "M1", Decks: 5, MaxMarines: 20, Base: 50, Resistance: 180},
}

// Only the first three have rules of their own.
var races = []string{"Xenon", "Terran", "ATF", "Argon", "Boron", "Paranid", "Split", "Teladi", "Goner", "Pirate", "Yaki", "other"}

// Classes returns a ship of each class, with no race or equipment.
func Classes() []Ship { return slices.Clone(classes) }

// Races returns the names that [NewShip] knows.
func Races() []string { return slices.Clone(races) }

func classNames() (names []string) {
	for _, ship := range classes {
		names = append(names, ship.Class)
	}
	return names
}

// NewShip returns an unequipped ship, such as the "M2" of the "Xenon". Letter case and plurals do not matter.
func NewShip(class, race string) (Ship, error) {
	c, classErr := find("class", class, classNames())
	r, raceErr := find("race", race, races)
	if err := errors.Join(classErr, raceErr); err != nil {
		return Ship{}, err
	}
	ship := classes[c]
	ship.Race = races[r]
	return ship, nil
}

func find(what, name string, known []string) (int, error) {
	name = strings.TrimSpace(name)
	i := slices.IndexFunc(known, func(k string) bool { return strings.EqualFold(k, name) || strings.EqualFold(k+"s", name) })
	switch {
	case name == "":
		return 0, fault.Newf("the ship's %s is missing; it is %s", what, fault.Either(known))
	case i < 0:
		return 0, fault.Unknown(what, name, known)
	}
	return i, nil
}

// Check returns all that is wrong with the ship's numbers.
func (s Ship) Check() error {
	return errors.Join(
		within("decks", s.Decks, 1, maxDecks),
		within("max marines", s.MaxMarines, 0, maxMarines),
		within("base", s.Base, 0, maxLevel/10),
		within("resistance", s.Resistance, 0, maxLevel/10),
		within("enemy skill", s.EnemySkill, 0, maxLevel/10),
	)
}

func within(what string, n, least, most int) error {
	if n < least || n > most {
		return fault.Newf("%s is %d; it must be %d to %d", what, n, least, most)
	}
	return nil
}

// Room returns how many marines can board the ship.
func (s Ship) Room() int { return s.MaxMarines + 1 }

// Manned reports whether enemy marines add to the ship's defence.
func (s Ship) Manned() bool { return s.EnemySkill > 0 && !s.isXenon() }

func (s Ship) isXenon() bool  { return s.Race == "Xenon" }
func (s Ship) isTerran() bool { return s.Race == "Terran" || s.Race == "ATF" }

// Defence returns the level of the ship's defence on a deck, counted from 1.
func (s Ship) Defence(deck int) int {
	if s.isXenon() {
		return max(0, 2*s.Base+85*s.MaxMarines-80*(deck-1))
	}
	defence := s.Base
	if s.isTerran() {
		defence *= 4
	}
	if deck == 1 || !s.DefendersFall {
		defence += s.EnemySkill
	}
	if s.Lasers {
		defence += 200
	}
	return defence
}
