package engine

import (
	"errors"
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// lint rejects two mistakes that are valid Starlark but would silently give wrong results:
// testing a distribution without rolling it, and calling finish without returning its result.
func (g *Game) lint(file *syntax.File, globals starlark.StringDict) error {
	var faults []error
	report := func(at syntax.Node, problem string) {
		faults = append(faults, fault.Atf(g.source.Name, int(syntax.Start(at).Line), "%s", problem))
	}
	checkOperands := func(operands ...syntax.Expr) {
		for _, operand := range operands {
			if isDistribution(operand, globals) {
				report(operand, "this tests a distribution instead of an outcome; put roll( ) around it")
			}
		}
	}
	syntax.Walk(file, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.IfStmt:
			checkOperands(node.Cond)
		case *syntax.WhileStmt:
			checkOperands(node.Cond)
		case *syntax.CondExpr:
			checkOperands(node.Cond)
		case *syntax.IfClause:
			checkOperands(node.Cond)
		case *syntax.UnaryExpr:
			checkOperands(node.X)
		case *syntax.BinaryExpr:
			switch node.Op { // the other operators reject a distribution when they run
			case syntax.EQL, syntax.NEQ, syntax.IN, syntax.NOT_IN, syntax.AND, syntax.OR:
				checkOperands(node.X, node.Y)
			}
		case *syntax.ExprStmt:
			if callsBuiltin(node.X, "finish") {
				report(node, "this finish does nothing; write return before it")
			}
		}
		return true
	})
	return errors.Join(faults...)
}

// isDistribution reports whether an expression is a global that holds a distribution, or a call that makes one.
func isDistribution(expr syntax.Expr, globals starlark.StringDict) bool {
	if ident, ok := expr.(*syntax.Ident); ok && scopeOf(ident) == resolve.Global {
		_, ok := globals[ident.Name].(*distribution)
		return ok
	}
	return callsBuiltin(expr, "die", "dice", "chance", "pool", "apply")
}

// callsBuiltin reports whether node is a call of one of the named builtins.
func callsBuiltin(node syntax.Node, names ...string) bool {
	call, ok := node.(*syntax.CallExpr)
	return ok && slices.ContainsFunc(names, func(name string) bool { return isBuiltin(call.Fn, name) })
}

// isBuiltin reports whether node refers to the named builtin, and not to a variable that shadows it.
func isBuiltin(node syntax.Node, name string) bool {
	ident, ok := node.(*syntax.Ident)
	return ok && ident.Name == name && scopeOf(ident) == resolve.Predeclared
}

func scopeOf(ident *syntax.Ident) resolve.Scope {
	if binding, ok := ident.Binding.(*resolve.Binding); ok {
		return binding.Scope
	}
	return resolve.Undefined
}
