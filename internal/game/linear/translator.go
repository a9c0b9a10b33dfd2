package linear

import (
	"fmt"
	"slices"

	"example.com/takeaway/internal/engine/logic"
	"example.com/takeaway/internal/game/typed"
)

type translator struct {
	program  *typed.Program
	solver   *logic.Solver
	rules    *Rules
	position []logic.Var
	yields   []yield
	mayFail  bool
	failures []failure
	// keepsAll says to unroll a loop, where that can be done, if "some turn" would make anything unknown.
	keepsAll bool

	fresh       logic.Var
	definitions []definition
	lists       int
	events      []event

	line int
	scope
}

// scope is what surrounds the code at hand. A refusal leaves it from any depth, so attempt restores it whole.
type scope struct {
	// context is what holds wherever the expression at hand is evaluated, beyond its own path.
	context []*logic.Formula
	turns   []logic.Var // of the loops around it that are not unrolled
	held    []int       // the lists that loops are going through
	cursor  cursor
}

// yield is a move, for each value of the turns at which it is made.
type yield struct {
	line  int
	when  *logic.Formula
	turns []logic.Var
	parts [][]logic.Term
}

// attempt returns why a job was refused, if it was. Then it takes back what the job did.
func (t *translator) attempt(job func()) (refusal *ReachError) {
	yields, outer := slices.Clone(t.yields), t.scope
	events, failures := len(t.events), len(t.failures)
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *ReachError:
			refusal, t.yields, t.scope = cause, yields, outer
			t.events, t.failures = t.events[:events], t.failures[:failures]
		default:
			panic(cause)
		}
	}()
	job()
	return nil
}

// refuse abandons the translation if a condition can hold here. What cannot be reached does no harm.
func (t *translator) refuse(when *logic.Formula, format string, args ...any) {
	if !t.isPossible(when) {
		return
	}
	position, _ := t.solver.Example(t.solver.Solve(t.forPositions(t.within(when))), t.position)
	panic(&ReachError{Line: t.line, Why: fmt.Sprintf(format, args...), Position: position})
}

func (t *translator) within(when *logic.Formula) *logic.Formula {
	return logic.And(append(slices.Clip(t.context), when)...)
}

func (t *translator) isPossible(when *logic.Formula) bool {
	reached := t.within(when)
	return reached != logic.False && !t.solver.Solve(logic.Exists(reached.Free(), reached)).IsEmpty()
}

// assuming runs a job where a condition holds.
func (t *translator) assuming(condition *logic.Formula, job func()) {
	outer := t.context
	t.context = append(slices.Clip(outer), condition)
	job()
	t.context = outer
}

func (t *translator) newVar() logic.Var {
	t.fresh++
	return t.fresh - 1
}

// definition makes a variable a quotient or a remainder. It has just one value, whatever the others
// have, so it can be bound around each atom that speaks of it, whether or not that is negated.
type definition struct {
	v        logic.Var
	op       typed.Op
	dividend logic.Term
	divisor  int64
	holds    *logic.Formula
}

// divide returns the quotient or the remainder of a term by a positive constant. A variable cannot
// be negative, so the quotient of a negative number is given as 0.
func (t *translator) divide(op typed.Op, dividend logic.Term, divisor int64) logic.Term {
	for _, d := range t.definitions {
		if d.op == op && d.divisor == divisor && d.dividend.Equal(dividend) {
			return d.v.Term()
		}
	}
	v := t.newVar()
	holds := logic.And(logic.Less(v.Term(), logic.Number(divisor)), logic.Multiple(dividend.Minus(v.Term()), divisor))
	if op == typed.Div {
		t.rules.Divisors = append(t.rules.Divisors, divisor)
		floor := v.Term().Times(divisor)
		isLow := logic.AtMost(floor, dividend)
		if _, falls := dividend.Signs(); falls || dividend.Constant < 0 {
			isLow = logic.Or(isLow, logic.Equal(v.Term(), logic.Term{}))
		}
		holds = logic.And(isLow, logic.Less(dividend, floor.Add(divisor)))
	}
	t.definitions = append(t.definitions, definition{v, op, dividend, divisor, holds})
	return v.Term()
}

// define binds the quotients and the remainders of an atom. A definition speaks only of earlier ones.
func (t *translator) define(atom *logic.Formula) *logic.Formula {
	var bound []logic.Var
	for _, d := range slices.Backward(t.definitions) {
		if atom.Uses(d.v) {
			atom, bound = logic.And(atom, d.holds), append(bound, d.v)
		}
	}
	return logic.Exists(bound, atom)
}

// dependsOn reports whether a value may change with a variable.
func (t *translator) dependsOn(x *value, v logic.Var) bool {
	return slices.ContainsFunc(x.cases, func(c valueCase) bool {
		used := c.term.Vars()
		for _, d := range slices.Backward(t.definitions) {
			if slices.Contains(used, d.v) {
				used = append(used, d.dividend.Vars()...)
			}
		}
		return c.when.Uses(v) || slices.Contains(used, v)
	})
}

// renamed returns a value with one variable in the place of another.
func (t *translator) renamed(x *value, old, v logic.Var) *value {
	var rename func(term logic.Term) logic.Term
	rename = func(term logic.Term) logic.Term {
		result := term.Replace(old, v.Term())
		for _, d := range t.definitions {
			if term.Factors[d.v] != 0 {
				result = result.Replace(d.v, t.divide(d.op, rename(d.dividend), d.divisor))
			}
		}
		return result
	}
	result := &value{}
	for _, c := range x.cases {
		result.cases = append(result.cases, valueCase{c.when.Replace(old, v.Term()), rename(c.term)})
	}
	return result
}
