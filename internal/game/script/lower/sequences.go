package lower

import (
	"cmp"
	"slices"

	"go.starlark.net/syntax"

	"example.com/takeaway/internal/game/typed"
)

func (l *lowerer) emptyList(k kind) list {
	made := list{l.newList(), k, &element{}}
	l.emit(typed.NewList{List: made.List})
	return made
}

// listOf returns a sequence of some values. If they are constants and it will not change, it is a table.
func (l *lowerer) listOf(k kind, values []value, frozen bool) list {
	made := list{l.newList(), k, &element{}}
	var integers []typed.Expr
	for _, v := range values {
		flat, e := flatten(l.asElement(made.element, v))
		made.element.agree(e)
		integers = append(integers, flat...)
	}
	table := make([]int64, 0, len(integers))
	for _, integer := range integers {
		if known, isConst := integer.(typed.Const); isConst {
			table = append(table, int64(known))
		}
	}
	if frozen && len(table) == len(integers) {
		l.program.Tables[made.List] = table
		return made
	}
	l.emit(typed.NewList{List: made.List})
	for i, integer := range integers {
		l.emit(typed.Append{List: made.List, X: integer, GoesOn: i%max(1, made.element.fields) > 0})
	}
	return made
}

// asList returns any sequence as one that lies in memory. It may be the same one.
func (l *lowerer) asList(sequence value) list {
	switch s := sequence.(type) {
	case list:
		return s
	case tuple:
		return l.listOf(tupleKind, s, true)
	}
	return l.copyOf(rangeKind, sequence)
}

// ordered is asList for a list or a tuple.
func (l *lowerer) ordered(sequence value) list {
	if k := kind(typeOf(sequence)); k != listKind && k != tupleKind {
		refuse("this is compiled for a list or a tuple, and not for a %s", k)
	}
	return l.asList(sequence)
}

func (l *lowerer) changeable(sequence value) list {
	if typeOf(sequence) != string(listKind) {
		refuse("a %s is not changed in compiled rules", typeOf(sequence))
	}
	return sequence.(list)
}

func (l *lowerer) copyOf(k kind, sequence value) list {
	made := l.emptyList(k)
	l.extend(made, sequence)
	return made
}

func (l *lowerer) appendTo(sequence list, v value) {
	integers, e := flatten(l.asElement(sequence.element, v))
	sequence.element.agree(e)
	for i, integer := range integers {
		l.emit(typed.Append{List: sequence.List, X: integer, GoesOn: i > 0})
	}
}

// asElement fixes the length of a tuple that only a run knows, so that a list can hold it. It guesses
// that of the other elements, or of a position, and gives up where that is wrong.
func (l *lowerer) asElement(others *element, v value) value {
	if s, isList := v.(list); isList && s.kind == tupleKind {
		return tuple(l.unpack(v, cmp.Or(others.fields, int(l.LongestTuple), 2)))
	}
	return v
}

func (l *lowerer) extend(sequence list, more value) {
	if fixed, isFixed := more.(tuple); isFixed && len(fixed) > 0 {
		for _, element := range fixed {
			l.appendTo(sequence, element)
		}
		return
	}
	if _, isSpan := more.(span); isSpan {
		// Adding nothing checks that the list may change, even if the range is empty.
		l.emit(typed.Extend{List: sequence.List, Source: sequence.List, From: zero, To: zero})
		l.eachOf(more, func(element value) { l.appendTo(sequence, element) })
		return
	}
	switch more.(type) {
	case list, tuple:
	default:
		refuse("a %s has no elements", typeOf(more))
	}
	source := l.asList(more)
	sequence.element.agree(source.element)
	l.emit(typed.Extend{List: sequence.List, Source: source.List, From: zero, To: typed.Len{List: source.List}})
}

func (l *lowerer) concatenate(x, y value) value {
	left, leftIsFixed := x.(tuple)
	right, rightIsFixed := y.(tuple)
	if leftIsFixed && rightIsFixed && len(left)+len(right) <= longestUnrolled {
		return slices.Concat(left, right)
	}
	if k := kind(typeOf(x)); typeOf(y) != typeOf(x) || k != listKind && k != tupleKind {
		refuse("%s + %s is not compiled", typeOf(x), typeOf(y))
	}
	made := l.copyOf(kind(typeOf(x)), x)
	l.extend(made, y)
	return made
}

func (l *lowerer) repeat(sequence value, times typed.Expr) value {
	times = l.keep(times)
	l.checkSmall(times)
	source := l.ordered(sequence)
	made := l.emptyList(source.kind)
	l.count(span{zero, times, one}, func(typed.Expr) { l.extend(made, source) })
	return made
}

// checkSmall gives up on a count or a place that the interpreter refuses for its size.
func (l *lowerer) checkSmall(n typed.Expr) {
	const large = typed.Const(1 << 30)
	isLarge := apply(typed.AtMost, large, apply(typed.Max, n, apply(typed.Sub, zero, n)))
	l.giveUpIf(isLarge, `Starlark stops at 2^31 for a slice, a repeat, enumerate and "in range(…)"`)
}

func (l *lowerer) length(sequence value) typed.Expr {
	switch s := sequence.(type) {
	case tuple:
		return typed.Const(len(s))
	case list:
		return apply(typed.Div, typed.Len{List: s.List}, s.element.width())
	case span:
		// The ceiling of (to − from) / step is minus the floor of its negative.
		return apply(typed.Max, zero, apply(typed.Sub, zero, apply(typed.Div, apply(typed.Sub, s.from, s.to), s.step)))
	}
	refuse("a %s has no length", typeOf(sequence))
	return nil
}

// place returns where in a list the element with an index starts. A negative index counts from the end.
func (l *lowerer) place(sequence list, index value) typed.Expr {
	at := l.keep(apply(typed.Mul, integerOf(index), sequence.element.width()))
	fromEnd := apply(typed.Add, typed.Len{List: sequence.List}, at)
	return l.keep(choose(apply(typed.Less, at, zero), fromEnd, at))
}

func (l *lowerer) elementAt(sequence list, at typed.Expr) value {
	field := func(i int) typed.Expr {
		return typed.Index{List: sequence.List, At: apply(typed.Add, at, typed.Const(i))}
	}
	switch e := sequence.element; {
	case e.isTruth:
		return truth{field(0)}
	case e.isDecimal:
		return decimal{field(0)}
	case e.fields == 0:
		return number{field(0)}
	}
	fields := make(tuple, sequence.element.fields)
	for i := range fields {
		fields[i] = number{l.keep(field(i))}
	}
	return fields
}

func (l *lowerer) replace(sequence list, at typed.Expr, v value) {
	integers, e := flatten(v)
	sequence.element.agree(e)
	for i, integer := range integers {
		l.emit(typed.Store{List: sequence.List, At: apply(typed.Add, at, typed.Const(i)), X: integer})
	}
}

func (l *lowerer) index(sequence, index value) value {
	fixed, isFixed := sequence.(tuple)
	known, isConst := integerOf(index).(typed.Const)
	if count := typed.Const(len(fixed)); isFixed && isConst && -count <= known && known < count {
		return fixed[(known+count)%count]
	}
	index = l.settle(index)
	s := l.ordered(sequence)
	return l.elementAt(s, l.place(s, index))
}

// unpack returns the settled elements of a sequence that must have so many.
func (l *lowerer) unpack(sequence value, count int) []value {
	if fixed, isFixed := sequence.(tuple); isFixed && len(fixed) == count {
		return l.settle(fixed).(tuple)
	}
	l.giveUpIf(apply(typed.Differ, l.length(sequence), typed.Const(count)), "a sequence has the wrong length")
	s := l.asList(sequence)
	fields := make([]value, count)
	for i := range fields {
		fields[i] = l.settle(l.elementAt(s, typed.Const(i)*s.element.width()))
	}
	return fields
}

// slice handles a step of 1, and [::-1].
func (l *lowerer) slice(e *syntax.SliceExpr) value {
	source := l.ordered(l.settle(l.expression(e.X)))
	if e.Step != nil {
		if step, _ := l.expression(e.Step).(number); e.Lo != nil || e.Hi != nil || step.Expr != typed.Const(-1) {
			refuse("a slice with this step is not compiled")
		}
		return l.reversed(source.kind, source)
	}
	var given [2]typed.Expr
	for i, bound := range []syntax.Expr{e.Lo, e.Hi} {
		if bound != nil {
			given[i] = l.keep(integerOf(l.expression(bound)))
			l.checkSmall(given[i])
		}
	}
	length := l.keep(typed.Len{List: source.List})
	bounds := [2]typed.Expr{zero, length}
	for i, index := range given {
		if index != nil {
			bounds[i] = l.keep(apply(typed.Min, length, apply(typed.Max, zero, l.place(source, number{index}))))
		}
	}
	made := l.emptyList(source.kind)
	made.element.agree(source.element)
	end := apply(typed.Max, bounds[0], bounds[1])
	l.emit(typed.Extend{List: made.List, Source: source.List, From: bounds[0], To: end})
	return made
}

func (l *lowerer) reversed(k kind, source list) list {
	made, width := l.emptyList(k), source.element.width()
	last := apply(typed.Sub, typed.Len{List: source.List}, width)
	backwards := span{last, typed.Const(-1), -width}
	l.visit(source, backwards, func(at typed.Expr) { l.appendTo(made, l.elementAt(source, at)) })
	return made
}

// method calls one of a list's, or elems.
func (l *lowerer) method(receiver value, method string, values []value) value {
	if text, isDecimal := receiver.(decimal); isDecimal && method == "elems" && len(values) == 0 {
		return l.digitsOf(text)
	}
	s := l.changeable(receiver)
	switch {
	case method == "append" && len(values) == 1:
		l.appendTo(s, values[0])
	case method == "extend" && len(values) == 1:
		l.extend(s, values[0])
	case method == "pop" && len(values) <= 1:
		at := l.place(s, append(values, number{typed.Const(-1)})[0])
		popped := l.settle(l.elementAt(s, at))
		for range s.element.width() {
			l.emit(typed.Delete{List: s.List, At: at})
		}
		return popped
	case method == "remove" && len(values) == 1:
		l.emit(typed.Delete{List: s.List, At: l.find(s, values[0])})
	case method == "index" && len(values) == 1:
		return number{l.find(s, values[0])}
	default:
		refuse("this use of %s is not compiled", method)
	}
	return none
}

// find returns the first place of a number that a list must have.
func (l *lowerer) find(s list, wanted value) typed.Expr {
	s.element.agree(numbers())
	x, at := l.keep(integerOf(wanted)), l.changingVar()
	found := apply(typed.Equal, typed.Index{List: s.List, At: at}, x)
	l.emit(typed.Assign{Var: at, X: zero}, typed.Loop{Body: typed.Block{
		typed.If{Cond: found, Then: typed.Block{typed.Break{}}},
		typed.Assign{Var: at, X: apply(typed.Add, at, one)},
	}})
	return at
}
