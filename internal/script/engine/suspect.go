package engine

import (
	"maps"
	"math"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// This file finds code that is valid, but probably does not do what its author meant. It only warns.

// warnOfSuspectCode checks the script's syntax tree, after its top level has run.
func (g *Game) warnOfSuspectCode(in *interpreter) {
	g.checkParamsAreRead(in.params)
	g.checkTablesAreRead()
	g.checkFunctionsAreDefinedOnce()
	for _, node := range allNodes(g.file) {
		switch node := node.(type) {
		case *syntax.DefStmt:
			g.checkVariablesAreRead(node)
		case *syntax.ExprStmt:
			g.checkResultIsUsed(node)
		case *syntax.BinaryExpr:
			g.checkOperator(node)
			g.checkOptionExists(node, in)
		case *syntax.CallExpr:
			g.checkDiceCall(node)
		case *syntax.Comprehension:
			g.checkTableKeys(node)
		}
	}
	for _, p := range in.params {
		for _, table := range g.source.Tables {
			if p.Options != nil {
				g.warnOfRepeats(p.line, table, table.nameColumn(p.Options))
			}
		}
	}
}

func (g *Game) warnAt(node syntax.Node, format string, args ...any) {
	g.warnf(syntax.Start(node).Line, format, format, args...)
}

// literalOf returns the value of a string, int64 or float64 literal, or nil for another node.
func literalOf(node syntax.Node) any {
	if literal, ok := node.(*syntax.Literal); ok {
		return literal.Value
	}
	return nil
}

func numberOf(node syntax.Node) (x float64, isNumber bool) {
	if n, isInt := literalOf(node).(int64); isInt {
		return float64(n), true
	}
	x, isNumber = literalOf(node).(float64)
	return x, isNumber
}

// readsField reports whether the script may read a field of that name, from any struct.
func (g *Game) readsField(name string) bool {
	return slices.ContainsFunc(allNodes(g.file), func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.DotExpr:
			return node.Name.Name == name
		case *syntax.CallExpr:
			if nameOf(node.Fn) == "getattr" && len(node.Args) > 1 {
				return literalOf(node.Args[1]) == nil || literalOf(node.Args[1]) == name
			}
		}
		return false
	})
}

func (g *Game) checkParamsAreRead(params []*param) {
	for _, p := range params {
		if !g.readsField(p.Name) {
			g.warnf(p.line, p.Name, "the parameter %s has no effect, because the script never reads p.%[1]s", p.Name)
		}
	}
}

// tableNameIn returns the name in an expression such as tables["cards"], or "".
func tableNameIn(node syntax.Node) (name string) {
	if index, ok := node.(*syntax.IndexExpr); ok && isBuiltin(index.X, "tables") {
		name, _ = literalOf(index.Y).(string)
	}
	return name
}

func (g *Game) checkTablesAreRead() {
	var names []string
	references := 0
	for _, node := range allNodes(g.file) {
		if name := tableNameIn(node); name != "" {
			names = append(names, strings.ToLower(name))
		}
		if test, ok := node.(*syntax.BinaryExpr); ok && isBuiltin(test.Y, "tables") {
			references-- // as in: if "cards" in tables
		}
		references += boolToInt(isBuiltin(node, "tables"))
	}
	if references > len(names) {
		return // some name is computed
	}
	for _, table := range g.source.Tables {
		if !slices.Contains(names, strings.ToLower(table.Name)) {
			g.warnf(0, table.Name, "the table %s has no effect, because the script never reads tables[%[1]q]%s",
				table.Name, didYouMean(table.Name, names))
		}
	}
}

func (g *Game) checkFunctionsAreDefinedOnce() {
	lines := map[string]int32{}
	for _, statement := range g.file.Stmts {
		if def, ok := statement.(*syntax.DefStmt); ok {
			if earlier := lines[def.Name.Name]; earlier > 0 {
				g.warnAt(def, "this replaces the function %s on line %d", def.Name.Name, earlier)
			}
			lines[def.Name.Name] = def.Def.Line
		}
	}
}

// checkVariablesAreRead finds assignments such as helth = health - 1.
func (g *Game) checkVariablesAreRead(def *syntax.DefStmt) {
	var targets []syntax.Node
	reads := map[string]bool{}
	for _, node := range allNodes(def) {
		assign, isAssign := node.(*syntax.AssignStmt)
		ident, isIdent := node.(*syntax.Ident)
		switch {
		case isAssign && assign.Op == syntax.EQ && nameOf(assign.LHS) != "":
			targets = append(targets, assign.LHS)
		case isIdent && isScriptVariable(ident) && !slices.Contains(targets, node):
			reads[ident.Name] = true
		}
	}
	delete(reads, def.Name.Name)
	for _, target := range targets {
		name := nameOf(target)
		if suggestion := didYouMean(name, slices.Sorted(maps.Keys(reads))); !reads[name] && suggestion != "" {
			g.warnAt(target, "%s is set but never read%s", name, suggestion)
		}
	}
}

// isScriptVariable reports whether an identifier is a name that the script itself defines.
func isScriptVariable(ident *syntax.Ident) bool {
	return !slices.Contains([]resolve.Scope{resolve.Undefined, resolve.Predeclared, resolve.Universal}, scopeOf(ident))
}

func (g *Game) checkResultIsUsed(statement *syntax.ExprStmt) {
	operation, isOperation := statement.X.(*syntax.BinaryExpr)
	switch {
	case isOperation && operation.Op == syntax.EQL:
		g.warnAt(statement, "this comparison does nothing; to set a variable, write = instead of ==")
	case isOperation && operation.Op != syntax.AND && operation.Op != syntax.OR:
		g.warnAt(statement, "the result of this line is not used; assign it to a variable, or return it")
	case callsBuiltin(statement.X, "draw"):
		g.warnAt(statement, "draw does not change the deck; write card, rest = draw(rest)")
	}
}

func (g *Game) checkOperator(node *syntax.BinaryExpr) {
	left, leftIsInt := literalOf(node.X).(int64)
	right, rightIsInt := literalOf(node.Y).(int64)
	comparison, _ := node.X.(*syntax.BinaryExpr)
	isRoll := func(node syntax.Node) bool { return callsBuiltin(node, "roll") }
	_, leftIsList := node.X.(*syntax.ListExpr)
	switch {
	case node.Op == syntax.SLASHSLASH && leftIsInt && rightIsInt && left > 0 && left < right:
		g.warnAt(node, "%d // %d is 0, because // rounds down; for a fraction, write %[1]d / %[2]d", left, right)
	case node.Op == syntax.CIRCUMFLEX && literalOf(node.Y) != int64(1) && !g.usesBitOperators():
		g.warnAt(node, "^ is the exclusive or of bits; for a power, write math.pow(x, y)")
	case node.Op == syntax.OR && comparison != nil && comparison.Op == syntax.EQL && literalOf(node.Y) != nil:
		g.warnAt(node, `the value after "or" is not compared with anything; write x in (a, b)`)
	case node.Op == syntax.STAR && leftIsList && slices.ContainsFunc(allNodes(node.X), isRoll):
		g.warnAt(node, "this repeats one roll; for separate rolls, write [roll(d) for i in range(n)] or roll(pool(n, d))")
	}
}

// usesBitOperators reports whether the script works with bits, or with sets, so that a ^ in it is probably meant.
func (g *Game) usesBitOperators() bool {
	operators := []syntax.Token{syntax.AMP, syntax.PIPE, syntax.LTLT, syntax.GTGT}
	return slices.ContainsFunc(allNodes(g.file), func(node syntax.Node) bool {
		operation, ok := node.(*syntax.BinaryExpr)
		return ok && slices.Contains(operators, operation.Op) || nameOf(node) == "set"
	})
}

// checkOptionExists finds comparisons such as p.tactic == "weekest".
func (g *Game) checkOptionExists(node *syntax.BinaryExpr, in *interpreter) {
	dot, isDot := node.X.(*syntax.DotExpr)
	if !isDot || literalOf(node.Y) == nil || (node.Op != syntax.EQL && node.Op != syntax.NEQ) {
		return
	}
	paramsName, _ := in.step.Param(0)
	i := slices.IndexFunc(in.params, func(p *param) bool { return p.Name == dot.Name.Name && p.Options != nil })
	if i < 0 || nameOf(dot.X) != paramsName {
		return
	}
	value := toStarlark(literalOf(node.Y))
	if x, isNumber := numberOf(node.Y); isNumber {
		value = starlark.Float(x)
	}
	var options []string
	for _, option := range in.params[i].optionValues {
		if equal, _ := starlark.Equal(option, value); equal {
			return
		}
		options = append(options, display(option))
	}
	written := node.Y.(*syntax.Literal).Raw
	g.warnAt(node, "%s is never %s; its options are %s", dot.Name.Name, written, fault.JoinList(options, "and"))
}

func (g *Game) checkDiceCall(call *syntax.CallExpr) {
	if len(call.Args) != 1 {
		return
	}
	if sides, _ := literalOf(call.Args[0]).(int64); sides > 1 && callsBuiltin(call, "dice") {
		g.warnAt(call, "dice(%d) is always %[1]d; for a die with that many sides, write die(%[1]d)", sides)
	}
	faces, isDict := call.Args[0].(*syntax.DictExpr)
	if !isDict || !callsBuiltin(call, "die") {
		return
	}
	var total, highest float64
	for _, entry := range faces.List {
		weight, isNumber := numberOf(entry.(*syntax.DictEntry).Value)
		if !isNumber {
			return
		}
		total += weight
		highest = max(highest, weight)
	}
	// Thirds that are written as 0.33 or 33 add up to a little less.
	looksLikeChances := highest < 1 && math.Abs(total-1) > 0.011
	looksLikePercentages := math.Abs(total-100) > 1.1 && math.Abs(total-100) <= 10
	if looksLikeChances || looksLikePercentages {
		g.warnAt(call, "these weights add up to %.6g, so they are not the chances; each is divided by that total", total)
	}
}

// checkTableKeys checks the names in a dict such as {unit.name: unit for unit in tables["units"]}.
func (g *Game) checkTableKeys(node *syntax.Comprehension) {
	entry, isDict := node.Body.(*syntax.DictEntry)
	if !isDict || len(node.Clauses) != 1 {
		return
	}
	loop := node.Clauses[0].(*syntax.ForClause)
	key, isDot := entry.Key.(*syntax.DotExpr)
	if !isDot || nameOf(key.X) != nameOf(loop.Vars) {
		return
	}
	// A value that uses only the key is the same for each row that has the key.
	rowUses := 0
	for _, part := range allNodes(entry.Value) {
		rowUses += boolToInt(nameOf(part) == nameOf(key.X))
		if dot, ok := part.(*syntax.DotExpr); ok && nameOf(dot.X) == nameOf(key.X) && dot.Name.Name == key.Name.Name {
			rowUses--
		}
	}
	for _, table := range g.source.Tables {
		if rowUses > 0 && strings.EqualFold(table.Name, tableNameIn(loop.X)) {
			g.warnOfRepeats(syntax.Start(node).Line, table, slices.Index(table.Columns, key.Name.Name))
		}
	}
}
