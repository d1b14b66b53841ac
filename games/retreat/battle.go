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
	maxStacks       = 5
	maxArtifacts    = 100
	maxStat         = 999 // for attack, defence, power and a spell's charges
	maxMoraleOrLuck = 3   // the minimum is its negative
)

// A Battle is the state of a battle just before one of the computer's stacks moves.
type Battle struct {
	Difficulty string `json:"difficulty"` // dumb, average, smart or genius
	AIAttacks  bool   `json:"ai_attacks,omitempty"`
	Siege      bool   `json:"siege,omitempty"` // the side that does not attack defends a town
	AIOwnsTown bool   `json:"ai_owns_town,omitempty"`
	AI         Side   `json:"ai"`
	Opponent   Side   `json:"opponent"`
}

// A Side is an army and its hero. The hero's stats include the bonuses from artifacts.
type Side struct {
	Army       []Stack        `json:"army"`
	Hero       bool           `json:"hero,omitempty"` // without a hero, only the army counts
	Artifacts  []string       `json:"artifacts,omitempty"`
	Experience int            `json:"experience,omitempty"`
	Attack     int            `json:"attack,omitempty"`
	Defence    int            `json:"defence,omitempty"`
	Power      int            `json:"power,omitempty"`
	Morale     int            `json:"morale,omitempty"`
	Luck       int            `json:"luck,omitempty"`
	Spells     map[string]int `json:"spells,omitempty"` // the charges of each combat spell
}

// A Stack is a group of creatures of one kind.
type Stack struct {
	Creature string `json:"creature"`
	Count    int    `json:"count"`
	Acted    bool   `json:"acted,omitempty"` // has already moved in this round
}

// NewBattle returns a battle with default values. The caller must set the difficulty and both armies.
func NewBattle() Battle {
	return Battle{AIOwnsTown: true, AI: Side{Hero: true, Power: 1}, Opponent: Side{Hero: true, Power: 1}}
}

// Check reports everything that is wrong with the battle.
// Each error starts with the JSON path of the wrong value, such as "ai.army[0].count".
func (b Battle) Check() error {
	var c checker
	_, err := difficulties().find("difficulty", b.Difficulty)
	if b.Difficulty == "" {
		err = fmt.Errorf("it is missing; choose %s", fault.JoinOr(difficulties().names))
	}
	c.add("difficulty", err)
	c.checkSide("ai", b.AI)
	c.checkSide("opponent", b.Opponent)
	return errors.Join(c.faults...)
}

type checker struct{ faults []error }

func (c *checker) add(path string, err error) {
	if err != nil {
		c.faults = append(c.faults, fault.AtPath(path, err.Error()))
	}
}

// checkRange reports whether n is in the range, and adds a fault if it is not.
func (c *checker) checkRange(path, what string, n, low, high int) bool {
	if n < low || n > high {
		c.add(path, fmt.Errorf("%s is %d; it must be %d to %d", what, n, low, high))
		return false
	}
	return true
}

func (c *checker) checkSide(path string, s Side) {
	if c.checkRange(path+".army", "the number of stacks", len(s.Army), 1, maxStacks) {
		for i, stack := range s.Army {
			_, err := tables().creatures.find("creature", stack.Creature)
			c.add(fmt.Sprintf("%s.army[%d].creature", path, i), err)
			c.checkRange(fmt.Sprintf("%s.army[%d].count", path, i), "the count", stack.Count, 1, MaxCount)
		}
	}
	if c.checkRange(path+".artifacts", "the number of artifacts", len(s.Artifacts), 0, maxArtifacts) {
		for i, name := range s.Artifacts {
			_, err := tables().artifacts.find("artifact", name)
			c.add(fmt.Sprintf("%s.artifacts[%d]", path, i), err)
		}
	}
	c.checkRange(path+".experience", "it", s.Experience, 0, 1<<31-1)
	c.checkRange(path+".attack", "it", s.Attack, 0, maxStat)
	c.checkRange(path+".defence", "it", s.Defence, 0, maxStat)
	c.checkRange(path+".power", "it", s.Power, 0, maxStat)
	c.checkRange(path+".morale", "it", s.Morale, -maxMoraleOrLuck, maxMoraleOrLuck)
	c.checkRange(path+".luck", "it", s.Luck, -maxMoraleOrLuck, maxMoraleOrLuck)
	if c.checkRange(path+".spells", "the number of spells", len(s.Spells), 0, 2*len(tables().spells.names)) {
		c.checkSpells(path+".spells", s.Spells)
	}
}

func (c *checker) checkSpells(path string, charges map[string]int) {
	seen := map[int]bool{}
	for _, name := range slices.Sorted(maps.Keys(charges)) {
		spellPath := path + "[" + fault.Quote(name) + "]"
		position, err := tables().spells.find("combat spell", name)
		if err == nil {
			if seen[position] {
				err = fmt.Errorf("%s is given twice", tables().spells.names[position])
			}
			seen[position] = true
		}
		c.add(spellPath, err)
		c.checkRange(spellPath, "the number of charges", charges[name], 0, maxStat)
	}
}
