// Package lower turns the Starlark of a user's rules into the typed form.
//
// It runs the rules once, on values that stand for what only a real run will know, and
// writes down what is done to them. Globals are frozen by then, so they are constants. A
// statement that it cannot type becomes a GiveUp, which costs nothing until it is reached.
//
// The invariant: whenever the program ends without giving up, the interpreter would have
// succeeded on the same position, and returned the same set of moves. So every operation
// that can fail is kept, even where its result is not needed.
package lower

import (
	"fmt"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"example.com/takeaway/internal/game/typed"
)

// Rules is a file that has been resolved and run.
type Rules struct {
	File         *syntax.File
	Globals      starlark.StringDict
	Moves, Start *starlark.Function // Start may be nil
	// TakesNumbers says that a position of one number is passed as that number.
	TakesNumbers bool
	// What a move may leave: a number, or a tuple of a length within these bounds, where 0 is no bound.
	LeavesNumbers               bool
	ShortestTuple, LongestTuple int64
	// MostWords bounds the tables that are made of globals.
	MostWords int64
}

// mostStatements bounds a program, since each call may be a copy of its function.
const mostStatements = 20_000

type lowerer struct {
	Rules
	program     *typed.Program
	definitions map[[2]int32]*resolve.Function // by line and column
	shared      map[*resolve.Function]*instance
	tables      map[any]list // by the identity of the global
	// changing has the variables that may be set again while a value is in use.
	changing   map[any]bool
	statements int
	entered    []*resolve.Function // each function that has been written, or called where it was
	line       int32

	*frame              // of the function at hand
	block  *typed.Block // that is being written

	yielded        kinds // of the moves so far
	movesAreSorted bool
	firm           bool
	listsYielded   int // from memory, where something else may refer to them
}

// refusal is the panic that abandons a statement.
type refusal string

func refuse(format string, args ...any) { panic(refusal(fmt.Sprintf(format, args...))) }

// Lower returns the typed form of some rules.
func Lower(rules Rules) *typed.Program {
	l := &lowerer{
		Rules:       rules,
		program:     &typed.Program{Tables: map[typed.List][]int64{}},
		definitions: map[[2]int32]*resolve.Function{},
		shared:      map[*resolve.Function]*instance{},
		tables:      map[any]list{},
		changing:    map[any]bool{},
	}
	syntax.Walk(rules.File, func(node syntax.Node) bool {
		if definition := definitionOf(node); definition != nil {
			l.definitions[placeOf(definition.Pos)] = definition
		}
		return true
	})
	l.program.Position = l.newList()
	l.program.FromTuple = l.entry(func() value { return list{l.program.Position, tupleKind, numbers()} })
	if rules.TakesNumbers {
		l.program.FromNumber = l.entry(l.opening)
	}
	return l.program
}

func placeOf(at syntax.Position) [2]int32 { return [2]int32{at.Line, at.Col} }

// definitionOf returns the function that a node defines, or nil.
func definitionOf(node syntax.Node) *resolve.Function {
	switch n := node.(type) {
	case *syntax.DefStmt:
		return n.Function.(*resolve.Function)
	case *syntax.LambdaExpr:
		return n.Function.(*resolve.Function)
	}
	return nil
}

// opening returns what moves is given for a position of one number.
func (l *lowerer) opening() value {
	heap := l.settle(number{typed.Index{List: l.program.Position, At: typed.Const(0)}})
	if l.Start == nil {
		return heap
	}
	before := len(*l.block)
	position := l.settle(l.callFunction(l.functionOf(l.Start), arguments{positional: []value{heap}}))
	typed.SetLines((*l.block)[before:], int(l.Start.Position().Line))
	return position
}

// entry returns the function that lists the moves from a position.
func (l *lowerer) entry(position func() value) *typed.Func {
	l.frame, l.yielded, l.movesAreSorted, l.firm = &frame{}, 0, false, true
	l.line = l.Moves.Position().Line
	body := l.capture(func() {
		l.attempt(func() {
			l.yieldFromCall(l.functionOf(l.Moves), arguments{positional: []value{position()}}, true)
			if l.movesAreSorted && l.yielded != yieldsNumbers && l.yielded&^yieldsTuples != 0 {
				refuse("these moves cannot be sorted")
			}
		})
	})
	return &typed.Func{Body: body, Firm: l.firm}
}

// attempt writes what a function does, or else a GiveUp.
func (l *lowerer) attempt(write func()) {
	block, length, frame := l.block, len(*l.block), l.frame
	nesting, loops := frame.nesting, frame.loops
	defer func() {
		cause := recover()
		if cause == nil {
			return
		}
		why, isRefusal := cause.(refusal)
		if !isRefusal {
			panic(cause)
		}
		l.block, l.frame, frame.nesting, frame.loops = block, frame, nesting, loops
		l.firm = false
		*block = append((*block)[:length], typed.GiveUp{Line: int(l.line), Why: string(why)})
	}()
	write()
}

func (l *lowerer) emit(statements ...typed.Stmt) {
	l.spend(len(statements))
	l.splice(statements)
}

func (l *lowerer) spend(statements int) {
	l.statements += statements
	if l.statements > mostStatements {
		refuse("the rules are too long")
	}
}

// capture returns what a function writes, in place of adding that to the block at hand.
func (l *lowerer) capture(write func()) (block typed.Block) {
	outer := l.block
	l.block = &block
	write()
	l.block = outer
	return block
}

// splice adds statements that were counted when they were captured.
func (l *lowerer) splice(block typed.Block) { *l.block = append(*l.block, block...) }

// giveUpIf stands for a check that the interpreter makes.
func (l *lowerer) giveUpIf(condition typed.Expr, why string) {
	if condition != typed.Const(0) {
		l.emit(typed.If{Cond: condition, Then: typed.Block{typed.GiveUp{Line: int(l.line), Why: why}}})
	}
}

func (l *lowerer) newVar() typed.Var {
	l.program.Vars++
	return typed.Var(l.program.Vars - 1)
}

func (l *lowerer) newList() typed.List {
	l.program.Lists++
	return typed.List(l.program.Lists - 1)
}

// keep evaluates an expression now, and returns one that has its value from then on.
func (l *lowerer) keep(e typed.Expr) typed.Expr {
	switch leaf := e.(type) {
	case typed.Const:
		return e
	case typed.Var:
		if !l.changing[leaf] {
			return e
		}
	}
	kept := l.newVar()
	l.emit(typed.Assign{Var: kept, X: e})
	return kept
}

// apply folds constants, unless the operation fails on them.
func apply(op typed.Op, x, y typed.Expr) typed.Expr {
	left, leftIsConst := x.(typed.Const)
	right, rightIsConst := y.(typed.Const)
	if leftIsConst && rightIsConst {
		if result, ok := op.Apply(int64(left), int64(right)); ok {
			return typed.Const(result)
		}
	}
	isIdentity := op == typed.Add && y == zero || (op == typed.Mul || op == typed.Div) && y == one
	if isIdentity {
		return x
	}
	return typed.Binary{Op: op, X: x, Y: y}
}

func choose(condition, then, otherwise typed.Expr) typed.Expr {
	known, isConst := condition.(typed.Const)
	switch {
	case !isConst:
		return typed.Choice{If: condition, Then: then, Else: otherwise}
	case known != 0:
		return then
	}
	return otherwise
}

func not(x typed.Expr) typed.Expr {
	e, _ := x.(typed.Binary)
	switch {
	case e.X == nil:
	case e.Op == typed.Equal:
		return typed.Binary{Op: typed.Differ, X: e.X, Y: e.Y}
	case e.Op == typed.Differ:
		return typed.Binary{Op: typed.Equal, X: e.X, Y: e.Y}
	}
	return apply(typed.Equal, x, zero)
}

const zero, one = typed.Const(0), typed.Const(1)
