package retreat

import (
	"fmt"
	"sort"
	"sync"
)

// Rules pick among the accounts of the decision. The zero value is the article's.
type Rules struct {
	Reconstruction bool // follow the reconstruction where it differs from the article
	Milder         bool // what if a strength over 40000 took off only 0.10, as the article suspects was meant?
}

// A Decision is whether the computer flees, and why.
type Decision struct {
	Flees        bool
	AI, Opponent Strength
	Share        float64 // the computer's, of both sides' strength
	Danger       int     // the sum of the terms, in hundredths: the share at which it flees
	Terms        []Term
	TooStrong    int    // the least opposing strength from which it flees; 0 if none makes it
	Held         string // why it stays whatever its share, or ""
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
	if d.Held == "" && d.Danger > 0 { // at 0.01, the least danger, it flees from 90 times its own strength
		d.TooStrong = sort.Search(100*d.AI.Total, func(opposing int) bool {
			_, flees := rules.weigh(d.AI.Total, opposing, d.Danger)
			return flees
		})
	}
	return d, nil
}

func (b Battle) decide(rules Rules) Decision {
	d := Decision{AI: b.AI.strength(b.Siege && !b.AIAttacks), Opponent: b.Opponent.strength(b.Siege && b.AIAttacks), Held: b.held(rules)}
	if b.AI.Hero && b.AI.treasure() >= leastTreasure {
		d.Terms = b.terms(rules, d.AI.Total)
	}
	for _, term := range d.Terms {
		d.Danger += term.Value
	}
	d.Share, d.Flees = rules.weigh(d.AI.Total, d.Opponent.Total, d.Danger)
	d.Flees = d.Flees && d.Held == ""
	return d
}

// weigh compares in whole numbers, since an exact tie does happen.
func (r Rules) weigh(own, opposing, danger int) (share float64, flees bool) {
	danger = max(danger, 0) // a vast army's could overflow
	if r.Reconstruction {
		both := own + 11*opposing/10
		return float64(own) / float64(both), 100*own < danger*both
	}
	both := 10*own + 11*opposing
	return float64(10*own) / float64(both), 1000*own <= danger*both
}

const (
	leastTreasure = 1000
	veteran       = 200_000 // in experience
)

func (s Side) treasure() (total int) {
	for _, name := range s.Artifacts {
		value, _ := tables().artifacts.get(name)
		total += value
	}
	return total
}

func (b Battle) held(rules Rules) string {
	switch {
	case !b.AI.Hero:
		return "it has no hero"
	case b.AI.treasure() < leastTreasure:
		return fmt.Sprintf("its artifacts are worth %d, which is less than %d", b.AI.treasure(), leastTreasure)
	case rules.Reconstruction && b.Siege && !b.AIAttacks:
		return "it defends a town"
	case rules.Reconstruction && !b.AIOwnsTown:
		return "its player owns no town"
	}
	return ""
}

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
		{fmt.Sprint("artifacts worth ", b.AI.treasure()), treasureTerm(b.AI.treasure())},
		{fmt.Sprint("own strength of ", strength), strengthTerm(strength, rules)},
		{"difficulty " + difficulty, term},
	}
	if b.AI.Experience >= veteran {
		if term = -3; rules.Reconstruction {
			term = 3
		}
		terms = append(terms, Term{fmt.Sprint("experience of ", veteran, " or more"), term})
	}
	if b.AIAttacks {
		terms = append(terms, Term{"being the attacker", -6})
	}
	return terms
}

func treasureTerm(treasure int) int {
	switch {
	case treasure > 10_000:
		return 22
	case treasure > 5000:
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
