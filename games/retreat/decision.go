package retreat

import (
	"fmt"
	"sort"
	"sync"
)

// Rules selects which source's description of the decision to follow. The zero value follows the article.
type Rules struct {
	Reconstruction bool // follow the reconstruction where it differs from the article
	Milder         bool // a strength over 40000 lowers the danger level by only 0.10, as the article suspects was meant
}

// A Decision is whether the computer flees, and why.
type Decision struct {
	Flees        bool
	AI, Opponent Strength
	Share        float64 // the computer's share of both sides' strength
	Danger       int     // the sum of the terms, in hundredths: the share at which it flees
	Terms        []Term
	TooStrong    int    // the lowest opposing strength at which it flees; 0 if it never does
	Held         string // why it stays regardless of its share, or ""
}

// A Term is a part of the danger level, in hundredths.
type Term struct {
	Name  string `json:"name"`
	Value int    `json:"hundredths"`
}

// Decide returns the computer's decision.
func (b Battle) Decide(rules Rules) (Decision, error) {
	if err := b.Check(); err != nil {
		return Decision{}, err
	}
	d := b.decide(rules)
	if d.Held == "" && d.Danger > 0 {
		// Even at the lowest danger level, 0.01, it flees from 90 times its own strength, which bounds the search.
		d.TooStrong = sort.Search(100*d.AI.Total, func(opposing int) bool {
			_, flees := rules.compareStrengths(d.AI.Total, opposing, d.Danger)
			return flees
		})
	}
	return d, nil
}

func (b Battle) decide(rules Rules) Decision {
	d := Decision{
		AI:       b.AI.strength(b.Siege && !b.AIAttacks),
		Opponent: b.Opponent.strength(b.Siege && b.AIAttacks),
		Held:     b.reasonToStay(rules),
	}
	if b.AI.Hero && b.AI.artifactValue() >= minArtifactValue {
		d.Terms = b.terms(rules, d.AI.Total)
	}
	for _, term := range d.Terms {
		d.Danger += term.Value
	}
	d.Share, d.Flees = rules.compareStrengths(d.AI.Total, d.Opponent.Total, d.Danger)
	d.Flees = d.Flees && d.Held == ""
	return d
}

// compareStrengths uses integer arithmetic, because exact ties do happen.
func (r Rules) compareStrengths(own, opposing, danger int) (share float64, flees bool) {
	danger = max(danger, 0) // a huge army has a very negative level, which could overflow below
	if r.Reconstruction {
		both := own + 11*opposing/10
		return float64(own) / float64(both), 100*own < danger*both
	}
	both := 10*own + 11*opposing
	return float64(10*own) / float64(both), 1000*own <= danger*both
}

const (
	minArtifactValue  = 1000 // with less to lose, the computer never flees
	veteranExperience = 200_000
)

func (s Side) artifactValue() (total int) {
	for _, name := range s.Artifacts {
		value, _ := tables().artifacts.get(name)
		total += value
	}
	return total
}

func (b Battle) reasonToStay(rules Rules) string {
	switch {
	case !b.AI.Hero:
		return "it has no hero"
	case b.AI.artifactValue() < minArtifactValue:
		return fmt.Sprintf("its artifacts are worth %d, which is less than %d", b.AI.artifactValue(), minArtifactValue)
	case rules.Reconstruction && b.Siege && !b.AIAttacks:
		return "it defends a town"
	case rules.Reconstruction && !b.AIOwnsTown:
		return "its player owns no town"
	}
	return ""
}

// difficulties holds what each difficulty adds to the danger level, in hundredths.
var difficulties = sync.OnceValue(func() *index[int] {
	var x index[int]
	for i, name := range []string{"dumb", "average", "smart", "genius"} {
		x.add(name, 3*i-9)
	}
	return &x
})

func (b Battle) terms(rules Rules, strength int) []Term {
	term, difficulty := difficulties().get(b.Difficulty)
	terms := []Term{
		{fmt.Sprint("artifacts worth ", b.AI.artifactValue()), artifactTerm(b.AI.artifactValue())},
		{fmt.Sprint("own strength of ", strength), strengthTerm(strength, rules)},
		{"difficulty " + difficulty, term},
	}
	if b.AI.Experience >= veteranExperience {
		term = -3
		if rules.Reconstruction {
			term = 3
		}
		terms = append(terms, Term{fmt.Sprint("experience of ", veteranExperience, " or more"), term})
	}
	if b.AIAttacks {
		terms = append(terms, Term{"being the attacker", -6})
	}
	return terms
}

func artifactTerm(value int) int {
	switch {
	case value > 10_000:
		return 22
	case value > 5000:
		return 21
	}
	return 20
}

func strengthTerm(strength int, rules Rules) int {
	switch {
	case strength > 40_000 && rules.Milder:
		return -10
	case strength > 40_000:
		return -100 * (strength / 20_000)
	case strength > 30_000:
		return -8
	case strength > 15_000:
		return -6
	case strength > 5000:
		return -4
	case strength > 2500:
		return -2
	}
	return 0
}
