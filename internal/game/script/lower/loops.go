package lower

import (
	"go.starlark.net/syntax"

	"example.com/takeaway/internal/game/typed"
)

// source is what a loop goes through.
type source struct {
	sequence value
	// first, if it is not nil, numbers the elements from there, as enumerate does.
	first typed.Expr
}

func (l *lowerer) source(expression syntax.Expr) source {
	name, operands := l.builtinCall(expression)
	if name != "enumerate" || len(operands) < 1 || len(operands) > 2 {
		return source{sequence: l.settle(l.expression(expression))}
	}
	values := append(l.operands(operands...), number{zero})
	first := l.keep(integerOf(values[1]))
	l.checkSmall(first)
	sequence := l.settle(values[0])
	if typeOf(sequence) == string(listKind) { // the loop may change it, and enumerate has its own copy
		sequence = l.copyOf(listKind, sequence)
	}
	return source{sequence, first}
}

// count writes a loop over a range.
func (l *lowerer) count(s span, body func(counter typed.Expr)) {
	counter := l.newVar()
	block := l.capture(func() { body(counter) })
	l.emit(typed.For{Var: counter, From: s.from, To: s.to, Step: s.step, Body: block})
}

// visit writes a loop over the places at which the elements of a list start.
func (l *lowerer) visit(s list, places span, body func(at typed.Expr)) {
	at := l.newVar()
	block := l.capture(func() { body(at) })
	l.emit(typed.For{Var: at, From: places.from, To: places.to, Step: places.step, Body: block, Over: &s.List})
}

// each writes one loop, so that break and continue mean what they do in Starlark.
func (l *lowerer) each(from source, body func(element value)) {
	if s, isSpan := from.sequence.(span); isSpan && from.first == nil {
		l.count(s, func(counter typed.Expr) { body(number{counter}) })
		return
	}
	l.length(from.sequence) // which refuses what is no sequence
	s := l.asList(from.sequence)
	width := s.element.width()
	loop := l.capture(func() {
		l.visit(s, span{zero, typed.Len{List: s.List}, width}, func(at typed.Expr) {
			element := l.settle(l.elementAt(s, at))
			if from.first != nil {
				element = tuple{number{l.keep(apply(typed.Add, apply(typed.Div, at, width), from.first))}, element}
			}
			body(element)
		})
	})
	if s.kind == listKind {
		loop = typed.Block{typed.Hold{List: s.List, Body: loop}}
	}
	l.splice(loop)
}

// eachOf is each for a body with no break or continue, which it may write once for each element.
func (l *lowerer) eachOf(sequence value, body func(element value)) {
	fixed, isFixed := sequence.(tuple)
	if !isFixed || len(fixed) > longestUnrolled {
		l.each(source{sequence: sequence}, body)
		return
	}
	for _, element := range l.settle(fixed).(tuple) {
		l.spend(1)
		body(element)
	}
}

// eachIn is eachOf for an expression. It builds no list of a comprehension or of brackets.
func (l *lowerer) eachIn(expression syntax.Expr, body func(element value)) {
	switch e := unparen(expression).(type) {
	case *syntax.Comprehension:
		l.comprehension(e, func() { body(l.expression(e.Body)) })
	case *syntax.ListExpr:
		l.eachOf(tuple(l.operands(e.List...)), body)
	default:
		l.eachOf(l.settle(l.expression(e)), body)
	}
}

// comprehension writes the loops and the conditions around a body.
func (l *lowerer) comprehension(e *syntax.Comprehension, body func()) {
	if e.Curly {
		refuse("a dict is not compiled")
	}
	bound := map[name]bool{}
	for _, clause := range e.Clauses {
		loop, isLoop := clause.(*syntax.ForClause)
		if !isLoop {
			continue
		}
		for _, n := range targetsOf(loop.Vars) {
			if bound[n] {
				refuse("a comprehension sets %s twice", n.Name)
			}
			bound[n] = true
		}
	}
	l.clauses(e.Clauses, body)
}

func (l *lowerer) clauses(clauses []syntax.Node, body func()) {
	if len(clauses) == 0 {
		body()
		return
	}
	rest := func() { l.clauses(clauses[1:], body) }
	if filter, isFilter := clauses[0].(*syntax.IfClause); isFilter {
		l.when(l.condition(filter.Cond), rest, func() {})
		return
	}
	clause := clauses[0].(*syntax.ForClause)
	turn := func(element value) {
		block, _ := l.nested(func() {
			l.assign(clause.Vars, element)
			rest()
		})
		l.splice(block)
	}
	if brackets, isBrackets := unparen(clause.X).(*syntax.ListExpr); isBrackets {
		l.eachIn(brackets, turn)
		return
	}
	if from := l.source(clause.X); from.first != nil {
		l.each(from, turn)
	} else {
		l.eachOf(from.sequence, turn)
	}
}

// when writes one of two things, as a condition says.
func (l *lowerer) when(condition typed.Expr, then, otherwise func()) {
	switch condition {
	case one:
		then()
	case zero:
		otherwise()
	default:
		l.emit(typed.If{Cond: condition, Then: l.capture(then), Else: l.capture(otherwise)})
	}
}
