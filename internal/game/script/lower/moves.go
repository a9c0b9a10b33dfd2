package lower

import (
	"go.starlark.net/syntax"

	"example.com/takeaway/internal/game/typed"
)

// The list that moves returns is never built. Each of its elements is yielded where it is made.

// kinds is a set of the types of move, which matter only in that unlike ones cannot be sorted.
type kinds uint8

const (
	yieldsNumbers kinds = 1 << iota
	yieldsTuples
	yieldsParts
)

// yieldAll yields the elements of a sequence, and returns its kind.
func (l *lowerer) yieldAll(expression syntax.Expr) kind {
	switch e := unparen(expression).(type) {
	case *syntax.Comprehension:
		l.comprehension(e, func() { l.yieldOne(e.Body) })
		return listKind
	case *syntax.ListExpr:
		l.yieldEach(e.List)
		return listKind
	case *syntax.TupleExpr:
		l.yieldEach(e.List)
		return tupleKind
	case *syntax.CondExpr:
		var found []kind
		yield := func(branch syntax.Expr) func() { return func() { found = append(found, l.yieldAll(branch)) } }
		l.when(l.condition(e.Cond), yield(e.True), yield(e.False))
		return commonKind(found)
	case *syntax.BinaryExpr:
		if e.Op == syntax.PLUS {
			return l.yieldBoth(e.X, e.Y)
		}
	case *syntax.Ident:
		if gathered, isGathered := l.gatheredKind(e); isGathered {
			return gathered
		}
	case *syntax.CallExpr:
		if called, done := l.yieldAllOfCall(e); done {
			return called
		}
	}
	sequence := l.settle(l.expression(expression))
	l.eachOf(sequence, l.yieldValue)
	if typeOf(sequence) == string(listKind) {
		l.listsYielded++
	}
	return kind(typeOf(sequence))
}

// yieldBoth yields a sum of sequences. The interpreter would see a change that the second
// term made to a list that the first is, which is refused.
func (l *lowerer) yieldBoth(x, y syntax.Expr) kind {
	before := l.listsYielded
	first := l.yieldAll(x)
	mayBeShared := l.listsYielded > before
	var second kind
	block := l.capture(func() { second = l.yieldAll(y) })
	if mayBeShared && changesAList(block) {
		refuse("a list may change while it is added to another")
	}
	l.splice(block)
	if first != second || first != listKind && first != tupleKind {
		refuse("these sequences cannot be added")
	}
	return first
}

// changesAList reports whether a block may change a list that it did not make.
func changesAList(block typed.Block) (changes bool) {
	made := map[typed.List]bool{}
	program := typed.Program{FromTuple: &typed.Func{Body: block}}
	program.Walk(func(node any) {
		switch s := node.(type) {
		case typed.NewList:
			made[s.List] = true
		case typed.Append:
			changes = changes || !made[s.List]
		case typed.Extend:
			changes = changes || !made[s.List]
		case typed.Store:
			changes = changes || !made[s.List]
		case typed.Delete:
			changes = changes || !made[s.List]
		}
	})
	return changes
}

// commonKind returns "" for sequences of several kinds.
func commonKind(found []kind) kind {
	for _, k := range found {
		if k != found[0] {
			return ""
		}
	}
	if len(found) == 0 {
		return ""
	}
	return found[0]
}

// yieldAllOfCall passes over what only orders the moves or drops repeats, since neither changes a game.
func (l *lowerer) yieldAllOfCall(e *syntax.CallExpr) (called kind, done bool) {
	f, operands := l.callee(e)
	if own, isOwn := f.(function); isOwn {
		return l.yieldFromCall(own, l.arguments(own, operands), false), true
	}
	name, _ := f.(builtin)
	result, isWrapper := wrappers[name]
	if !isWrapper || len(operands) != 1 {
		return "", false
	}
	l.yieldAll(operands[0])
	l.movesAreSorted = l.movesAreSorted || name == "sorted"
	return result, true
}

// wrappers are the functions that keep the set of a sequence's elements, with the kind that each returns.
var wrappers = map[builtin]kind{"list": listKind, "sorted": listKind, "tuple": tupleKind, "set": setKind}

// yieldFromCall yields what a function returns. Only that of the rules themselves may take moves back.
func (l *lowerer) yieldFromCall(f function, given arguments, mayDiscard bool) kind {
	values, returns := l.bind(f, given), &listing{mayDiscard: mayDiscard, started: map[name]kind{}}
	body := l.capture(func() {
		l.within(f, values, func() {
			returns.gathers = findGatherers(f.Function)
			l.listing = returns
			l.lowerAll(withReturn(f.Function))
		})
	})
	if mayDiscard {
		l.splice(body)
	} else {
		l.emit(typed.Run{Func: &typed.Func{Body: body}})
	}
	return commonKind(returns.kinds)
}

func (l *lowerer) yieldEach(moves []syntax.Expr) {
	for _, move := range moves {
		l.yieldOne(move)
	}
}

func (l *lowerer) yieldOne(move syntax.Expr) {
	if e, isChoice := unparen(move).(*syntax.CondExpr); isChoice {
		l.when(l.condition(e.Cond), func() { l.yieldOne(e.True) }, func() { l.yieldOne(e.False) })
		return
	}
	name, operands := l.builtinCall(move)
	if name != "parts" {
		l.yieldPart(l.part(move))
		return
	}
	parts := make([]typed.Part, len(operands))
	for i, operand := range operands {
		statements := l.capture(func() { parts[i] = l.partOfSplit(operand) })
		if len(statements) > 0 {
			l.settleParts(parts[:i])
			l.splice(statements)
		}
	}
	l.yielded |= yieldsParts
	l.emit(typed.Yield{Parts: parts, Line: int(l.line)})
}

func (l *lowerer) settleParts(parts []typed.Part) {
	for i, part := range parts {
		for j := range part.Numbers {
			part.Numbers[j] = l.keep(part.Numbers[j])
		}
		if part.Copies != nil {
			parts[i].Copies = l.keep(part.Copies)
		}
	}
}

func (l *lowerer) yieldValue(position value) { l.yieldPart(l.partOf(position)) }

func (l *lowerer) yieldPart(part typed.Part, k kinds) {
	l.yielded |= k
	l.emit(typed.Yield{Parts: []typed.Part{part}, Line: int(l.line)})
}

func (l *lowerer) partOfSplit(operand syntax.Expr) typed.Part {
	if star, isStar := operand.(*syntax.UnaryExpr); isStar && star.Op == syntax.STAR {
		positions := l.copyOf(tupleKind, l.expression(star.X))
		width := positions.element.width()
		if positions.element.isTruth || positions.element.isDecimal {
			refuse("only numbers make a position")
		}
		l.checkShape(positions.element.fields > 0, width)
		return typed.Part{List: &positions.List, Spread: int(width)}
	}
	name, operands := l.builtinCall(operand)
	if name != "copies" || len(operands) != 2 {
		part, _ := l.part(operand)
		return part
	}
	count := l.keep(integerOf(l.expression(operands[0])))
	part, _ := l.part(operands[1])
	part.Copies = count
	return part
}

// part lowers a position. The numbers of a tuple that is written out need no variables.
func (l *lowerer) part(position syntax.Expr) (typed.Part, kinds) {
	if written, isTuple := unparen(position).(*syntax.TupleExpr); isTuple {
		return l.partOf(tuple(l.operands(written.List...)))
	}
	return l.partOf(l.expression(position))
}

func (l *lowerer) partOf(position value) (typed.Part, kinds) {
	switch p := position.(type) {
	case number:
		l.checkShape(false, one)
		return typed.Part{Numbers: []typed.Expr{p.Expr}}, yieldsNumbers
	case tuple:
		l.checkShape(true, typed.Const(len(p)))
		return typed.Part{Numbers: integersOf(p)}, yieldsTuples
	case list:
		if p.kind == tupleKind {
			p.element.agree(numbers())
			l.checkShape(true, typed.Len{List: p.List})
			return typed.Part{List: &p.List}, yieldsTuples
		}
	}
	refuse("a %s is no position", typeOf(position))
	return typed.Part{}, 0
}

func (l *lowerer) checkShape(isTuple bool, length typed.Expr) {
	const why = "a position has the wrong shape"
	if !isTuple {
		l.giveUpIf(typed.Const(typed.Truth(!l.LeavesNumbers)), why)
		return
	}
	if l.ShortestTuple > 0 {
		l.giveUpIf(apply(typed.Less, length, typed.Const(l.ShortestTuple)), why)
	}
	if l.LongestTuple > 0 {
		l.giveUpIf(apply(typed.Less, typed.Const(l.LongestTuple), length), why)
	}
}
