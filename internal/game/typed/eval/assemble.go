// Package eval runs the typed form of a user's rules, and lists the moves from a position.
//
// The form is assembled for a machine of registers. A loop whose turns do not depend on
// each other also gets a kernel, which does each operation for many turns at once.
package eval

import (
	"slices"

	"example.com/takeaway/internal/game/typed"
)

// Code is a program that has been assembled. It never changes, so Machines may share it.
type Code struct {
	program               *typed.Program
	instructions          []instruction
	fromNumber, fromTuple int32
	registers             []int64 // at the start: the variables, and then constants and scratch
	functions             []function
	yields                []yield
	kernels               []kernelPlan
	members               map[typed.List][]int64 // the long tables in which numbers are sought, sorted
}

// instruction has three operands. Unless its opcode says otherwise they are registers, and a is set.
type instruction struct {
	opcode  opcode
	op      typed.Op
	a, b, c int32
}

type opcode uint8

const (
	opCopy opcode = iota
	opAdd
	opSub
	opMul
	opMod
	opAnd
	opApply // the instruction's op
	opJump  // to a; so do the next four, if b and c compare so
	opJumpEqual
	opJumpDiffer
	opJumpLess
	opJumpAtMost
	opRepeat // jumps back to a
	opCount  // starts the loop whose registers are from b on, or else jumps to a
	opNext   // goes on with that loop at a, with the counter in c
	opKernel // does turns of the loop at b by kernel c, and jumps to a if none is left
	opCall   // of function b, whose arguments are from c on
	opReturn // of b
	opGiveUp
	opYield       // yield a
	opYieldNumber // the move to b
	opDiscard
	opLen   // of list b
	opIndex // list b at c
	opContains
	opSame
	opNewList // from here on a is a list
	opRefer
	opAppend
	opExtend // by list b, between the registers from c on
	opStore
	opDelete
	opSort
	opFactors
	opDivisors
	opHold // adds the number b to the count of loops over the list
)

type function struct {
	start      int32
	parameters []typed.Var
	remembered bool // it has one parameter and a result
	firm       bool
}

type yield struct{ parts []part }

type part struct {
	numbers []int32
	list    *typed.List
	spread  int
	copies  int32 // or none
}

const none = -1

type assembler struct {
	*Code
	constants map[typed.Const]int32
	numbered  map[*typed.Func]int32
	waiting   []*typed.Func
	uses      map[typed.Var]int // in the whole program

	loop *loopExits
	held []typed.List // within the function at hand
}

// loopExits are the jumps that leave a loop's body, whose targets are not known yet.
type loopExits struct{ breaks, continues []int }

// Assemble returns the code of a program.
func Assemble(p *typed.Program) *Code {
	a := &assembler{
		Code:      &Code{program: p, registers: make([]int64, p.Vars), members: membersOf(p)},
		constants: map[typed.Const]int32{},
		numbered:  map[*typed.Func]int32{},
		uses:      map[typed.Var]int{},
	}
	p.Walk(func(node any) {
		if v, isVar := node.(typed.Var); isVar {
			a.uses[v]++
		}
	})
	a.fromTuple, a.fromNumber = a.function(p.FromTuple), none
	if p.FromNumber != nil {
		a.fromNumber = a.function(p.FromNumber)
	}
	for i := 0; i < len(a.waiting); i++ {
		a.functions[i].start = a.here()
		a.block(a.waiting[i].Body)
		a.statement(typed.Return{X: typed.Const(0)})
	}
	return a.Code
}

// longestScanned is the longest table in which a number is sought one by one.
const longestScanned = 16

func membersOf(p *typed.Program) map[typed.List][]int64 {
	members := map[typed.List][]int64{}
	p.Walk(func(node any) {
		search, searches := node.(typed.Contains)
		if table := p.Tables[search.List]; searches && len(table) > longestScanned && members[search.List] == nil {
			members[search.List] = slices.Clone(table)
			slices.Sort(members[search.List])
		}
	})
	return members
}

// function returns the number of a function, which is assembled later.
func (a *assembler) function(f *typed.Func) int32 {
	if _, known := a.numbered[f]; !known {
		a.numbered[f] = int32(len(a.waiting))
		a.waiting = append(a.waiting, f)
		made := function{parameters: f.Parameters, remembered: len(f.Parameters) == 1, firm: f.Firm}
		a.functions = append(a.functions, made)
	}
	return a.numbered[f]
}

func (a *assembler) here() int32 { return int32(len(a.instructions)) }

func (a *assembler) add(code opcode, x, y, z int32) int {
	a.instructions = append(a.instructions, instruction{opcode: code, a: x, b: y, c: z})
	return len(a.instructions) - 1
}

// land makes some jumps come to the next instruction.
func (a *assembler) land(jumps ...int) {
	for _, jump := range jumps {
		a.instructions[jump].a = a.here()
	}
}

// scratch returns the first of some new registers.
func (a *assembler) scratch(count int) int32 {
	a.registers = append(a.registers, make([]int64, count)...)
	return int32(len(a.registers) - count)
}

// operand returns a register that holds an expression.
func (a *assembler) operand(expression typed.Expr) int32 {
	switch e := expression.(type) {
	case typed.Var:
		return int32(e)
	case typed.Const:
		if _, known := a.constants[e]; !known {
			a.constants[e] = a.scratch(1)
			a.registers[a.constants[e]] = int64(e)
		}
		return a.constants[e]
	}
	result := a.scratch(1)
	a.evaluate(result, expression)
	return result
}

// inARow evaluates expressions into consecutive registers, and returns the first.
func (a *assembler) inARow(expressions ...typed.Expr) int32 {
	first := a.scratch(len(expressions))
	for i, e := range expressions {
		a.evaluate(first+int32(i), e)
	}
	return first
}

var ownOpcodes = map[typed.Op]opcode{
	typed.Add: opAdd, typed.Sub: opSub, typed.Mul: opMul, typed.Mod: opMod, typed.And: opAnd,
}

// evaluate sets a register last of all, so the expression may read it.
func (a *assembler) evaluate(result int32, expression typed.Expr) {
	switch e := expression.(type) {
	case typed.Binary:
		code, hasOwn := ownOpcodes[e.Op]
		if !hasOwn {
			code = opApply
		}
		added := a.add(code, result, a.operand(e.X), a.operand(e.Y))
		a.instructions[added].op = e.Op
	case typed.Choice:
		toElse := a.jumpIf(false, e.If)
		a.evaluate(result, e.Then)
		toEnd := a.add(opJump, 0, 0, 0)
		a.land(toElse...)
		a.evaluate(result, e.Else)
		a.land(toEnd)
	case typed.Len:
		a.add(opLen, result, int32(e.List), 0)
	case typed.Index:
		a.add(opIndex, result, int32(e.List), a.operand(e.At))
	case typed.Contains:
		a.add(opContains, result, int32(e.List), a.operand(e.X))
	case typed.Same:
		a.add(opSame, result, int32(e.A), int32(e.B))
	case typed.Call:
		a.add(opCall, result, a.function(e.Func), a.inARow(e.Arguments...))
	default:
		a.add(opCopy, result, a.operand(e), 0)
	}
}

// comparisons has the jump for when a comparison holds, and that for when it fails, with the operands exchanged.
var comparisons = map[typed.Op][2]opcode{
	typed.Equal:  {opJumpEqual, opJumpDiffer},
	typed.Differ: {opJumpDiffer, opJumpEqual},
	typed.Less:   {opJumpLess, opJumpAtMost},
	typed.AtMost: {opJumpAtMost, opJumpLess},
}

// jumpIf returns the jumps that are taken when a condition has the given truth.
func (a *assembler) jumpIf(truth bool, condition typed.Expr) []int {
	switch e := condition.(type) {
	case typed.Const:
		if (e != 0) != truth {
			return nil
		}
		return []int{a.add(opJump, 0, 0, 0)}
	case typed.Choice:
		toElse := a.jumpIf(false, e.If)
		taken := a.jumpIf(truth, e.Then)
		toEnd := a.add(opJump, 0, 0, 0)
		a.land(toElse...)
		taken = append(taken, a.jumpIf(truth, e.Else)...)
		a.land(toEnd)
		return taken
	case typed.Binary:
		jumps, compares := comparisons[e.Op]
		switch {
		case !compares:
		case e.Y == typed.Const(0) && (e.Op == typed.Equal || e.Op == typed.Differ):
			return a.jumpIf(truth == (e.Op == typed.Differ), e.X)
		case truth:
			return []int{a.add(jumps[0], 0, a.operand(e.X), a.operand(e.Y))}
		default:
			return []int{a.add(jumps[1], 0, a.operand(e.Y), a.operand(e.X))}
		}
	}
	code := opJumpEqual
	if truth {
		code = opJumpDiffer
	}
	return []int{a.add(code, 0, a.operand(condition), a.operand(typed.Const(0)))}
}

func (a *assembler) block(block typed.Block) {
	for _, statement := range block {
		a.statement(statement)
	}
}

func (a *assembler) statement(statement typed.Stmt) {
	switch s := statement.(type) {
	case typed.Assign:
		a.evaluate(int32(s.Var), s.X)
	case typed.If:
		a.branch(s)
	case typed.For:
		a.countingLoop(s)
	case typed.Loop:
		top := a.here()
		breaks := a.body(s.Body)
		a.add(opRepeat, top, 0, 0)
		a.land(breaks...)
	case typed.Break:
		a.loop.breaks = append(a.loop.breaks, a.add(opJump, 0, 0, 0))
	case typed.Continue:
		a.loop.continues = append(a.loop.continues, a.add(opJump, 0, 0, 0))
	case typed.Run:
		a.add(opCall, a.scratch(1), a.function(s.Func), 0)
	case typed.Return:
		result := a.operand(s.X)
		for _, list := range a.held {
			a.add(opHold, int32(list), -1, 0)
		}
		a.add(opReturn, 0, result, 0)
	case typed.GiveUp:
		a.add(opGiveUp, 0, 0, 0)
	case typed.Yield:
		a.yield(s)
	case typed.Discard:
		a.add(opDiscard, 0, 0, 0)
	default:
		a.listStatement(s)
	}
}

func (a *assembler) listStatement(statement typed.Stmt) {
	switch s := statement.(type) {
	case typed.NewList:
		a.add(opNewList, int32(s.List), 0, 0)
	case typed.Refer:
		a.add(opRefer, int32(s.List), int32(s.To), 0)
	case typed.Append:
		a.add(opAppend, int32(s.List), a.operand(s.X), 0)
	case typed.Extend:
		a.add(opExtend, int32(s.List), int32(s.Source), a.inARow(s.From, s.To))
	case typed.Store:
		a.add(opStore, int32(s.List), a.operand(s.At), a.operand(s.X))
	case typed.Delete:
		a.add(opDelete, int32(s.List), a.operand(s.At), 0)
	case typed.Sort:
		a.add(opSort, int32(s.List), 0, 0)
	case typed.Factor:
		code := opFactors
		if s.Divisors {
			code = opDivisors
		}
		a.add(code, int32(s.List), a.operand(s.X), 0)
	case typed.Hold:
		a.add(opHold, int32(s.List), 1, 0)
		a.held = append(a.held, s.List)
		a.block(s.Body)
		a.held = a.held[:len(a.held)-1]
		a.add(opHold, int32(s.List), -1, 0)
	}
}

func (a *assembler) branch(s typed.If) {
	if len(s.Then) == 0 {
		toEnd := a.jumpIf(true, s.Cond)
		a.block(s.Else)
		a.land(toEnd...)
		return
	}
	toElse := a.jumpIf(false, s.Cond)
	a.block(s.Then)
	if len(s.Else) == 0 {
		a.land(toElse...)
		return
	}
	toEnd := a.add(opJump, 0, 0, 0)
	a.land(toElse...)
	a.block(s.Else)
	a.land(toEnd)
}

// body assembles that of a loop, and returns its breaks.
func (a *assembler) body(block typed.Block) (breaks []int) {
	outer, exits := a.loop, &loopExits{}
	a.loop = exits
	a.block(block)
	a.land(exits.continues...)
	a.loop = outer
	return exits.breaks
}

// The registers of a counting loop. The limit makes way for the number of turns that are left.
const (
	loopCounter = iota
	loopStep
	loopLeft
)

func (a *assembler) countingLoop(s typed.For) {
	state := a.inARow(s.From, s.Step, s.To)
	toEnd := []int{a.add(opCount, 0, state, 0)}
	if plan, possible := a.planKernel(s); possible {
		toEnd = append(toEnd, a.add(opKernel, 0, state, int32(len(a.kernels))))
		a.kernels = append(a.kernels, plan)
	}
	a.add(opCopy, int32(s.Var), state+loopCounter, 0)
	top := a.here()
	breaks := a.body(s.Body)
	a.add(opNext, top, state, int32(s.Var))
	a.land(append(toEnd, breaks...)...)
}

func (a *assembler) yield(s typed.Yield) {
	var planned yield
	for _, p := range s.Parts {
		made := part{list: p.List, spread: p.Spread, copies: none}
		for _, e := range p.Numbers {
			made.numbers = append(made.numbers, a.operand(e))
		}
		if p.Copies != nil {
			made.copies = a.operand(p.Copies)
		}
		planned.parts = append(planned.parts, made)
	}
	if parts := planned.parts; len(parts) == 1 && len(parts[0].numbers) == 1 && parts[0].copies == none {
		a.add(opYieldNumber, 0, parts[0].numbers[0], 0)
		return
	}
	a.add(opYield, int32(len(a.yields)), 0, 0)
	a.yields = append(a.yields, planned)
}
