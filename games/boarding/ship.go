package boarding

import (
	"errors"
	"slices"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// MaxSkill is the maximum skill of a marine.
const MaxSkill = 100

// Limits on input, far above the numbers that any mod uses.
const (
	maxDecks    = 20
	maxMarines  = 100
	maxLevel    = 1_000_000 // of an attack or a defence
	maxShipStat = 100_000   // of Base, Resistance and EnemySkill
)

// A Ship is the target of a raid. [NewShip] fills in the numbers of its class. Change them to match a mod.
type Ship struct {
	Class string `json:"class"`
	Race  string `json:"race"`

	Decks      int `json:"decks"`
	MaxMarines int `json:"max_marines"` // how many marines it holds; one more than this can board it
	Base       int `json:"base"`        // its base defence on a deck
	Resistance int `json:"resistance"`  // its hull's resistance to cutting

	Lasers        bool `json:"lasers"`      // it has internal sentry lasers
	Polariser     bool `json:"polariser"`   // it has a hull polarising device
	EnemySkill    int  `json:"enemy_skill"` // the sum of its own marines' fighting skills
	DefendersFall bool `json:"-"`           // its own marines fight only on the first deck
}

var classes = []Ship{
	{Class: "TM", Decks: 2, MaxMarines: 8, Base: 20, Resistance: 10},
	{Class: "M6", Decks: 3, MaxMarines: 8, Base: 10, Resistance: 20},
	{Class: "M7", Decks: 4, MaxMarines: 20, Base: 30, Resistance: 90},
	{Class: "TL", Decks: 5, MaxMarines: 20, Base: 30, Resistance: 130},
	{Class: "M2", Decks: 5, MaxMarines: 20, Base: 45, Resistance: 160},
	{Class: "M1", Decks: 5, MaxMarines: 20, Base: 50, Resistance: 180},
}

var races = []string{
	"Xenon", "Terran", "ATF", // only these have special rules
	"Argon", "Boron", "Paranid", "Split", "Teladi", "Goner", "Pirate", "Yaki", "other",
}

// Classes returns one ship of each class, with no race or equipment.
func Classes() []Ship { return slices.Clone(classes) }

// Races returns the race names that [NewShip] accepts.
func Races() []string { return slices.Clone(races) }

func classNames() (names []string) {
	for _, ship := range classes {
		names = append(names, ship.Class)
	}
	return names
}

// NewShip returns a ship with no equipment, given a class such as "M2" and a race such as "Xenon".
// It ignores letter case and accepts plurals.
func NewShip(class, race string) (Ship, error) {
	classIndex, classErr := findName("class", class, classNames())
	raceIndex, raceErr := findName("race", race, races)
	if err := errors.Join(classErr, raceErr); err != nil {
		return Ship{}, err
	}
	ship := classes[classIndex]
	ship.Race = races[raceIndex]
	return ship, nil
}

// findName returns the index of a name among the known ones. The key is the JSON key of the input.
func findName(key, name string, known []string) (int, error) {
	name = strings.TrimSpace(name)
	if name == "" {
		return 0, fault.Newf("%s is missing; use %s", fault.Input(key), fault.JoinOr(known))
	}
	for i, k := range known {
		if strings.EqualFold(k, name) || strings.EqualFold(k+"s", name) {
			return i, nil
		}
	}
	return 0, fault.InField(key, fault.Unknown(key, name, known))
}

// Check validates the ship's numbers. The error lists every one that is out of range.
func (s Ship) Check() error {
	return errors.Join(
		checkRange("decks", s.Decks, 1, maxDecks),
		checkRange("max_marines", s.MaxMarines, 0, maxMarines),
		checkRange("base", s.Base, 0, maxShipStat),
		checkRange("resistance", s.Resistance, 0, maxShipStat),
		checkRange("enemy_skill", s.EnemySkill, 0, maxShipStat),
	)
}

func checkRange(input fault.Input, n, low, high int) error {
	if n < low || n > high {
		return fault.Newf("%s is %d; it must be %d to %d", input, n, low, high)
	}
	return nil
}

// Room returns the maximum number of marines that can board the ship.
func (s Ship) Room() int { return s.MaxMarines + 1 }

// Manned reports whether enemy marines add to the ship's defence. They never do on a Xenon ship.
func (s Ship) Manned() bool { return s.EnemySkill > 0 && !s.isXenon() }

func (s Ship) isXenon() bool  { return s.Race == "Xenon" }
func (s Ship) isTerran() bool { return s.Race == "Terran" || s.Race == "ATF" }

// Defence returns the ship's defence level on a deck. Decks are counted from 1.
func (s Ship) Defence(deck int) int {
	const laserDefence = 200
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
		defence += laserDefence
	}
	return defence
}
