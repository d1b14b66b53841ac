// Package retreat is the retreat operation, for Heroes of Might and Magic I.
package retreat

import (
	"context"
	"errors"
	"strings"

	"github.com/ludoprobe/ludoprobe/games/retreat"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/lab"
)

const example = `ludoprobe retreat --army "20 druids" --artifacts "endless sack" --difficulty smart --against dragons`

// Topic holds the operation and its list of names, which stand alone.
func Topic() op.Topic {
	return op.Topic{Name: "retreat", TopLevel: true, Example: example, Models: []lab.Model{retreat.Model()}, Ops: []op.Op{op.Define(op.About{
		Name:    "retreat",
		Summary: "Will the Heroes of Might and Magic I computer flee? Show how much you can bring",
		Help: `Describe the battle with flags, or in a file, whose values any flags then replace:

  {"difficulty": "smart", "ai_attacks": false, "siege": false, "ai_owns_town": true,
   "ai": {"army": [{"creature": "druid", "count": 1, "acted": false}], "artifacts": ["Endless Sack"],
          "experience": 0, "attack": 0, "defence": 0, "power": 1, "morale": 0, "luck": 0,
          "spells": {"lightning bolt": 3}},
   "opponent": {"hero": true, "army": [{"creature": "dragon", "count": 1}]}}

The difficulty and both armies are needed. A hero's figures are totals, artifacts included.
Write "acted" after a stack that has moved this round. A creature with no count is one.
"ludoprobe retreat-names" lists the creatures, artifacts and spells.
The rules are from a players' article and a reconstruction, and were not checked against the running game.`,
		Example: example + `
ludoprobe retreat --army "12 wolves, 5 ogres acted" --attack 4 --spells "3 haste" --artifacts "power axe" \
  --difficulty genius --against "40 swordsmen, 9 paladins" --my-attack 6 --my-defence 3
ludoprobe retreat battle.json --rules reconstruction`,
	}, input{Rules: "article"}, run), namesOp()}}
}

var ruleSets = map[bool]string{false: "article", true: "reconstruction"}

func (in input) rules() (retreat.Rules, error) {
	for reconstruction, name := range ruleSets {
		if strings.EqualFold(in.Rules, name) {
			return retreat.Rules{Reconstruction: reconstruction, Milder: in.Milder}, nil
		}
	}
	return retreat.Rules{}, fault.Unknown("rules", in.Rules, []string{ruleSets[false], ruleSets[true]})
}

func run(_ context.Context, _ op.Env, in input) (*answer, error) {
	battle, battleErr := in.battle()
	rules, err := in.rules()
	if err := errors.Join(battleErr, err); err != nil {
		return nil, err
	}
	otherRules := rules
	otherRules.Reconstruction = !rules.Reconstruction
	d, err1 := battle.Decide(rules)
	other, err2 := battle.Decide(otherRules)
	limits, err3 := battle.Limits(rules)
	tips, err4 := battle.Tips(rules)
	return &answer{
		Flees: d.Flees, Strength: d.AI.Total, OpponentStrength: d.Opponent.Total, Share: d.Share, Danger: float64(d.Danger) / 100,
		Rules: ruleSets[rules.Reconstruction], OtherRulesDiffer: other.Flees != d.Flees, Held: d.Held, Limits: limits, Tips: tips,
		TooStrong: d.TooStrong, Advice: adviceOn(limits), rules: rules,
		Working: working{d.AI, d.Opponent, d.Terms, stepsOf(battle.AI, d.AI), stepsOf(battle.Opponent, d.Opponent)},
	}, errors.Join(err1, err2, err3, err4)
}

type answer struct {
	Flees            bool    `json:"flees"`
	Strength         int     `json:"strength"`
	OpponentStrength int     `json:"opponent_strength"`
	Share            float64 `json:"share"`
	Danger           float64 `json:"danger"`

	Rules            string          `json:"rules"`
	OtherRulesDiffer bool            `json:"other_rules_differ"`
	Held             string          `json:"stays_because,omitempty"`
	TooStrong        int             `json:"flees_from_strength,omitempty"`
	Limits           []retreat.Limit `json:"limits"`
	Advice           []string        `json:"advice"` // each limit in words
	Tips             []string        `json:"tips"`
	Working          working         `json:"working"`

	rules retreat.Rules
}

type working struct {
	AI       retreat.Strength `json:"ai"`
	Opponent retreat.Strength `json:"opponent"`
	Terms    []retreat.Term   `json:"danger,omitempty"`

	AISteps       []step `json:"ai_steps"`
	OpponentSteps []step `json:"opponent_steps"`
}
