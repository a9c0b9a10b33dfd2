package script

import (
	"fmt"
	"slices"

	"go.starlark.net/syntax"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/typed"
)

// What in the rules has kept a search from ending.

// tooMany returns the error for a position with so many moves, or with more.
func (p *program) tooMany(s game.State, count int64, atLeast bool) error {
	amount := fmt.Sprint(count)
	if atLeast {
		amount = "over " + amount
	}
	cause := fault.Undecided.Advisef(fault.RaiseMemory,
		"position %s has %s moves, which are too many to list", brief(p.toValue(s)), amount)
	return fault.At(p.placeOfMoves(), cause)
}

// placeOfMoves returns the line of moves that returns something other than an empty list.
// If several do, nothing says which is meant, and it is the function's own line.
func (p *program) placeOfMoves() fault.Place {
	var candidates []syntax.Position
	syntax.Walk(p.bodyAt(p.moves.Position()), func(node syntax.Node) bool {
		if returned, returns := node.(*syntax.ReturnStmt); returns && returned.Result != nil {
			if list, isList := returned.Result.(*syntax.ListExpr); !isList || len(list.List) > 0 {
				candidates = append(candidates, returned.Return)
			}
		}
		return true
	})
	if len(candidates) != 1 {
		return p.placeOf(p.moves.Position())
	}
	return p.placeOf(candidates[0])
}

// Endless says so if a path has risen well past every number of the rules, and they still lead upwards
// from every larger size that is tried. That is no proof, so the error is one of a search that did not end.
func (p *program) Endless(work *budget.Work, from, to game.State) error {
	const doublings, largestSquared = 64, 1 << 23
	horizon, top := p.largestNumber(), to.Largest()
	// A target may be a power, or be reached by way of a root or a quotient.
	if top.BitLen() > 64 && top.BitLen()/8 <= horizon.Clamp() {
		return nil
	}
	horizon = nat.Max(horizon, nat.Min(horizon.Mul(horizon), nat.New(largestSquared)))
	if len(to) > 1 { // the other numbers may hold the target
		horizon = nat.Max(horizon, nat.Max(from.Largest().Pow(3), nat.New(largestSquared)))
	}
	if top.AtMost(nat.Max(horizon, from.Largest()).Lsh(1)) {
		return nil
	}
	for doubling := range doublings {
		allOnes := nat.One.Lsh(top.BitLen() + doubling).Dec()
		if p.rising(work, to.With(slices.IndexFunc(to, top.Equal), allOnes)) == nil {
			return nil
		}
	}
	next := p.rising(work, to)
	if next == nil {
		return nil
	}
	cause := fault.Undecided.Errorf("a move leads to ever larger positions, so the game need not end: "+
		"from %s the search has come to %s, which leads on to %s. "+
		"A game that counts up must return [] from its target on; "+
		"if it may go on for ever, put loopy = True in the file",
		brief(p.toValue(from)), brief(p.toValue(to)), brief(p.toValue(next)))
	return fault.At(p.placeOfMoves(), cause)
}

// rising returns a state with a larger number that a move leaves, or nil.
func (p *program) rising(work *budget.Work, s game.State) game.State {
	options, _ := p.options(work, s) // rules that fail there show nothing
	for _, next := range slices.Concat(options...) {
		if s.Largest().Less(next.Largest()) {
			return next
		}
	}
	return nil
}

func (p *program) largestInText() (largest nat.Nat) {
	syntax.Walk(p.file, func(node syntax.Node) bool {
		if literal, isLiteral := node.(*syntax.Literal); isLiteral && literal.Token == syntax.INT {
			if n, err := nat.Parse(fmt.Sprint(literal.Value)); err == nil {
				largest = nat.Max(largest, n)
			}
		}
		return true
	})
	return largest
}

// CycleAdvice names the flag.
func (*program) CycleAdvice() string {
	return "if that is meant, put loopy = True in the file, and endless play is a draw"
}

// largestConstant returns the largest number, by size, that the compiled rules mention.
func largestConstant(p *typed.Program) (largest uint64) {
	note := func(n int64) { largest = max(largest, uint64(max(n, -n))) }
	p.Walk(func(node any) {
		if n, isConst := node.(typed.Const); isConst {
			note(int64(n))
		}
	})
	for _, table := range p.Tables {
		for _, n := range table {
			note(n)
		}
	}
	return largest
}
