package proof

import (
	"fmt"
	"slices"

	"example.com/takeaway/internal/engine/logic"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/linear"
)

// Measure is natural numbers that a position has. A move must lower the first of them that it changes.
// Such a list cannot fall for ever. Where a move leaves parts, each must be lower, and then no sum can either.
type Measure []Level

// Sum returns the measure that adds up so many numbers.
func Sum(tracks int) Measure { return Measure{{Weights: slices.Repeat([]int64{1}, tracks)}} }

// MostLevels bounds the length of a measure.
const MostLevels = 12

// Level is a weighted sum of a position's numbers plus a constant, or 0 if that is negative.
type Level struct {
	Weights  []int64 `json:"weights"`
	Constant int64   `json:"constant"`
	// Sorted says that the numbers are first put in rising order.
	Sorted bool `json:"sorted,omitempty"`
}

// Step is one move, or one part of it.
type Step struct {
	Line     int
	From, To game.State
}

func (s Step) String() string {
	return fmt.Sprintf("the move of line %d from the position %s to %s", s.Line, Format(s.From), Format(s.To))
}

// Exception returns a move that does not lower the measure, if there is one.
// An opening comes only once, so it need not.
func (m Measure) Exception(solver *logic.Solver, rules *linear.Rules) (step Step, found bool) {
	position := logic.FirstVars(rules.Tracks)
	for _, move := range rules.Moves {
		for _, part := range move.Parts {
			for before, inOrder := range m.orders(position) {
				for after, alsoInOrder := range m.orders(part) {
					fails := logic.And(move.Holds, inOrder, alsoInOrder, m.isNotLower(position, before, part, after))
					if solver.Solve(logic.Exists(fails.Free(), fails)).IsEmpty() {
						continue
					}
					both, _ := solver.Example(solver.Solve(fails), slices.Concat(position, part))
					return Step{move.Line, both[:len(position)], both[len(position):]}, true
				}
			}
		}
	}
	return Step{}, false
}

// orders yields each order in which some variables may rise, and the formula that says that they do.
func (m Measure) orders(vars []logic.Var) func(yield func([]logic.Var, *logic.Formula) bool) {
	return func(yield func([]logic.Var, *logic.Formula) bool) {
		var extend func(order, rest []logic.Var, rises *logic.Formula) bool
		extend = func(order, rest []logic.Var, rises *logic.Formula) bool {
			for i, v := range rest {
				stillRises := rises
				if len(order) > 0 {
					stillRises = logic.And(rises, logic.AtMost(order[len(order)-1].Term(), v.Term()))
				}
				if !extend(append(slices.Clip(order), v), slices.Concat(rest[:i], rest[i+1:]), stillRises) {
					return false
				}
			}
			return len(rest) > 0 || yield(order, rises)
		}
		if slices.ContainsFunc(m, func(l Level) bool { return l.Sorted }) {
			extend(nil, vars, logic.True)
		} else {
			yield(vars, logic.True)
		}
	}
}

func (m Measure) isNotLower(from, sortedFrom, to, sortedTo []logic.Var) *logic.Formula {
	isNotLower := logic.True
	for _, level := range slices.Backward(m) {
		before, after := level.term(from), level.term(to)
		if level.Sorted {
			before, after = level.term(sortedFrom), level.term(sortedTo)
		}
		rises, doesNotFall := logic.Less(before, after), logic.AtMost(before, after)
		if slices.Min(level.Weights) < 0 || level.Constant < 0 {
			rises = logic.And(rises, logic.Less(logic.Term{}, after))
			doesNotFall = logic.Or(doesNotFall, logic.AtMost(before, logic.Term{}))
		}
		if isNotLower == logic.True {
			isNotLower = doesNotFall
		} else {
			isNotLower = logic.And(doesNotFall, logic.Or(rises, isNotLower))
		}
	}
	return isNotLower
}

func (l Level) term(vars []logic.Var) logic.Term {
	sum := logic.Number(l.Constant)
	for i, v := range vars {
		sum = sum.Plus(v.Term().Times(l.Weights[i]))
	}
	return sum
}
