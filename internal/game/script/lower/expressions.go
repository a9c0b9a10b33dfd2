package lower

import (
	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"example.com/takeaway/internal/game/typed"
)

func (l *lowerer) expression(expression syntax.Expr) value {
	switch e := unparen(expression).(type) {
	case *syntax.Ident:
		return l.identifier(e)
	case *syntax.Literal:
		return literal(e)
	case *syntax.UnaryExpr:
		return l.unary(e)
	case *syntax.BinaryExpr:
		switch e.Op {
		case syntax.AND, syntax.OR:
			return l.logical(e)
		case syntax.EQ:
			refuse("a named argument is not compiled here")
		}
		both := l.operands(e.X, e.Y)
		return l.binary(e.Op, both[0], both[1])
	case *syntax.CondExpr:
		return l.either(l.condition(e.Cond),
			func() value { return l.expression(e.True) },
			func() value { return l.expression(e.False) })
	case *syntax.TupleExpr:
		return l.settle(tuple(l.operands(e.List...)))
	case *syntax.ListExpr:
		return l.listOf(listKind, l.operands(e.List...), false)
	case *syntax.Comprehension:
		made := l.emptyList(listKind)
		l.comprehension(e, func() { l.appendTo(made, l.expression(e.Body)) })
		return made
	case *syntax.IndexExpr:
		if entries := l.entriesOf(e.X); entries != nil {
			return l.entryAt(entries, l.keep(integerOf(l.expression(e.Y))))
		}
		both := l.operands(e.X, e.Y)
		return l.index(both[0], both[1])
	case *syntax.SliceExpr:
		return l.slice(e)
	case *syntax.CallExpr:
		return l.call(e)
	case *syntax.LambdaExpr:
		return function{Function: definitionOf(e), maker: l.frame}
	}
	refuse("this expression is not compiled")
	return nil
}

// operands lowers expressions from left to right. One that has statements of its own
// may change a list, so those before it are evaluated first.
func (l *lowerer) operands(expressions ...syntax.Expr) (values []value) {
	for _, e := range expressions {
		var v value
		statements := l.capture(func() { v = l.expression(e) })
		if len(statements) > 0 {
			for i := range values {
				values[i] = l.settle(values[i])
			}
			l.splice(statements)
		}
		values = append(values, v)
	}
	return values
}

func (l *lowerer) identifier(id *syntax.Ident) value {
	switch id.Binding.(*resolve.Binding).Scope {
	case resolve.Global:
		global, isSet := l.Globals[id.Name]
		if !isSet {
			refuse("%s has not been set", id.Name)
		}
		return l.constant(global)
	case resolve.Universal:
		return l.constant(starlark.Universe[id.Name])
	case resolve.Predeclared:
		return builtin(id.Name)
	}
	return l.lookUp(id)
}

func literal(e *syntax.Literal) value {
	if word, isWord := e.Value.(int64); isWord {
		return number{typed.Const(word)}
	}
	if e.Token != syntax.STRING {
		refuse("%s is not a number that fits a word", e.Raw)
	}
	return opaque{starlark.String(e.Value.(string))}
}

func (l *lowerer) unary(e *syntax.UnaryExpr) value {
	if e.Op == syntax.NOT {
		return truth{not(l.condition(e.X))}
	}
	x := integerOf(l.expression(e.X))
	switch e.Op {
	case syntax.MINUS:
		return number{apply(typed.Sub, zero, x)}
	case syntax.TILDE:
		return number{apply(typed.Sub, typed.Const(-1), x)}
	case syntax.PLUS:
		return number{x}
	}
	refuse("%s is not compiled here", e.Op)
	return nil
}

// condition returns 1 if an expression is true, and otherwise 0.
func (l *lowerer) condition(expression syntax.Expr) typed.Expr {
	e, isBinary := unparen(expression).(*syntax.BinaryExpr)
	if !isBinary || e.Op != syntax.AND && e.Op != syntax.OR {
		return l.truthOf(l.expression(expression))
	}
	decided := func() value { return truth{typed.Const(typed.Truth(e.Op == syntax.OR))} }
	second := func() value { return truth{l.condition(e.Y)} }
	if e.Op == syntax.AND {
		return l.either(l.condition(e.X), second, decided).(truth).Expr
	}
	return l.either(l.condition(e.X), decided, second).(truth).Expr
}

func (l *lowerer) truthOf(v value) typed.Expr {
	switch v := v.(type) {
	case truth:
		return v.Expr
	case number:
		return apply(typed.Differ, v.Expr, zero)
	case opaque:
		return typed.Const(typed.Truth(bool(v.Truth())))
	}
	return apply(typed.Differ, l.length(v), zero)
}

// logical is "and" or "or", whose result is one of its operands.
func (l *lowerer) logical(e *syntax.BinaryExpr) value {
	x := l.settle(l.expression(e.X))
	first := func() value { return x }
	second := func() value { return l.expression(e.Y) }
	if e.Op == syntax.AND {
		return l.either(l.truthOf(x), second, first)
	}
	return l.either(l.truthOf(x), first, second)
}

// either evaluates just one of two expressions.
func (l *lowerer) either(condition typed.Expr, then, otherwise func() value) value {
	if known, isConst := condition.(typed.Const); isConst {
		if known != 0 {
			return then()
		}
		return otherwise()
	}
	var x, y value
	beforeX := l.capture(func() { x = then() })
	beforeY := l.capture(func() { y = otherwise() })
	if len(beforeX)+len(beforeY) == 0 && typeOf(x) == typeOf(y) {
		switch x := x.(type) {
		case number:
			return number{choose(condition, x.Expr, y.(number).Expr)}
		case truth:
			return truth{choose(condition, x.Expr, y.(truth).Expr)}
		}
	}
	result := l.storageFor(x)
	l.emit(typed.If{
		Cond: condition,
		Then: append(beforeX, l.capture(func() { l.store(result, x) })...),
		Else: append(beforeY, l.capture(func() { l.store(result, y) })...),
	})
	return result
}

var arithmetic = map[syntax.Token]typed.Op{
	syntax.PLUS: typed.Add, syntax.MINUS: typed.Sub, syntax.STAR: typed.Mul,
	syntax.SLASHSLASH: typed.Div, syntax.PERCENT: typed.Mod,
	syntax.AMP: typed.And, syntax.PIPE: typed.Or, syntax.CIRCUMFLEX: typed.Xor,
	syntax.LTLT: typed.Shl, syntax.GTGT: typed.Shr,
}

func (l *lowerer) binary(op syntax.Token, x, y value) value {
	switch op {
	case syntax.EQL:
		return truth{l.equal(x, y)}
	case syntax.NEQ:
		return truth{not(l.equal(x, y))}
	case syntax.LT:
		return truth{l.precedes(typed.Less, x, y)}
	case syntax.GT:
		return truth{l.precedes(typed.Less, y, x)}
	case syntax.LE:
		return truth{l.precedes(typed.AtMost, x, y)}
	case syntax.GE:
		return truth{l.precedes(typed.AtMost, y, x)}
	case syntax.IN:
		return truth{l.contains(y, x)}
	case syntax.NOT_IN:
		return truth{not(l.contains(y, x))}
	}
	_, xIsNumber := x.(number)
	_, yIsNumber := y.(number)
	operation, isArithmetic := arithmetic[op]
	switch {
	case xIsNumber && yIsNumber && isArithmetic:
		return number{apply(operation, integerOf(x), integerOf(y))}
	case op == syntax.PLUS:
		return l.concatenate(x, y)
	case op == syntax.STAR && yIsNumber:
		return l.repeat(x, integerOf(y))
	case op == syntax.STAR && xIsNumber:
		return l.repeat(y, integerOf(x))
	}
	refuse("%s %s %s is not compiled", typeOf(x), op, typeOf(y))
	return nil
}

// precedes applies Less or AtMost to numbers, or to tuples of them that are written out and of one length.
func (l *lowerer) precedes(op typed.Op, x, y value) typed.Expr {
	if typeOf(x) == "int" && typeOf(y) == "int" {
		return apply(op, integerOf(x), integerOf(y))
	}
	left, _ := l.settle(x).(tuple)
	right, _ := l.settle(y).(tuple)
	if len(left) == 0 || len(left) != len(right) {
		refuse("this comparison of %s and %s is not compiled", typeOf(x), typeOf(y))
	}
	var rest typed.Expr = typed.Const(typed.Truth(op == typed.AtMost))
	for i := len(left) - 1; i >= 0; i-- {
		a, b := integerOf(left[i]), integerOf(right[i])
		rest = l.keep(apply(typed.Or, apply(typed.Less, a, b), apply(typed.And, apply(typed.Equal, a, b), rest)))
	}
	return rest
}

func (l *lowerer) equal(x, y value) typed.Expr {
	if typeOf(x) != typeOf(y) {
		l.settle(x)
		l.settle(y)
		return zero
	}
	switch x := x.(type) {
	case number:
		return apply(typed.Equal, x.Expr, y.(number).Expr)
	case truth:
		return apply(typed.Equal, x.Expr, y.(truth).Expr)
	case decimal:
		return equalStrings(x, y)
	case opaque:
		if text, isDecimal := y.(decimal); isDecimal {
			return equalStrings(text, x)
		}
		return typed.Const(typed.Truth(x == y))
	}
	left, leftIsFixed := x.(tuple)
	right, rightIsFixed := y.(tuple)
	if leftIsFixed && rightIsFixed {
		var all typed.Expr = typed.Const(typed.Truth(len(left) == len(right)))
		for i := range min(len(left), len(right)) {
			all = apply(typed.And, all, l.keep(l.equal(left[i], right[i])))
		}
		return all
	}
	a, b := l.ordered(x), l.ordered(y)
	a.element.agree(b.element)
	return typed.Same{A: a.List, B: b.List}
}

func (l *lowerer) contains(sequence, x value) typed.Expr {
	if typeOf(sequence) == string(digitsKind) {
		refuse("in is not compiled for digits")
	}
	x = l.settle(x)
	if s, isList := sequence.(list); isList && typeOf(x) == "int" {
		s.element.agree(numbers())
		return typed.Contains{List: s.List, X: integerOf(x)}
	}
	switch s := sequence.(type) {
	case tuple:
		var some typed.Expr = zero
		for _, element := range s {
			some = apply(typed.Or, l.keep(l.equal(element, x)), some)
		}
		return some
	case span:
		return l.inSpan(s, integerOf(x))
	}
	if s, isList := sequence.(list); isList {
		x = l.asElement(s.element, x)
	}
	flatten(x) // a set refuses what it cannot hash
	found := l.changingVar()
	l.emit(typed.Assign{Var: found, X: zero})
	l.eachOf(sequence, func(element value) {
		l.emit(typed.Assign{Var: found, X: apply(typed.Or, l.equal(element, x), found)})
	})
	return found
}

func (l *lowerer) inSpan(s span, x typed.Expr) typed.Expr {
	l.checkSmall(x)
	offset := l.keep(apply(typed.Sub, x, s.from))
	turn := l.keep(apply(typed.Div, offset, s.step))
	within := apply(typed.And, apply(typed.AtMost, zero, turn), apply(typed.Less, turn, l.length(s)))
	return apply(typed.And, within, not(apply(typed.Mod, offset, s.step)))
}
