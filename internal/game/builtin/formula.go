package builtin

import (
	"fmt"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
)

// formula is a subtraction game with few moves and a closed form, purely periodic.
//
// In any subtraction game a single heap is lost in misère play exactly when its
// nim value is 1 (Ferguson 1974).
type formula struct {
	game.Game
	period  nat.Nat
	valueOf func(residue nat.Nat) uint64
	theorem string
}

var _ heapTheory = formula{}

// formulaOf recognises take:A,B and take:1,2,K.
func formulaOf(set takeSet) (formula, bool) {
	if len(set.spans) != 2 || set.spans[1].Lo.Less(set.spans[1].Hi) {
		return formula{}, false
	}
	switch first := set.spans[0]; {
	case first.Lo.Equal(first.Hi):
		return twoTakes(set, first.Lo, set.largest()), true
	case first.Lo.Is(1) && first.Hi.Is(2):
		return oneTwoK(set, set.largest()), true
	}
	return formula{}, false
}

// twoTakes is take:A,B. Until B can be played, blocks of A heaps have the values
// 0 and 1 in turn. The last A heaps of the period also reach a 0 by taking B,
// which turns their 0s to 2s; if B is an odd multiple of A, they have none.
func twoTakes(set takeSet, a, b nat.Nat) formula {
	blocks, rest := b.DivMod(a)
	return formula{set, choose(rest.IsZero() && blocks.Bit(0), a.Lsh(1), a.Add(b)), func(residue nat.Nat) uint64 {
		if residue.Div(a).Bit(0) {
			return 1
		}
		return choose[uint64](residue.Less(b), 0, 2)
	}, fmt.Sprintf("a residue r has value 1 if ⌊r/%s⌋ is odd, and otherwise 0 below %s and 2 from there on", a.Brief(), b.Brief())}
}

// oneTwoK is take:1,2,K. A take of K acts as one of 1 or 2 unless 3 divides it.
func oneTwoK(set takeSet, k nat.Nat) formula {
	if !k.Mod(three).IsZero() {
		return moduloThree(set)
	}
	return formula{set, k.Inc(), func(residue nat.Nat) uint64 {
		return choose(residue.Equal(k), 3, uint64(residue.Mod(three).Clamp()))
	}, "a residue's value is its remainder modulo 3, except that the last residue has value 3"}
}

var three = nat.New(3)

// moduloThree serves any set that holds 1 and 2 and no multiple of 3.
func moduloThree(g game.Game) formula {
	return formula{g, three, func(residue nat.Nat) uint64 { return uint64(residue.Clamp()) },
		"the value is the heap modulo 3, because 1 and 2 may be taken and no multiple of 3 may"}
}

func (g formula) value(n nat.Nat) uint64 { return g.valueOf(n.Mod(g.period)) }

func losingValue(misere bool) uint64 { return choose[uint64](misere, 1, 0) }

func (g formula) Value(_ *budget.Work, s game.State) (nat.Nat, claim.Basis, error) {
	return nat.New(g.value(s[0])), claim.Proven, nil
}

func (g formula) MovesTo(_ *budget.Work, s game.State, value nat.Nat) game.MoveSeq {
	if own := g.value(s[0]); value.Is(own) || three.Less(value) || g.period.Is(3) && value.Is(3) {
		return listed() // spares an endless set from trying every take
	}
	return those(g.Moves(s), func(m game.Move) bool { return value.Is(g.value(m.Left[0][0])) })
}

func (g formula) rule(misere bool) string {
	if g.period.Is(3) {
		return "leave " + residueRule(fmt.Sprint(losingValue(misere)), three)
	}
	return fmt.Sprintf("leave a heap of nim value %d", losingValue(misere))
}

func (g formula) proof() string { return "the period is " + g.period.Brief() + ", and " + g.theorem }

func (g formula) Decide(work *budget.Work, states []game.State, misere bool) (*game.Verdict, error) {
	if len(states) != 1 {
		return nil, nil
	}
	n := states[0][0]
	value := g.value(n)
	return &game.Verdict{
		Basis:     claim.Proven,
		FirstWins: value != losingValue(misere),
		Reason:    fmt.Sprintf("%s is %s modulo %s, so its nim value is %d, and the rule is to %s", n.Brief(), n.Mod(g.period).Brief(), g.period.Brief(), value, g.rule(misere)),
		Value:     choose(misere, nil, new(nat.New(value))),
		Moves:     g.MovesTo(work, states[0], nat.New(losingValue(misere))),
		Explain:   saying("The rule: "+g.rule(misere)+".", "Why: "+g.proof()+"."),
	}, nil
}

func (g formula) Losing(work *budget.Work, from, to nat.Nat, misere bool, yield func(game.State) bool) (claim.Basis, error) {
	// Once the context is done every heap passes, so that yield sees it and stops.
	losingWhere(from, to, func(heap nat.Nat) bool { return g.value(heap) == losingValue(misere) || work.Cancelled() }, yield)
	return claim.Proven, nil
}

func (g formula) Period(_ *budget.Work, of claim.Subject) (game.Period, error) {
	return game.Period{Basis: claim.Proven, Period: g.period, Proof: g.proof(), Rule: g.rule(of == claim.MisereOutcomes)}, nil
}
