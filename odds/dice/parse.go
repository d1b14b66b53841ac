package dice

import (
	"fmt"
	"slices"
	"strings"
)

// A node is a node of the syntax tree.
type node struct {
	offset   int    // where the caret points if the node causes an error
	operator string // an operator, a function's name, "(", "d" for a pool, or "" for a number
	operands []*node
	number   int
	pool     *pool
}

func (n *node) isNumber() bool     { return n.operator == "" }
func (n *node) isComparison() bool { return strings.ContainsAny(n.operator, "<=>") }
func (n *node) hasDice() bool {
	return n.pool != nil || slices.ContainsFunc(n.operands, (*node).hasDice)
}

// isPlainPool reports whether the node is a fixed number of identical dice with no modifiers, such as 2d6.
func (n *node) isPlainPool() bool {
	return n.pool != nil && n.pool.count != nil && n.pool.count.isNumber() && n.pool.modifiers == nil
}

func (n *node) children() []*node {
	switch p := n.pool; {
	case p == nil:
		return n.operands
	case p.items != nil:
		return p.items
	case p.sides != nil:
		return []*node{p.count, p.sides}
	default:
		return []*node{p.count}
	}
}

// notEqual is how the operator != is stored. Like the other comparisons, it lists the relations that make it true.
const notEqual = "<>"

// spelling returns a comparison's operator as users write it.
func spelling(operator string) string { return strings.Replace(operator, notEqual, "!=", 1) }

// A pool is dice that are rolled together, changed by modifiers, and summed.
// It has either a count with sides or faces, as in 4d6, or items, as in {d4,d6}.
type pool struct {
	count, sides *node
	faces        []int
	items        []*node
	modifiers    []modifier
}

// A modifier is a suffix that changes a pool, such as kh3 or ro<=2.
type modifier struct {
	name     string // kh, kl, dh, dl, ro, !, !!, cs or cf
	number   int    // how many dice to keep or drop, or the face to compare with
	operator string // of the comparison; for an explosion, "" means the highest face
	isBare   bool   // the test is written with no operator, as in ro1
	isSpaced bool   // a space stands before the name or before the test's number
}

func (m modifier) String() string {
	if m.isBare {
		return fmt.Sprint(m.name, m.number)
	}
	return fmt.Sprint(m.name, spelling(m.operator), m.number)
}

func (m modifier) keeps() bool        { return m.name[0] == 'k' }
func (m modifier) keepsOrDrops() bool { return m.keeps() || m.name[0] == 'd' }
func (m modifier) explodes() bool     { return m.name[0] == '!' }
func (m modifier) compounds() bool    { return m.name == "!!" }
func (m modifier) counts() bool       { return m.name[0] == 'c' }

// A parser is a recursive descent parser for this grammar:
//
//	comparison = sum [ ("<" | "<=" | "=" | "!=" | ">=" | ">") sum ]
//	sum        = product { ("+" | "-") product }
//	product    = operand { ("*" | "/") operand }
//	operand    = { "-" | "+" } ( function "(" list ")" | pool | amount )
//	amount     = number | "(" comparison ")"
//	pool       = ( [ amount ] "d" die | "{" list "}" ) { modifier }
//	die        = amount | "%" | "F" | "{" faces "}"
type parser struct {
	scanner
	nesting int
	hints   []string // about spacing that the tree does not record; see hints.go for the others
}

func parse(expression string) (tree *node, hints []string, err error) {
	p := parser{scanner: scanner{text: expression}}
	p.skip(0)
	tree = p.comparison()
	if p.offset < len(p.text) {
		p.failExpected("an operator such as +, or a dice modifier (kh, kl, dh, dl, ro, !, !!, cs, cf)")
	}
	return tree, p.hints, p.err
}

func (p *parser) comparison() *node {
	left := p.sum()
	offset := p.offset
	operator := p.comparisonOperator()
	if operator == "" {
		return left
	}
	right := p.sum()
	end := p.offset
	if p.comparisonOperator() != "" {
		p.failAt(end, "comparisons cannot be chained; put the first in brackets")
	}
	return &node{offset: offset, operator: operator, operands: []*node{left, right}}
}

func (p *parser) comparisonOperator() string {
	switch operator := p.accept("<=", ">=", "==", "!==", "!=", notEqual, "<", ">", "="); operator {
	case "==":
		return "="
	case "!==", "!=":
		return notEqual
	default:
		return operator
	}
}

func (p *parser) sum() *node     { return p.leftAssociative(p.product, "+", "-") }
func (p *parser) product() *node { return p.leftAssociative(p.operand, "*", "/") }

func (p *parser) leftAssociative(parseOperand func() *node, operators ...string) *node {
	left := parseOperand()
	for {
		offset := p.offset
		operator := p.accept(operators...)
		if operator == "" {
			return left
		}
		left = &node{offset: offset, operator: operator, operands: []*node{left, parseOperand()}}
	}
}

func (p *parser) operand() *node {
	offset := p.offset
	negative := false
	for sign := p.accept("-", "+"); sign != ""; sign = p.accept("-", "+") {
		if sign == "-" {
			negative = !negative
		}
	}
	n := p.unsignedOperand()
	if p.offset > maxLength {
		p.failAt(offset, "the expression is too long; the limit is %d characters", maxLength)
	}
	if negative {
		zero := &node{offset: offset}
		return &node{offset: offset, operator: "-", operands: []*node{zero, n}}
	}
	return n
}

func (p *parser) unsignedOperand() *node {
	offset := p.offset
	if name := p.accept("min", "max", "abs"); name != "" {
		return p.call(offset, name)
	}
	if items := p.list("{", "}"); items != nil {
		return p.mixedDice(offset, items)
	}
	count := p.amount()
	if p.accept("d") != "" {
		return p.identicalDice(offset, count)
	}
	if count == nil {
		p.failExpected("a number or dice")
		return &node{}
	}
	return count
}

func (p *parser) call(offset int, name string) *node {
	operands := p.list("(", ")")
	switch {
	case operands == nil:
		p.failExpected(`"("`)
	case name == "abs" && len(operands) > 1:
		p.failAt(offset, "abs takes one value")
	case name != "abs" && len(operands) == 1:
		p.failAt(offset, "%s takes two or more values; for the highest or lowest die of a pool, use kh1 or kl1", name)
	}
	return &node{offset: offset, operator: name, operands: operands}
}

// amount parses a number or an expression in brackets. It returns nil if neither comes next.
func (p *parser) amount() *node {
	offset := p.offset
	if n, found := p.number(); found {
		return &node{offset: offset, number: n}
	}
	inside := p.list("(", ")")
	if inside == nil {
		return nil
	}
	if len(inside) > 1 {
		p.failAt(offset, "these brackets hold a list; put min or max before them, or use { } for a pool of dice")
	}
	return &node{offset: offset, operator: "(", operands: inside}
}

// list parses comma-separated expressions in brackets. It returns nil if the opening bracket does not come next.
func (p *parser) list(opening, closing string) (items []*node) {
	offset := p.offset
	if p.accept(opening) == "" {
		return nil
	}
	p.nesting++
	if p.nesting > maxNesting {
		p.failAt(offset, "the brackets are nested too deeply; the limit is %d levels", maxNesting)
		return nil
	}
	for more := true; more; more = p.accept(",") != "" {
		items = append(items, p.comparison())
	}
	p.nesting--
	p.closeBracket(offset, closing)
	return items
}

func (p *parser) closeBracket(openedAt int, closing string) {
	if p.offset == len(p.text) {
		p.failAt(openedAt, "this bracket is not closed")
	} else if p.accept(closing) == "" {
		p.failExpected(`"` + closing + `"`)
	}
}

// identicalDice parses what follows the "d" of a pool such as 4d6kh3. A nil count means one die.
func (p *parser) identicalDice(offset int, count *node) *node {
	dice := &pool{count: count}
	if count == nil {
		dice.count = &node{offset: offset, number: 1}
	}
	dieOffset := p.offset
	switch p.accept("%", "f", "{") {
	case "%":
		dice.sides = &node{offset: dieOffset, number: 100}
	case "f":
		dice.faces = []int{-1, 0, 1}
	case "{":
		for more := true; more && p.offset <= maxLength; more = p.accept(",") != "" {
			dice.faces = append(dice.faces, p.signedNumber("a face's number"))
		}
		if p.offset <= maxLength { // otherwise operand reports that the expression is too long
			p.closeBracket(dieOffset, "}")
		}
	default:
		dice.sides = p.amount()
		if dice.sides == nil {
			p.failExpected("the die's sides (as in d6, d%, dF or d{1,1,2})")
		}
	}
	dice.modifiers = p.modifiers()
	return &node{offset: offset, operator: "d", pool: dice}
}

// mixedDice parses what follows the list of a pool such as {d4,d6,d8}kh2.
func (p *parser) mixedDice(offset int, items []*node) *node {
	dice := &pool{items: items, modifiers: p.modifiers()}
	return &node{offset: offset, operator: "d", pool: dice}
}

func (p *parser) modifiers() (list []modifier) {
	for {
		offset := p.offset
		m := modifier{name: p.modifierName(list)}
		if m.name == "" {
			return list
		}
		p.modifierArgument(&m)
		m.isSpaced = p.hasSpaceSince(offset)
		if problem := modifierConflict(list, m); problem != "" {
			p.failAt(offset, "%s", problem)
		}
		list = append(list, m)
		if len(list) > maxModifiers {
			p.failAt(offset, "the pool has too many modifiers; the limit is %d", maxModifiers)
		}
	}
}

// modifierName consumes the name of the modifier that follows the earlier ones. It returns "" if there is none.
func (p *parser) modifierName(earlier []modifier) string {
	if p.atNotEqual(earlier) {
		return ""
	}
	switch name := p.accept("kh", "kl", "dh", "dl", "k", "ro", "!", "cs", "cf"); {
	case name == "k":
		return "kh"
	case name == "!" && !p.atNotEqual(earlier) && p.accept("!") != "":
		return "!!"
	default:
		return name
	}
}

// atNotEqual reports whether "!=" comes next and is a comparison. It is an explosion only in a form such as d6!=6:
// with no space on either side, before a face's number, and after dice that can still explode.
func (p *parser) atNotEqual(earlier []modifier) bool {
	ahead := *p
	if ahead.accept("!") == "" || ahead.followsSpace() || ahead.accept("==", "=") == "" {
		return false
	}
	if p.followsSpace() || !ahead.atFaceNumber() || modifierConflict(earlier, modifier{name: "!"}) != "" {
		return true
	}
	if ahead.followsSpace() {
		p.hints = []string{`!= before a space is read as "not equal"; write d6 != 1 for that, or d6!1 to explode on 1`}
	}
	return ahead.followsSpace()
}

// atFaceNumber reports whether a number comes next, and is not the number of dice in a pool.
func (p *parser) atFaceNumber() bool {
	ahead := *p
	ahead.accept("-", "+")
	_, found := ahead.number()
	return found && (ahead.accept("dh", "dl") != "" || ahead.accept("d") == "")
}

// exampleTests are suggested when a modifier that needs a test has none.
var exampleTests = map[string]string{"ro": "ro<=2", "cs": "cs>=5", "cf": "cf=1"}

// modifierArgument parses the number or the test that follows a modifier's name.
func (p *parser) modifierArgument(m *modifier) {
	n, found := p.number()
	switch {
	case m.keepsOrDrops() && found:
		m.number = n
	case m.keepsOrDrops():
		m.number = 1
	case found:
		m.operator = "="
		m.number = n
		m.isBare = true
	case m.explodes() && !p.atExplosionTest():
	default:
		m.operator = p.comparisonOperator()
		if m.operator != "" {
			m.number = p.signedNumber("a face's number")
		} else {
			p.failExpected("a test such as " + exampleTests[m.name])
		}
	}
}

// atExplosionTest reports whether a test comes next. In d6! > d8 and d6! != 1, it is a comparison that comes next.
func (p *parser) atExplosionTest() bool {
	ahead := *p
	operator := ahead.comparisonOperator()
	return operator != "" && operator != notEqual && ahead.atFaceNumber()
}

// modifierConflict returns the reason why m cannot follow the earlier modifiers, or "" if it can.
func modifierConflict(earlier []modifier, m modifier) string {
	for _, e := range earlier {
		switch {
		case e.counts() && (!m.counts() || m.name == e.name):
			return "the dice have already been counted; cs and cf must come last, and only once each"
		case e.explodes() && m.explodes():
			return "these dice already explode; use ! or !! only once"
		case e.name == "!" && m.keepsOrDrops():
			return "keeping or dropping dice after ! is ambiguous; write !! to add each explosion to its die"
		}
	}
	return ""
}
