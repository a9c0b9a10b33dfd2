package builtin

import (
	"fmt"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/words"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/pattern"
)

// span is take:A-B, whose values pattern.Blocks explains. Block 0 loses. In misère
// play it wins, for want of a move, and block 1 loses instead.
type span struct {
	takeSet
	blocks pattern.Blocks
}

var _ heapTheory = span{}

func (g span) Value(_ *budget.Work, s game.State) (nat.Nat, claim.Basis, error) {
	return g.blocks.Value(s[0]), claim.Proven, nil
}

// MovesTo walks down through the blocks of the wanted value. The takes span less
// than one period, so only the block in the heap's own period and the one before
// can be reached.
func (g span) MovesTo(_ *budget.Work, s game.State, value nat.Nat) game.MoveSeq {
	return func(yield func(game.Move, error) bool) {
		n, length, takes := s[0], g.blocks.Period(), g.ranges[0]
		first, last := g.blocks.Block(value)
		if last.Less(first) {
			return // no block has so large a value
		}
		base := n.Sub(n.Mod(length))
		for range 2 {
			least, most := n.Monus(base.Add(last)), n.Monus(base.Add(first))
			for move, err := range takings(s, 0, nat.Max(least, takes.lo), nat.Min(most, takes.hi)) {
				if !yield(move, err) {
					return
				}
			}
			if base.IsZero() {
				return
			}
			base = base.Sub(length)
		}
	}
}

func (g span) rule(misere bool) string {
	first, last := g.blocks.Block(losingValue(misere))
	return "leave " + words.ResidueRange(first, last, g.blocks.Period())
}

func (g span) Decide(work *budget.Work, states []game.State, misere bool) (*game.Verdict, error) {
	if len(states) != 1 {
		return nil, nil
	}
	n, length, rule := states[0][0], g.blocks.Period(), g.rule(misere)
	residue := n.Mod(length)
	value := g.blocks.Value(residue)
	v := &game.Verdict{
		FirstWins: !value.Equal(losingValue(misere)),
		Basis:     claim.Proven,
		Reason: fmt.Sprintf("%s is %s modulo %s, and the rule is to %s",
			n.Brief(), residue.Brief(), length.Brief(), rule),
		Moves: g.MovesTo(work, states[0], losingValue(misere)),
	}
	if !misere {
		v.Value = &value
	}
	v.Explain = func() game.Explanation {
		steps := g.explainRule(rule, misere)
		if !v.FirstWins && length.AtMost(n) {
			steps = append(steps,
				"Against a take of t, take "+length.Brief()+" − t: the two moves remove one whole period.")
		}
		return game.Explanation{Steps: steps}
	}
	return v, nil
}

func (g span) Losing(_ *budget.Work, from, to nat.Nat, misere bool, yield func(game.State) bool) (claim.Basis, error) {
	first, last := g.blocks.Block(losingValue(misere))
	length := g.blocks.Period()
	for base := from.Sub(from.Mod(length)); base.AtMost(to); base = base.Add(length) {
		for heap := range between(nat.Max(base.Add(first), from), nat.Min(base.Add(last), to)) {
			if !yield(game.State{heap}) {
				return claim.Proven, nil
			}
		}
	}
	return claim.Proven, nil
}

func (g span) Period(_ *budget.Work, of claim.Subject) (game.Period, error) {
	return game.Period{
		Period: g.blocks.Period(),
		Basis:  claim.Proven,
		Proof:  "with takes A to B, the period is A + B: the nim value of heap n is ⌊(n mod (A+B)) / A⌋",
		Rule:   g.rule(of.Misere()),
	}, nil
}
