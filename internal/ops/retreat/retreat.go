// Package retreat holds the retreat and retreat-names operations, for Heroes of Might and Magic I.
// It builds a battle from a file or from separate inputs, and formats the decision of package games/retreat.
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

// Topic returns both operations. They are top-level commands, not subcommands.
func Topic() op.Topic {
	return op.Topic{
		Name:     "retreat",
		TopLevel: true,
		Example:  example,
		Models:   []lab.Model{retreat.Model()},
		Ops:      []op.Op{retreatOp(), namesOp()},
	}
}

func retreatOp() op.Op {
	return op.Define(op.About{
		Name:    "retreat",
		Summary: "Will the Heroes of Might and Magic I computer flee? Show how much you can bring",
		Help: `Describe the battle with flags or in a JSON file. If you give both, the flags override the file:

  {"difficulty": "smart", "ai_attacks": false, "siege": false, "ai_owns_town": true,
   "ai": {"army": [{"creature": "druid", "count": 1, "acted": false}], "artifacts": ["Endless Sack"],
          "experience": 0, "attack": 0, "defence": 0, "power": 1, "morale": 0, "luck": 0,
          "spells": {"lightning bolt": 3}},
   "opponent": {"hero": true, "army": [{"creature": "dragon", "count": 1}]}}

The difficulty and both armies are required. A hero's stats must include the bonuses from artifacts.
Write "acted" after a stack that has moved this round. The count is 1 if you leave it out.
"ludoprobe retreat-names" lists the creatures, artifacts and spells.
The rules are from a players' article and a reconstruction, and were not checked against the running game.`,
		Example: example + `
ludoprobe retreat --army "12 wolves, 5 ogres acted" --attack 4 --spells "3 haste" --artifacts "power axe" \
  --difficulty genius --against "40 swordsmen, 9 paladins" --my-attack 6 --my-defence 3
ludoprobe retreat battle.json --rules reconstruction`,
	}, input{Rules: "article"}, run)
}

// sourceNames is indexed by retreat.Rules.Reconstruction.
var sourceNames = map[bool]string{false: "article", true: "reconstruction"}

func (in input) rules() (retreat.Rules, error) {
	for reconstruction, name := range sourceNames {
		if strings.EqualFold(in.Rules, name) {
			return retreat.Rules{Reconstruction: reconstruction, Milder: in.Milder}, nil
		}
	}
	err := fault.Unknown("rules", in.Rules, []string{sourceNames[false], sourceNames[true]})
	return retreat.Rules{}, fault.InField("rules", err)
}

func run(_ context.Context, env op.Env, in input) (*answer, error) {
	battle, battleErr := in.battle()
	rules, err := in.rules()
	if err := errors.Join(battleErr, err); err != nil {
		return nil, err
	}
	for _, warning := range battle.Warnings(rules) {
		env.Warn(warning)
	}
	otherRules := rules
	otherRules.Reconstruction = !rules.Reconstruction
	d, decideErr := battle.Decide(rules)
	other, otherErr := battle.Decide(otherRules)
	limits, limitsErr := battle.Limits(rules)
	tips, tipsErr := battle.Tips(rules)
	if err := errors.Join(decideErr, otherErr, limitsErr, tipsErr); err != nil {
		return nil, err
	}
	return &answer{
		Flees:            d.Flees,
		Strength:         d.AI.Total,
		OpponentStrength: d.Opponent.Total,
		Share:            d.Share,
		Danger:           float64(d.Danger) / 100,
		Rules:            sourceNames[rules.Reconstruction],
		OtherRulesDiffer: other.Flees != d.Flees,
		Held:             d.Held,
		TooStrong:        d.TooStrong,
		Limits:           limits,
		Advice:           adviceForLimits(limits),
		Tips:             tips,
		Working: working{
			AI:            d.AI,
			Opponent:      d.Opponent,
			Terms:         d.Terms,
			AISteps:       strengthSteps(battle.AI, d.AI),
			OpponentSteps: strengthSteps(battle.Opponent, d.Opponent),
		},
		rules: rules,
	}, nil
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

// working holds the steps of the calculation.
type working struct {
	AI       retreat.Strength `json:"ai"`
	Opponent retreat.Strength `json:"opponent"`
	Terms    []retreat.Term   `json:"danger,omitempty"`

	AISteps       []step `json:"ai_steps"`
	OpponentSteps []step `json:"opponent_steps"`
}
