package lower

import (
	"math"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"example.com/takeaway/internal/game/typed"
)

var (
	oneOperand = map[builtin]typed.Op{
		"isqrt": typed.Isqrt, "popcount": typed.Popcount, "bit_length": typed.BitLength,
	}
	// folds are the functions that go through a sequence.
	folds = map[builtin]typed.Op{
		"sum": typed.Add, "min": typed.Min, "max": typed.Max, "any": typed.Or, "all": typed.And,
	}
)

func (l *lowerer) callBuiltin(name builtin, operands []syntax.Expr) value {
	if op, isFold := folds[name]; isFold && len(operands) == 1 {
		return l.fold(op, operands[0])
	}
	values := l.operands(operands...) // which refuses a named argument
	switch {
	case name == "range" && len(values) >= 1 && len(values) <= 3:
		return l.newSpan(integersOf(values))
	case (name == "min" || name == "max") && len(values) > 1:
		result := integerOf(values[0])
		for _, next := range integersOf(values[1:]) {
			result = apply(folds[name], result, next)
		}
		return number{result}
	case (name == "list" || name == "tuple") && len(values) == 0:
		return l.emptyList(kind(name))
	case name == "zip" && len(values) > 0:
		return l.zip(values)
	case name == "pow" && len(values) == 2:
		return number{apply(typed.Pow, integerOf(values[0]), integerOf(values[1]))}
	case name == "gcd" && len(values) == 2:
		return number{apply(typed.GCD, integerOf(values[0]), integerOf(values[1]))}
	case len(values) == 1:
		return l.callWithOne(name, values[0])
	}
	refuse("this use of %s is not compiled", name)
	return nil
}

func (l *lowerer) callWithOne(name builtin, v value) value {
	if op, found := oneOperand[name]; found {
		return number{apply(op, integerOf(v), zero)}
	}
	if text, isDecimal := v.(decimal); isDecimal && name == "int" {
		return number(text)
	} else if isDecimal && name == "len" {
		v = l.digitsOf(text)
	}
	switch name {
	case "str":
		return l.decimalOf(integerOf(v))
	case "len":
		return number{l.length(v)}
	case "abs":
		x := l.keep(integerOf(v))
		return number{apply(typed.Max, x, apply(typed.Sub, zero, x))}
	case "bool":
		return truth{l.truthOf(v)}
	case "int":
		if b, isTruth := v.(truth); isTruth {
			return number(b)
		}
		return number{integerOf(v)}
	case "type":
		return opaque{starlark.String(typeOf(l.settle(v)))}
	case "is_prime":
		return truth{apply(typed.IsPrime, integerOf(v), zero)}
	case "factors", "divisors":
		x := l.keep(integerOf(v))
		made := l.emptyList(listKind)
		made.element.agree(numbers())
		l.emit(typed.Factor{List: made.List, X: x, Divisors: name == "divisors"})
		return made
	case "list", "tuple":
		return l.copyOf(kind(name), v)
	case "reversed":
		l.length(v)
		return l.reversed(listKind, l.asList(v))
	case "sorted":
		made := l.copyOf(listKind, v)
		made.element.agree(numbers())
		l.emit(typed.Sort{List: made.List})
		return made
	case "set":
		return l.distinct(v)
	}
	refuse("%s is not compiled", name)
	return nil
}

// distinct makes a set of numbers. It costs the square of their count, so it gives up on many.
func (l *lowerer) distinct(sequence value) list {
	const most = typed.Const(256)
	made := l.emptyList(setKind)
	made.element.agree(numbers())
	l.eachOf(sequence, func(element value) {
		l.giveUpIf(apply(typed.Less, most, typed.Len{List: made.List}), "the set is large")
		l.when(l.contains(made, element), func() {}, func() { l.appendTo(made, element) })
	})
	return made
}

// zip is for lists and tuples of numbers.
func (l *lowerer) zip(sequences []value) list {
	var lists []list
	var shortest typed.Expr = typed.Const(math.MaxInt32)
	for _, sequence := range sequences {
		s := l.ordered(sequence)
		s.element.agree(numbers())
		lists, shortest = append(lists, s), apply(typed.Min, shortest, typed.Len{List: s.List})
	}
	made := l.emptyList(listKind)
	l.count(span{zero, shortest, one}, func(at typed.Expr) {
		var fields tuple
		for _, s := range lists {
			fields = append(fields, l.settle(l.elementAt(s, at)))
		}
		l.appendTo(made, fields)
	})
	return made
}

func (l *lowerer) newSpan(bounds []typed.Expr) span {
	for i := range bounds {
		bounds[i] = l.keep(bounds[i])
	}
	switch len(bounds) {
	case 1:
		return span{zero, bounds[0], one}
	case 2:
		return span{bounds[0], bounds[1], one}
	}
	l.giveUpIf(not(bounds[2]), "a range has a step of 0")
	return span{bounds[0], bounds[1], bounds[2]}
}

// fold goes through all of a sequence, even when the result is known, since a later element may fail.
func (l *lowerer) fold(op typed.Op, sequence syntax.Expr) value {
	isLogical := op == typed.And || op == typed.Or
	needsOne := op == typed.Min || op == typed.Max
	result, isEmpty := l.changingVar(), l.changingVar()
	l.emit(typed.Assign{Var: result, X: typed.Const(typed.Truth(op == typed.And))}, typed.Assign{Var: isEmpty, X: one})
	l.eachIn(sequence, func(element value) {
		var next typed.Expr
		if isLogical {
			next = l.truthOf(element)
		} else if counted, isTruth := element.(truth); isTruth && op == typed.Add {
			next = counted.Expr
		} else {
			next = integerOf(element)
		}
		if !needsOne {
			l.emit(typed.Assign{Var: result, X: apply(op, result, next)})
			return
		}
		next = l.keep(next)
		l.emit(typed.Assign{Var: result, X: choose(isEmpty, next, apply(op, result, next))})
		l.emit(typed.Assign{Var: isEmpty, X: zero})
	})
	if needsOne {
		l.giveUpIf(isEmpty, "a sequence is empty")
	}
	if isLogical {
		return truth{result}
	}
	return number{result}
}
