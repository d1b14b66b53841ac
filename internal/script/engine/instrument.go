package engine

import (
	"maps"
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// To merge two paths through a step, the engine must know everything that the rest of the step depends on.
// Starlark's debugging API shows each frame's position and variables, but not its loops or its half-evaluated
// expressions. This file rewrites a script so that it stores those in numbered slots; continuation.go reads them.

// A mergingProgram is a script that has been rewritten in this way.
type mergingProgram struct {
	*starlark.Program
	sites map[position]callSite // a roll below any other call is never merged
}

type position struct{ line, column int32 }

func positionOf(p syntax.Position) position { return position{p.Line, p.Col} }

// A callSite says what matters in a frame while it waits for one call to return.
type callSite struct {
	slots []int // of the enclosing loops, and of the operands that have been evaluated
	live  names // the variables that may be read later; nil means all
}

// cellsVariable holds a closure over a function's captured variables, whose values the debugging API hides.
const cellsVariable = hiddenPrefix + "cells"

// An instrumenter makes a mergingProgram.
type instrumenter struct {
	sites     map[position]callSite
	slotCount int
	variables names // all that the script defines, which may shadow built-in functions
	live      names // in the current statement
}

func (g *Game) compileForMerging() (*mergingProgram, error) {
	r := instrumenter{sites: map[position]callSite{}, variables: names{}}
	// Only the original syntax tree has been resolved.
	cells := map[position][]*syntax.Ident{}
	loopVariables := map[syntax.Node]bool{}
	for _, node := range allNodes(g.file) {
		var function any
		switch node := node.(type) {
		case *syntax.Ident:
			r.variables[node.Name] = r.variables[node.Name] || isScriptVariable(node)
		case *syntax.ForClause:
			for _, part := range allNodes(node.Vars) {
				loopVariables[part] = true
			}
		case *syntax.DefStmt:
			function = node.Function
		case *syntax.LambdaExpr:
			function = node.Function
		}
		if function, ok := function.(*resolve.Function); ok {
			for _, local := range function.Locals {
				if at := positionOf(syntax.Start(node)); local.Scope == resolve.Cell {
					cells[at] = append(cells[at], local.First)
				}
			}
		}
	}
	isLoopVariable := func(ident *syntax.Ident) bool { return loopVariables[ident] }

	program, err := g.compile(func(file *syntax.File) {
		for _, node := range allNodes(file) {
			switch node := node.(type) {
			case *syntax.DefStmt:
				// A comprehension's captured variable cannot be reached from outside it.
				if captured := cells[positionOf(node.Def)]; !slices.ContainsFunc(captured, isLoopVariable) {
					r.function(node, captured)
				}
			case *syntax.LambdaExpr:
				if cells[positionOf(node.Lambda)] == nil {
					r.live = nil
					r.expression(&node.Body, nil)
				}
			}
		}
	})
	return &mergingProgram{Program: program, sites: r.sites}, err
}

func (r *instrumenter) function(def *syntax.DefStmt, captured []*syntax.Ident) {
	def.Body = r.splitItemAssignments(def.Body)
	live := liveness{}
	live.ofBlock(def.Body, nil, nil)
	r.block(def.Body, nil, live)
	if captured != nil {
		list := &syntax.ListExpr{Lbrack: def.Def, Rbrack: def.Def}
		for _, ident := range captured {
			list.List = append(list.List, variable(ident.Name, def.Def))
		}
		closure := &syntax.LambdaExpr{Lambda: def.Def, Body: list}
		def.Body = slices.Insert(def.Body, 0, assignment(variable(cellsVariable, def.Def), syntax.EQ, closure, def.Def))
	}
}

func assignment(target syntax.Expr, op syntax.Token, value syntax.Expr, at syntax.Position) syntax.Stmt {
	return &syntax.AssignStmt{OpPos: at, Op: op, LHS: target, RHS: value}
}

// splitItemAssignments turns a statement such as hp[i] -= roll(d) into several, which keep its operands in variables.
func (r *instrumenter) splitItemAssignments(block []syntax.Stmt) (result []syntax.Stmt) {
	for _, statement := range block {
		for _, inner := range innerBlocks(statement) {
			*inner = r.splitItemAssignments(*inner)
		}
		var item *syntax.IndexExpr
		assign, isAssign := statement.(*syntax.AssignStmt)
		if isAssign {
			item, _ = assign.LHS.(*syntax.IndexExpr)
		}
		if item == nil || !r.mayRoll(assign) {
			result = append(result, statement)
			continue
		}
		temporary := func(name string) syntax.Expr { return variable(hiddenPrefix+name, assign.OpPos) }
		place := func() syntax.Expr {
			return &syntax.IndexExpr{X: temporary("items"), Lbrack: item.Lbrack, Y: temporary("index"), Rbrack: item.Rbrack}
		}
		set := func(target syntax.Expr, op syntax.Token, value syntax.Expr) {
			result = append(result, assignment(target, op, value, assign.OpPos))
		}
		if assign.Op == syntax.EQ { // the value comes first
			set(temporary("value"), syntax.EQ, assign.RHS)
		}
		set(temporary("items"), syntax.EQ, item.X)
		set(temporary("index"), syntax.EQ, item.Y)
		if assign.Op != syntax.EQ {
			set(temporary("value"), syntax.EQ, place())
			set(temporary("value"), assign.Op, assign.RHS)
		}
		set(place(), syntax.EQ, temporary("value"))
	}
	return result
}

func innerBlocks(statement syntax.Stmt) []*[]syntax.Stmt {
	switch statement := statement.(type) {
	case *syntax.IfStmt:
		return []*[]syntax.Stmt{&statement.True, &statement.False}
	case *syntax.ForStmt:
		return []*[]syntax.Stmt{&statement.Body}
	case *syntax.WhileStmt:
		return []*[]syntax.Stmt{&statement.Body}
	}
	return nil
}

// mayRoll reports whether a node has a call that may lead to a roll that can be merged.
func (r *instrumenter) mayRoll(node syntax.Node) bool {
	return slices.ContainsFunc(allNodes(node), func(node syntax.Node) bool {
		call, isCall := node.(*syntax.CallExpr)
		if !isCall {
			return false
		}
		name := r.builtinName(call)
		return name == "" || name == "roll" || name == "draw"
	})
}

// builtinName returns the name of the built-in function that a call calls, or "" if it may call something else.
func (r *instrumenter) builtinName(call *syntax.CallExpr) string {
	if name := nameOf(call.Fn); !r.variables[name] {
		return name
	}
	return ""
}

func (r *instrumenter) block(block []syntax.Stmt, slots []int, live liveness) {
	for _, statement := range block {
		if assign, ok := statement.(*syntax.AssignStmt); ok && assign.Op != syntax.EQ && nameOf(assign.LHS) == "" {
			continue // the old value would have no slot
		}
		r.live = live[statement]
		for _, operand := range operands(statement) {
			r.expression(operand, slots)
		}
		innerSlots := slots
		if loop, ok := statement.(*syntax.ForStmt); ok && r.mayRoll(loop) {
			innerSlots = r.store("loop", &loop.X, slots)
		}
		for _, inner := range innerBlocks(statement) {
			r.block(*inner, innerSlots, live)
		}
	}
}

// store passes an expression through a hidden function that keeps it in a new slot, and returns slots with that added.
func (r *instrumenter) store(function string, place *syntax.Expr, slots []int, args ...syntax.Expr) []int {
	slot := r.slotCount
	r.slotCount++
	callWithSlot(function, slot, place, args...)
	return append(slices.Clip(slots), slot)
}

func callWithSlot(function string, slot int, place *syntax.Expr, args ...syntax.Expr) {
	at := syntax.Start(*place)
	number := &syntax.Literal{Token: syntax.INT, TokenPos: at, Value: int64(slot)}
	*place = hiddenCall(function, at, append([]syntax.Expr{number, *place}, args...)...)
}

// expression records the calls in an expression, which is evaluated while the given slots are in use.
func (r *instrumenter) expression(place *syntax.Expr, slots []int) {
	if !r.mayRoll(*place) {
		return
	}
	keepsOperands := true
	switch node := (*place).(type) {
	case *syntax.LambdaExpr:
		return // it has its own frame
	case *syntax.Comprehension:
		r.comprehension(node, slots, "")
		return
	case *syntax.CondExpr:
		keepsOperands = false
	case *syntax.BinaryExpr:
		keepsOperands = node.Op != syntax.AND && node.Op != syntax.OR
	case *syntax.CallExpr:
		r.sites[positionOf(node.Lparen)] = callSite{slots: slots, live: r.live}
		if len(node.Args) == 1 && r.builtinName(node) != "" {
			if list, ok := node.Args[0].(*syntax.Comprehension); ok && !list.Curly && r.mayRoll(list) {
				r.comprehension(list, slots, r.builtinName(node))
				return
			}
		}
	}
	places := operands(*place)
	for i, operand := range places {
		r.expression(operand, slots)
		// A variable needs no slot, because nothing can assign to it in the middle of an expression.
		isKnown := nameOf(*operand) != "" || literalOf(*operand) != nil
		waitsForRoll := slices.ContainsFunc(places[i+1:], func(later *syntax.Expr) bool { return r.mayRoll(*later) })
		if keepsOperands && !isKnown && waitsForRoll {
			slots = r.store("hold", operand, slots)
		}
	}
}

// comprehension keeps the items so far with the first loop. The consumer is the built-in function, if any, that
// receives only the finished list.
func (r *instrumenter) comprehension(node *syntax.Comprehension, slots []int, consumer string) {
	first := len(slots)
	for _, clause := range node.Clauses {
		r.expression(operands(clause)[0], slots)
		if loop, ok := clause.(*syntax.ForClause); ok {
			consumerName := &syntax.Literal{Token: syntax.STRING, TokenPos: loop.For, Value: consumer}
			slots = r.store("loop", &loop.X, slots, consumerName)
		}
	}
	for _, item := range operands(node) {
		r.expression(item, slots)
		callWithSlot("collect", slots[first], item)
	}
}

// names is a set of names of variables.
type names map[string]bool

func union(sets ...names) names {
	all := names{}
	for _, set := range sets {
		maps.Copy(all, set)
	}
	return all
}

// liveness holds, for each statement of a function, the variables whose values it or a later statement may read.
// Paths that differ only in other variables, such as the last roll in a loop, can be merged.
type liveness map[syntax.Stmt]names

// ofBlock returns the variables that are live before a block, given those after it and at the head of its loop.
func (l liveness) ofBlock(block []syntax.Stmt, after, loopHead names) names {
	live := after
	for _, statement := range slices.Backward(block) {
		switch s := statement.(type) {
		case *syntax.ReturnStmt:
			live = namesIn(s)
		case *syntax.BranchStmt:
			live = union(live, loopHead) // the head includes everything that is live after the loop
		case *syntax.IfStmt:
			live = union(namesIn(s.Cond), l.ofBlock(s.True, live, loopHead), l.ofBlock(s.False, live, loopHead))
		case *syntax.WhileStmt:
			live = union(live, namesIn(s.Cond), l.ofBlock(s.Body, nil, nil))
			l.ofBlock(s.Body, live, live)
		case *syntax.ForStmt:
			head := union(live, beforeAssigning(s.Vars, l.ofBlock(s.Body, nil, nil)))
			l.ofBlock(s.Body, head, head)
			live = union(head, namesIn(s.X))
		case *syntax.AssignStmt:
			if s.Op == syntax.EQ {
				live = union(beforeAssigning(s.LHS, live), namesIn(s.RHS))
			} else {
				live = union(live, namesIn(s))
			}
		default:
			live = union(live, namesIn(s))
		}
		l[statement] = live
	}
	return live
}

// beforeAssigning returns the variables that are live before a target is assigned, given those after.
func beforeAssigning(target syntax.Expr, after names) names {
	switch target.(type) {
	case *syntax.Ident:
		live := union(after)
		delete(live, nameOf(target))
		return live
	case *syntax.TupleExpr, *syntax.ListExpr, *syntax.ParenExpr:
		for _, part := range slices.Backward(operands(target)) {
			after = beforeAssigning(*part, after)
		}
		return after
	}
	return union(after, namesIn(target))
}

func namesIn(node syntax.Node) names {
	found := names{}
	for _, part := range allNodes(node) {
		found[nameOf(part)] = true
	}
	return found
}
