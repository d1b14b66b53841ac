package dice

import (
	"fmt"
	"slices"
)

// A node is a part of an expression. Its place is where a fault in it is shown.
type node struct {
	at       int
	operator string // a sign or a function's name; "" for a number, and "d" for a pool
	operands []*node
	number   int
	pool     *pool
}

// A parser follows this grammar:
//
//	comparison = sum [ ("<" | "<=" | "=" | ">=" | ">") sum ]
//	sum        = product { ("+" | "-") product }
//	product    = operand { ("*" | "/") operand }
//	operand    = { "-" | "+" } ( function "(" list ")" | pool | amount )
//	amount     = number | "(" comparison ")"
//	pool       = ( [ amount ] "d" die | "{" list "}" ) { modifier }
//	die        = amount | "%" | "F" | "{" faces "}"
type parser struct {
	scanner
	nesting int
	hints   []string
}

func parse(expression string) (*node, []string, error) {
	p := parser{scanner: scanner{text: expression}}
	p.skip(0)
	tree := p.comparison()
	if p.at < len(p.text) {
		p.want("an operator such as +, or a modifier of dice (kh, kl, dh, dl, ro, !, !!, cs, cf)")
	}
	return tree, p.hints, p.err
}

func (p *parser) comparison() *node {
	left := p.sum()
	at, sign := p.place(), p.relation()
	if sign == "" {
		return left
	}
	right := p.sum()
	if again := p.at; p.relation() != "" {
		p.failAt(again, "comparisons cannot be chained; put the first in brackets")
	}
	if left.pool != nil && left.pool.looksLikeSuccesses() && right.operator == "" {
		p.hint(fmt.Sprintf("%s%d compares the sum of the dice; to count the dice that meet it, write cs%[1]s%[2]d", sign, right.number))
	}
	return &node{at: at, operator: sign, operands: []*node{left, right}}
}

func (p *parser) relation() string {
	sign := p.take("<=", ">=", "==", "<", ">", "=")
	if sign == "==" {
		return "="
	}
	return sign
}

func (p *parser) sum() *node     { return p.series(p.product, "+", "-") }
func (p *parser) product() *node { return p.series(p.operand, "*", "/") }

func (p *parser) series(part func() *node, signs ...string) *node {
	left := part()
	for {
		at, sign := p.place(), p.take(signs...)
		if sign == "" {
			return left
		}
		left = &node{at: at, operator: sign, operands: []*node{left, part()}}
	}
}

func (p *parser) operand() *node {
	at, negative := p.at, false
	for sign := p.take("-", "+"); sign != ""; sign = p.take("-", "+") {
		negative = negative != (sign == "-")
	}
	n := p.unsigned()
	if p.at > maxLength {
		p.failAt(at, "the expression is too long; the limit is %d characters", maxLength)
	}
	if negative {
		return &node{at: at, operator: "-", operands: []*node{{at: at}, n}}
	}
	return n
}

func (p *parser) unsigned() *node {
	at := p.at
	if name := p.take("min", "max", "abs"); name != "" {
		return p.call(at, name)
	}
	if items := p.list("{", "}"); items != nil {
		return p.unlikeDice(at, items)
	}
	count := p.amount()
	if p.take("d") != "" {
		return p.likeDice(at, count)
	}
	if count == nil {
		p.want("a number or dice")
		return &node{}
	}
	return count
}

func (p *parser) call(at int, name string) *node {
	operands := p.list("(", ")")
	switch {
	case operands == nil:
		p.want(`"("`)
	case name == "abs" && len(operands) > 1:
		p.failAt(at, "abs takes one value")
	case name != "abs" && len(operands) == 1:
		p.failAt(at, "%s takes two or more values; for one die of a pool, write kh1 or kl1 after it", name)
	}
	return &node{at: at, operator: name, operands: operands}
}

// amount returns nil if none comes next.
func (p *parser) amount() *node {
	at := p.at
	if n, found := p.number(); found {
		return &node{at: at, number: n}
	}
	inside := p.list("(", ")")
	if inside == nil {
		return nil
	}
	if len(inside) > 1 {
		p.failAt(at, "these brackets hold a list; put min or max before them, or write a pool in { }")
	}
	return &node{at: at, operator: "(", operands: inside}
}

// list reads expressions between brackets, or returns nil if the opening one does not come next.
func (p *parser) list(opening, closing string) (items []*node) {
	at := p.at
	if p.take(opening) == "" {
		return nil
	}
	if p.nesting++; p.nesting > maxNesting {
		p.failAt(at, "the brackets are too deep; the limit is %d", maxNesting)
		return nil
	}
	for more := true; more; more = p.take(",") != "" {
		items = append(items, p.comparison())
	}
	p.nesting--
	p.close(at, closing)
	return items
}

func (p *parser) close(opened int, closing string) {
	if p.at == len(p.text) {
		p.failAt(opened, "this bracket is not closed")
	} else if p.take(closing) == "" {
		p.want(`"` + closing + `"`)
	}
}

func (p *parser) hint(text string) {
	if !slices.Contains(p.hints, text) {
		p.hints = append(p.hints, text)
	}
}
