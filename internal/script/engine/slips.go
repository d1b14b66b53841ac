package engine

import (
	"errors"
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// findSlips looks for what is sound Starlark but would give a confident wrong answer:
// a distribution that is tested without being rolled, and a finish that is not returned.
func (g *Game) findSlips(file *syntax.File, globals starlark.StringDict) error {
	var slips []error
	slip := func(at syntax.Node, problem string) {
		slips = append(slips, fault.Atf(g.source.Name, int(syntax.Start(at).Line), "%s", problem))
	}
	tested := func(operands ...syntax.Expr) {
		for _, operand := range operands {
			if isDistribution(operand, globals) {
				slip(operand, "this tests a distribution, and not an outcome; put roll( ) round it")
			}
		}
	}
	syntax.Walk(file, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.IfStmt:
			tested(node.Cond)
		case *syntax.WhileStmt:
			tested(node.Cond)
		case *syntax.CondExpr:
			tested(node.Cond)
		case *syntax.IfClause:
			tested(node.Cond)
		case *syntax.UnaryExpr:
			tested(node.X)
		case *syntax.BinaryExpr:
			if slices.Contains([]syntax.Token{syntax.EQL, syntax.NEQ, syntax.IN, syntax.NOT_IN, syntax.AND, syntax.OR}, node.Op) {
				tested(node.X, node.Y) // any other operator fails by itself
			}
		case *syntax.ExprStmt:
			if calls(node.X, "finish") {
				slip(node, "this finish does nothing; write return before it")
			}
		}
		return true
	})
	return errors.Join(slips...)
}

func isDistribution(expr syntax.Expr, globals starlark.StringDict) bool {
	if name, isName := expr.(*syntax.Ident); isName && scopeOf(name) == resolve.Global {
		_, is := globals[name.Name].(*distribution)
		return is
	}
	return calls(expr, "die", "dice", "chance", "pool", "apply")
}

func calls(node syntax.Node, builtins ...string) bool {
	call, isCall := node.(*syntax.CallExpr)
	return isCall && slices.ContainsFunc(builtins, func(name string) bool { return isBuiltin(call.Fn, name) })
}

func isBuiltin(node syntax.Node, builtin string) bool {
	name, isName := node.(*syntax.Ident)
	return isName && name.Name == builtin && scopeOf(name) == resolve.Predeclared
}

func scopeOf(name *syntax.Ident) resolve.Scope {
	if binding, resolved := name.Binding.(*resolve.Binding); resolved {
		return binding.Scope
	}
	return resolve.Undefined
}
