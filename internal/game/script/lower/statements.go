package lower

import (
	"maps"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"example.com/takeaway/internal/game/typed"
)

// name stands for a variable of the file: it is the first identifier that sets it.
type name = *syntax.Ident

func nameOf(id *syntax.Ident) name { return id.Binding.(*resolve.Binding).First }

// frame is one call of a function.
type frame struct {
	function
	caller *frame
	// A variable that is reassigned has storage. Any other is just a name for a settled value.
	reassigned map[name]bool
	variables  map[name]value
	assigned   map[name]bool // those that are set on every path to here
	nesting    int           // of the branches and loops around the statement at hand
	loops      int

	result   value // storage for what it returns; nil until a return is met
	*listing       // nil unless it returns the moves
}

// lowerAll reports whether a run can come out at their end.
func (l *lowerer) lowerAll(statements []syntax.Stmt) (goesOn bool) {
	for _, statement := range statements {
		goesOn = false
		line, before := syntax.Start(statement).Line, len(*l.block)
		l.attempt(func() {
			l.line = line
			goesOn = l.statement(statement)
		})
		typed.SetLines((*l.block)[before:], int(line))
		if !goesOn {
			return false
		}
	}
	return true
}

func (l *lowerer) statement(statement syntax.Stmt) (goesOn bool) {
	if l.listing != nil && l.gather(statement) {
		return true
	}
	switch s := statement.(type) {
	case *syntax.ExprStmt:
		l.settle(l.expression(s.X))
	case *syntax.AssignStmt:
		l.assignment(s)
	case *syntax.IfStmt:
		return l.branch(s)
	case *syntax.ForStmt:
		l.loop(func(body func()) {
			l.each(l.source(s.X), func(element value) {
				l.assign(s.Vars, element)
				body()
			})
		}, s.Body)
	case *syntax.WhileStmt:
		l.whileLoop(s)
	case *syntax.ReturnStmt:
		l.returning(s.Result)
		return false
	case *syntax.BranchStmt:
		return l.jump(s.Token)
	case *syntax.DefStmt:
		l.assign(s.Name, function{Function: definitionOf(s), maker: l.frame})
	default:
		refuse("this statement is not compiled")
	}
	return true
}

func (l *lowerer) jump(word syntax.Token) (goesOn bool) {
	switch word {
	case syntax.BREAK:
		l.emit(typed.Break{})
	case syntax.CONTINUE:
		l.emit(typed.Continue{})
	}
	return word == syntax.PASS
}

// nested captures a block that may not run, and returns the variables that are set after it.
func (l *lowerer) nested(write func()) (block typed.Block, assigned map[name]bool) {
	before := l.assigned
	l.assigned = maps.Clone(before)
	defer func(f *frame) { f.assigned = before }(l.frame) // also after a refusal
	l.nesting++
	block = l.capture(write)
	l.nesting--
	return block, l.assigned
}

func (l *lowerer) branch(s *syntax.IfStmt) (goesOn bool) {
	condition := l.condition(s.Cond)
	if known, isConst := condition.(typed.Const); isConst {
		if known != 0 {
			return l.lowerAll(s.True)
		}
		return l.lowerAll(s.False)
	}
	var thenGoesOn, elseGoesOn bool
	then, afterThen := l.nested(func() { thenGoesOn = l.lowerAll(s.True) })
	otherwise, afterElse := l.nested(func() { elseGoesOn = l.lowerAll(s.False) })
	l.emit(typed.If{Cond: condition, Then: then, Else: otherwise})
	switch {
	case !thenGoesOn:
		l.assigned = afterElse
	case !elseGoesOn:
		l.assigned = afterThen
	default:
		maps.DeleteFunc(afterThen, func(n name, _ bool) bool { return !afterElse[n] })
		l.assigned = afterThen
	}
	return thenGoesOn || elseGoesOn
}

// loop lowers a body within the loop that a function makes. What the body sets for the first
// time is forgotten, since it may not have run. So each loop has variables of its own.
func (l *lowerer) loop(around func(body func()), body []syntax.Stmt) {
	known := maps.Clone(l.variables)
	l.loops++
	block, _ := l.nested(func() { around(func() { l.lowerAll(body) }) })
	l.loops--
	l.splice(block)
	l.variables = known
}

func (l *lowerer) whileLoop(s *syntax.WhileStmt) {
	l.loop(func(body func()) {
		l.emit(typed.Loop{Body: l.capture(func() {
			l.emit(typed.If{Cond: l.condition(s.Cond), Else: typed.Block{typed.Break{}}})
			body()
		})})
	}, s.Body)
}

func (l *lowerer) assignment(s *syntax.AssignStmt) {
	if s.Op == syntax.EQ {
		l.assign(s.LHS, l.expression(s.RHS))
		return
	}
	op := s.Op - syntax.PLUS_EQ + syntax.PLUS
	if indexed, isIndexed := unparen(s.LHS).(*syntax.IndexExpr); isIndexed {
		target := l.operands(indexed.X, indexed.Y)
		sequence := l.changeable(target[0])
		at := l.place(sequence, target[1])
		old := l.settle(l.elementAt(sequence, at))
		l.replace(sequence, at, l.binary(op, old, l.expression(s.RHS)))
		return
	}
	both := l.operands(s.LHS, s.RHS)
	if grown, isList := both[0].(list); isList && grown.kind == listKind && op == syntax.PLUS {
		l.extend(grown, both[1])
		return
	}
	l.assign(s.LHS, l.binary(op, both[0], both[1]))
}

func (l *lowerer) assign(target syntax.Expr, v value) {
	switch t := unparen(target).(type) {
	case *syntax.Ident:
		l.set(nameOf(t), v)
	case *syntax.TupleExpr:
		l.assignEach(t.List, v)
	case *syntax.ListExpr:
		l.assignEach(t.List, v)
	case *syntax.IndexExpr:
		v = l.settle(v)
		operands := l.operands(t.X, t.Y)
		sequence := l.changeable(operands[0])
		l.replace(sequence, l.place(sequence, operands[1]), v)
	default:
		refuse("this assignment is not compiled")
	}
}

func (l *lowerer) assignEach(targets []syntax.Expr, v value) {
	for i, field := range l.unpack(v, len(targets)) {
		l.assign(targets[i], field)
	}
}

// set gives a variable a value. Outside every branch and loop, no path can
// come back to its earlier storage, so there it may change its type.
func (l *lowerer) set(n name, v value) {
	known, exists := l.variables[n]
	switch {
	case !l.reassigned[n]:
		known = l.settle(v)
	case !exists || l.nesting == 0:
		known = l.storageFor(v)
		fallthrough
	default:
		l.store(known, v)
	}
	l.variables[n] = known
	l.assigned[n] = true
}

func (l *lowerer) lookUp(id *syntax.Ident) value {
	n := nameOf(id)
	for f := l.frame; f != nil; f = f.maker {
		if f.assigned[n] {
			return f.variables[n]
		}
	}
	refuse("%s may not have been set", id.Name)
	return nil
}
