package builtin

import (
	"fmt"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
)

// span is take:A-B.
//
// Cut the residues modulo A+B into blocks of A. The moves from a residue meet
// every earlier block and never its own, so the nim value is the block's number.
// Block 0 loses. In misère play it wins, for want of a move, and the A heaps
// after it lose instead.
type span struct {
	takeSet
	Span
}

var _ interface {
	game.Valuer
	game.Decider
	game.Lister
	game.Periodic
} = span{}

func (g span) period() nat.Nat { return g.Lo.Add(g.Hi) }

// SpanValue returns the nim value of a heap of n when a move takes lo to hi.
func SpanValue(lo, hi, n nat.Nat) nat.Nat { return n.Mod(lo.Add(hi)).Div(lo) }

func (g span) Value(_ *budget.Work, s game.State) (nat.Nat, claim.Basis, error) {
	return SpanValue(g.Lo, g.Hi, s[0]), claim.Proven, nil
}

// MovesTo walks down through the blocks of the wanted value. The takes span less
// than one period, so only the block in the heap's own period and the one before
// can be reached.
func (g span) MovesTo(_ *budget.Work, s game.State, value nat.Nat) game.MoveSeq {
	return func(yield func(game.Move, error) bool) {
		n, period := s[0], g.period()
		first, end := value.Mul(g.Lo), nat.Min(value.Inc().Mul(g.Lo), period)
		base := n.Sub(n.Mod(period))
		for range 2 {
			if first.Less(end) && base.Add(first).Less(n) {
				least, most := n.Monus(base.Add(end).Dec()), n.Sub(base.Add(first))
				for move := range takings(s, 0, nat.Max(least, g.Lo), nat.Min(most, g.Hi)) {
					if !yield(move, nil) {
						return
					}
				}
			}
			if base.IsZero() {
				return
			}
			base = base.Sub(period)
		}
	}
}

// losingBlock returns the number, first residue and last residue of the block that loses.
func (g span) losingBlock(misere bool) (block, first, last nat.Nat) {
	first = choose(misere, g.Lo, nat.Zero)
	return choose(misere, nat.One, nat.Zero), first, first.Add(g.Lo).Dec()
}

func (g span) rule(misere bool) string {
	_, first, last := g.losingBlock(misere)
	return "leave " + residueRule(rangeText(first, last), g.period())
}

func (g span) Decide(work *budget.Work, states []game.State, misere bool) (*game.Verdict, error) {
	if len(states) != 1 {
		return nil, nil
	}
	n, rule := states[0][0], g.rule(misere)
	residue := n.Mod(g.period())
	value := residue.Div(g.Lo)
	block, _, _ := g.losingBlock(misere)
	steps := g.explainRule(rule, misere)
	if value.Equal(block) {
		steps = append(steps, fmt.Sprintf("Against a take of t, take %s − t: the two moves remove one whole period.", g.period().Brief()))
		if n.Less(g.period()) {
			steps = steps[:len(steps)-1]
		}
	}
	return &game.Verdict{
		Basis:     claim.Proven,
		FirstWins: !value.Equal(block),
		Reason:    fmt.Sprintf("%s is %s modulo %s, and the rule is to %s", n.Brief(), residue.Brief(), g.period().Brief(), rule),
		Value:     choose(misere, nil, &value),
		Moves:     g.MovesTo(work, states[0], block),
		Explain:   saying(steps...),
	}, nil
}

func (g span) Losing(_ *budget.Work, from, to nat.Nat, misere bool, yield func(game.State) bool) (claim.Basis, error) {
	_, first, last := g.losingBlock(misere)
	for base := from.Sub(from.Mod(g.period())); base.AtMost(to); base = base.Add(g.period()) {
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
		Basis:  claim.Proven,
		Period: g.period(),
		Proof:  "with takes A to B, the period is A + B: the nim value of heap n is ⌊(n mod (A+B)) / A⌋",
		Rule:   g.rule(of == claim.MisereOutcomes),
	}, nil
}
