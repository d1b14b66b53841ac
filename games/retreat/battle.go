package retreat

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// MaxCount is the most creatures that a stack may have.
const MaxCount = 1_000_000

const (
	maxStacks    = 5
	maxArtifacts = 100
	maxStat      = 999 // of attack, defence, power and a spell's charges
	maxMood      = 3   // of morale and luck, either way
)

// A Battle is the moment before one of the computer's stacks moves.
type Battle struct {
	Difficulty string `json:"difficulty"` // dumb, average, smart or genius
	AIAttacks  bool   `json:"ai_attacks,omitempty"`
	Siege      bool   `json:"siege,omitempty"` // the side that does not attack defends a town
	AIOwnsTown bool   `json:"ai_owns_town,omitempty"`
	AI         Side   `json:"ai"`
	Opponent   Side   `json:"opponent"`
}

// A Side is an army and its hero. The hero's figures are totals, artifacts included.
type Side struct {
	Army       []Stack        `json:"army"`
	Hero       bool           `json:"hero,omitempty"` // with none, only the army counts
	Artifacts  []string       `json:"artifacts,omitempty"`
	Experience int            `json:"experience,omitempty"`
	Attack     int            `json:"attack,omitempty"`
	Defence    int            `json:"defence,omitempty"`
	Power      int            `json:"power,omitempty"`
	Morale     int            `json:"morale,omitempty"`
	Luck       int            `json:"luck,omitempty"`
	Spells     map[string]int `json:"spells,omitempty"` // the charges of each combat spell
}

// A Stack is creatures of one kind.
type Stack struct {
	Creature string `json:"creature"`
	Count    int    `json:"count"`
	Acted    bool   `json:"acted,omitempty"` // in this round
}

// NewBattle returns a battle that lacks only its difficulty and armies.
func NewBattle() Battle {
	return Battle{AIOwnsTown: true, AI: Side{Hero: true, Power: 1}, Opponent: Side{Hero: true, Power: 1}}
}

// Check returns all that is wrong with the battle. Each fault starts with its field, as JSON names it.
func (b Battle) Check() error {
	var c checker
	_, err := difficulties().find("difficulty", b.Difficulty)
	if b.Difficulty == "" {
		err = fmt.Errorf("it is missing; it is %s", fault.JoinOr(difficulties().names))
	}
	c.note("difficulty", err)
	c.side("ai", b.AI)
	c.side("opponent", b.Opponent)
	return errors.Join(c.faults...)
}

type checker struct{ faults []error }

func (c *checker) note(field string, err error) {
	if err != nil {
		c.faults = append(c.faults, fault.Newf("%s: %v", field, err))
	}
}

// within reports whether all is well.
func (c *checker) within(field, what string, n, least, most int) bool {
	if n < least || n > most {
		c.note(field, fmt.Errorf("%s is %d; it must be %d to %d", what, n, least, most))
	}
	return least <= n && n <= most
}

func (c *checker) side(path string, s Side) {
	if c.within(path+".army", "the number of stacks", len(s.Army), 1, maxStacks) {
		for i, stack := range s.Army {
			_, err := tables().creatures.find("creature", stack.Creature)
			c.note(fmt.Sprintf("%s.army[%d].creature", path, i), err)
			c.within(fmt.Sprintf("%s.army[%d].count", path, i), "the count", stack.Count, 1, MaxCount)
		}
	}
	if c.within(path+".artifacts", "the number of artifacts", len(s.Artifacts), 0, maxArtifacts) {
		for i, name := range s.Artifacts {
			_, err := tables().artifacts.find("artifact", name)
			c.note(fmt.Sprintf("%s.artifacts[%d]", path, i), err)
		}
	}
	c.within(path+".experience", "it", s.Experience, 0, 1<<31-1)
	c.within(path+".attack", "it", s.Attack, 0, maxStat)
	c.within(path+".defence", "it", s.Defence, 0, maxStat)
	c.within(path+".power", "it", s.Power, 0, maxStat)
	c.within(path+".morale", "it", s.Morale, -maxMood, maxMood)
	c.within(path+".luck", "it", s.Luck, -maxMood, maxMood)
	if c.within(path+".spells", "the number of spells", len(s.Spells), 0, 2*len(tables().spells.names)) {
		c.spells(path+".spells", s.Spells)
	}
}

func (c *checker) spells(path string, charges map[string]int) {
	seen := map[int]bool{}
	for _, name := range slices.Sorted(maps.Keys(charges)) {
		field := path + "[" + fault.Quote(name) + "]"
		place, err := tables().spells.find("combat spell", name)
		if err == nil && seen[place] {
			err = fmt.Errorf("%s is given twice", tables().spells.names[place])
		}
		seen[place] = seen[place] || err == nil
		c.note(field, err)
		c.within(field, "the number of charges", charges[name], 0, maxStat)
	}
}
