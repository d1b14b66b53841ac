package engine

import (
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// Starlark has no hooks for its operators, so the engine observes a script by adding calls to its syntax tree.
// The names of the added functions and variables start with hiddenPrefix, which a script cannot write.
const hiddenPrefix = "$"

func isHidden(name string) bool { return strings.HasPrefix(name, hiddenPrefix) }

// compile parses the script again, adds the checks that run with it, applies any further rewrite, and compiles it.
func (g *Game) compile(rewrite func(*syntax.File)) (*starlark.Program, error) {
	file, err := dialect.Parse(g.source.Name, g.source.Text, 0)
	if err != nil {
		return nil, err
	}
	g.addChecks(file)
	if rewrite != nil {
		rewrite(file)
	}
	return starlark.FileProgram(file, func(name string) bool { return isPredeclared(name) || isHidden(name) })
}

// addChecks sends each sum of structs through builtinUpdate, and each read of a column that has blank cells
// through builtinNoteBlank.
func (g *Game) addChecks(file *syntax.File) {
	nodes := allNodes(file)
	structVariables := map[string]bool{}
	isStruct := func(expr syntax.Expr) bool {
		call, isCall := expr.(*syntax.CallExpr)
		return isCall && nameOf(call.Fn) == "struct" || structVariables[nameOf(expr)]
	}
	for _, node := range nodes {
		if assign, ok := node.(*syntax.AssignStmt); ok && nameOf(assign.LHS) != "" && isStruct(assign.RHS) {
			structVariables[nameOf(assign.LHS)] = true
		}
	}
	blankColumns := g.columnsWithBlanks()

	for _, node := range slices.Backward(nodes) { // children before their parents
		for _, operand := range operands(node) {
			if sum, ok := (*operand).(*syntax.BinaryExpr); ok && sum.Op == syntax.PLUS && isStruct(sum.Y) {
				*operand = hiddenCall("update", sum.OpPos, sum.X, sum.Y)
			}
		}
		switch node := node.(type) {
		case *syntax.AssignStmt:
			// For a list, += differs from +, so a variable that might hold one is left alone.
			if node.Op == syntax.PLUS_EQ && nameOf(node.LHS) != "" && nameOf(node.RHS) == "" && isStruct(node.RHS) {
				node.Op = syntax.EQ
				node.RHS = hiddenCall("update", node.OpPos, variable(nameOf(node.LHS), node.OpPos), node.RHS)
			}
		case *syntax.DotExpr:
			if column := node.Name.Name; blankColumns[column] {
				name := &syntax.Literal{Token: syntax.STRING, TokenPos: node.Dot, Value: column}
				node.X = hiddenCall("note_blank", node.Dot, node.X, name)
			}
		}
	}
}

func hiddenCall(name string, at syntax.Position, args ...syntax.Expr) *syntax.CallExpr {
	return &syntax.CallExpr{Fn: variable(hiddenPrefix+name, at), Lparen: at, Args: args, Rparen: at}
}

func variable(name string, at syntax.Position) *syntax.Ident {
	return &syntax.Ident{Name: name, NamePos: at}
}

// nameOf returns the name of an identifier, or "" for any other node.
func nameOf(node syntax.Node) string {
	if ident, ok := node.(*syntax.Ident); ok {
		return ident.Name
	}
	return ""
}

// allNodes returns a node and everything below it, with parents before their children.
func allNodes(root syntax.Node) (nodes []syntax.Node) {
	syntax.Walk(root, func(node syntax.Node) bool {
		if node != nil {
			nodes = append(nodes, node)
		}
		return true
	})
	return nodes
}

// operands returns the places of the expressions that a node evaluates, in order, so that they can be replaced.
func operands(node syntax.Node) (places []*syntax.Expr) {
	switch node := node.(type) {
	case *syntax.AssignStmt:
		places = append(places, &node.RHS)
	case *syntax.ExprStmt:
		places = append(places, &node.X)
	case *syntax.ReturnStmt:
		places = append(places, &node.Result)
	case *syntax.IfStmt:
		places = append(places, &node.Cond)
	case *syntax.WhileStmt:
		places = append(places, &node.Cond)
	case *syntax.ForStmt:
		places = append(places, &node.X)
	case *syntax.ForClause:
		places = append(places, &node.X)
	case *syntax.IfClause:
		places = append(places, &node.Cond)
	case *syntax.Comprehension:
		places = placesOf(&node.Body)
	case *syntax.LambdaExpr:
		places = append(places, &node.Body)
	case *syntax.ParenExpr:
		places = append(places, &node.X)
	case *syntax.UnaryExpr:
		places = append(places, &node.X)
	case *syntax.DotExpr:
		places = append(places, &node.X)
	case *syntax.BinaryExpr:
		places = append(places, &node.X, &node.Y)
	case *syntax.IndexExpr:
		places = append(places, &node.X, &node.Y)
	case *syntax.CondExpr:
		places = append(places, &node.Cond, &node.True, &node.False)
	case *syntax.SliceExpr:
		places = append(places, &node.X, &node.Lo, &node.Hi, &node.Step)
	case *syntax.CallExpr:
		places = append([]*syntax.Expr{&node.Fn}, placesIn(node.Args)...)
	case *syntax.ListExpr:
		places = placesIn(node.List)
	case *syntax.TupleExpr:
		places = placesIn(node.List)
	case *syntax.DictExpr:
		places = placesIn(node.List)
	}
	return slices.DeleteFunc(places, func(place *syntax.Expr) bool { return *place == nil })
}

func placesIn(items []syntax.Expr) (places []*syntax.Expr) {
	for i := range items {
		places = append(places, placesOf(&items[i])...)
	}
	return places
}

// placesOf looks inside the items that are not values themselves: key: value, name = value, *args and **kwargs.
func placesOf(item *syntax.Expr) []*syntax.Expr {
	switch node := (*item).(type) {
	case *syntax.DictEntry:
		return []*syntax.Expr{&node.Key, &node.Value}
	case *syntax.BinaryExpr:
		if node.Op == syntax.EQ {
			return []*syntax.Expr{&node.Y}
		}
	case *syntax.UnaryExpr:
		if node.Op == syntax.STAR || node.Op == syntax.STARSTAR {
			return []*syntax.Expr{&node.X}
		}
	}
	return []*syntax.Expr{item}
}
