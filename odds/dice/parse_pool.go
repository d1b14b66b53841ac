package dice

import "slices"

const maxModifiers = 20

// A pool is dice that are rolled together, changed by modifiers, and summed.
type pool struct {
	count, sides *node   // of like dice
	faces        []int   // in place of sides
	items        []*node // of unlike dice
	modifiers    []modifier
}

// A modifier is one step in what happens to a pool.
type modifier struct {
	name   string // kh, kl, dh, dl, ro, !, !!, cs or cf
	number int    // of dice to keep or drop, or the face to test against
	sign   string // of the test; "" in an explosion means the top face
}

func (m modifier) ranks() bool    { return m.name[0] == 'k' || m.name[0] == 'd' }
func (m modifier) explodes() bool { return m.name[0] == '!' }
func (m modifier) counts() bool   { return m.name[0] == 'c' }

// looksLikeSuccesses reports whether other rollers would take a comparison after the pool as a test of each die.
func (p *pool) looksLikeSuccesses() bool {
	isOneDie := p.count != nil && p.count.operator == "" && p.count.number == 1
	return !isOneDie && !slices.ContainsFunc(p.modifiers, func(m modifier) bool { return m.counts() || m.name[0] == 'k' && m.number == 1 })
}

// isBare reports whether the pool is a fixed number of like dice, with no modifiers.
func (p *pool) isBare() bool { return p.count != nil && p.count.operator == "" && p.modifiers == nil }

func (p *parser) likeDice(at int, count *node) *node {
	dice := &pool{count: count}
	if count == nil {
		dice.count = &node{at: at, number: 1}
	}
	switch opened := p.at; p.take("%", "f", "{") {
	case "%":
		dice.sides = &node{at: opened, number: 100}
	case "f":
		dice.faces = []int{-1, 0, 1}
	case "{":
		for more := true; more && p.at <= maxLength; more = p.take(",") != "" {
			dice.faces = append(dice.faces, p.signed("a face's number"))
		}
		if p.at <= maxLength {
			p.close(opened, "}")
		}
	default:
		if dice.sides = p.amount(); dice.sides == nil {
			p.want("the die's sides (as in d6, d%, dF or d{1,1,2})")
		}
	}
	dice.modifiers = p.modifiers()
	return &node{at: at, operator: "d", pool: dice}
}

func (p *parser) unlikeDice(at int, items []*node) *node {
	dice := &pool{items: items, modifiers: p.modifiers()}
	for _, item := range items {
		if item.pool != nil && item.pool.isBare() && item.pool.count.number > 1 && dice.modifiers != nil {
			p.hint("in { }, 2d6 and its like put each of their dice in the pool; to put in their sum as one die, write (2d6)")
		}
	}
	return &node{at: at, operator: "d", pool: dice}
}

func (p *parser) modifiers() (list []modifier) {
	for {
		at, m := p.place(), modifier{name: p.take("kh", "kl", "dh", "dl", "k", "ro", "!!", "!", "cs", "cf")}
		if m.name == "" {
			return list
		}
		if m.name == "k" {
			m.name = "kh"
		}
		p.argument(&m)
		if problem := clash(list, m); problem != "" {
			p.failAt(at, "%s", problem)
		}
		if list = append(list, m); len(list) > maxModifiers {
			p.failAt(at, "the pool has too many modifiers; the limit is %d", maxModifiers)
		}
	}
}

// argument reads what follows a modifier's name.
func (p *parser) argument(m *modifier) {
	n, found := p.number()
	switch {
	case m.ranks() && found:
		m.number = n
	case m.ranks():
		m.number = 1
	case found:
		m.sign, m.number = "=", n
	default:
		if m.sign = p.relation(); m.sign != "" {
			m.number = p.signed("a face's number")
		} else if !m.explodes() {
			p.want("a test such as " + m.name + map[string]string{"ro": "<=2", "cs": ">=5", "cf": "=1"}[m.name])
		}
	}
}

// clash says why a modifier cannot follow others, or returns "".
func clash(earlier []modifier, m modifier) string {
	for _, e := range earlier {
		switch {
		case e.counts() && (!m.counts() || m.name == e.name):
			return "the dice have been counted by now; cs and cf come last, once each"
		case e.explodes() && m.explodes():
			return "these dice explode already"
		case e.name == "!" && m.ranks():
			return "tables disagree on what to keep or drop after !; write !! to add each explosion to its die"
		}
	}
	return ""
}
