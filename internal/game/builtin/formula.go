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

// closedForm is nim values that have a formula, and a period from heap 0.
type closedForm interface {
	pattern.Rule
	Value(heap nat.Nat) nat.Nat
	Period() nat.Nat
}

// formula is a subtraction game whose values have a closed form, and are at most 3.
type formula struct {
	subtractionGame
	values closedForm
}

var _ heapTheory = formula{}

func (g formula) Theorem(of claim.Subject) (pattern.Pattern, bool) {
	return subtractionTheorem(of, g.values), true
}

func (g formula) Value(_ *budget.Work, s game.State) (nat.Nat, claim.Basis, error) {
	return g.values.Value(s[0]), claim.Proven, nil
}

// MovesTo tries each take, but not for a value that no move can reach: an endless set has very many.
func (g formula) MovesTo(work *budget.Work, s game.State, value nat.Nat) game.MoveSeq {
	occurs := value.Clamp() <= 3 && value.Less(g.values.Period())
	if !occurs || value.Equal(g.values.Value(s[0])) {
		return theseMoves()
	}
	return movesLeaving(g.Moves(work, s), func(left game.State) bool { return g.values.Value(left[0]).Equal(value) })
}

func (g formula) rule(misere bool) string {
	losing := losingValue(misere)
	if length := g.values.Period(); length.Is(3) {
		return "leave " + words.ResidueRange(losing, losing, length)
	}
	return "leave a heap of nim value " + losing.String()
}

func (g formula) proof() string {
	if g.values.Period().Is(3) {
		return "the period is 3, and the value is the heap modulo 3, " +
			"because 1 and 2 may be taken and no multiple of 3 may"
	}
	return g.values.Words(claim.Values)
}

func (g formula) Decide(work *budget.Work, states []game.State, misere bool) (*game.Verdict, error) {
	if len(states) != 1 {
		return nil, nil
	}
	n, length := states[0][0], g.values.Period()
	value := g.values.Value(n)
	v := &game.Verdict{
		FirstWins: !value.Equal(losingValue(misere)),
		Basis:     claim.Proven,
		Reason: fmt.Sprintf("%s is %s modulo %s, so its nim value is %s, and the rule is to %s",
			n.Brief(), n.Mod(length).Brief(), length.Brief(), value, g.rule(misere)),
		Moves:   g.MovesTo(work, states[0], losingValue(misere)),
		Explain: alreadyWritten("The rule: "+g.rule(misere)+".", "Why: "+g.proof()+"."),
	}
	if !misere {
		v.Value = &value
	}
	return v, nil
}

func (g formula) Losing(
	work *budget.Work, from, to nat.Nat, misere bool, yield func(game.State) bool,
) (claim.Basis, error) {
	for heap := range between(from, to) {
		if work.Cancelled() { // the losing heaps may be far apart
			return 0, work.Stopped("at heap %s", heap.Brief())
		}
		if g.values.Value(heap).Equal(losingValue(misere)) && !yield(game.State{heap}) {
			break
		}
	}
	return claim.Proven, nil
}

func (g formula) Period(_ *budget.Work, of claim.Subject) (game.Period, error) {
	return game.Period{Period: g.values.Period(), Basis: claim.Proven, Proof: g.proof(), Rule: g.rule(of.Misere())}, nil
}
