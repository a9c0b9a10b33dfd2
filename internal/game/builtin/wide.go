package builtin

import (
	"fmt"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
)

// narrowTakes is the largest take for which a set is simply searched.
const narrowTakes = 1 << 12

// heapTheory is all that a finite subtraction set offers.
type heapTheory interface {
	game.Game
	game.Valuer
	game.Decider
	game.Lister
	game.Periodic
}

// wide is take:SET for a set with large takes. Takes above the heap cannot be
// played, and without them the set may have a formula or a small window.
type wide struct {
	takeSet
	inner heapTheory
	below nat.Nat // inner is right for heaps below this, or for all if it is 0
}

var _ interface {
	heapTheory
	game.Cacher
	game.Preparer
} = (*wide)(nil)

func (g *wide) Fresh() game.Game { return &wide{takeSet: g.takeSet} }

// upTo returns a game that is the same as this one for heaps up to n.
func (g *wide) upTo(n nat.Nat) heapTheory {
	if g.inner != nil && (g.below.IsZero() || n.Less(g.below)) {
		return g.inner
	}
	count := 1
	for count < len(g.spans) && g.spans[count].Lo.AtMost(n) {
		count++
	}
	spans := slices.Clone(g.spans[:count])
	if g.below = nat.Zero; count < len(g.spans) {
		g.below = g.spans[count].Lo
	}
	if last, bound := &spans[count-1], n.Add(n); count > 1 && bound.Less(last.Hi) {
		last.Hi, g.below = bound, bound.Inc()
	}
	g.inner = theoryOf(newTakeSet(spans))
	return g.inner
}

func (g *wide) Prepare(work *budget.Work, states []game.State) error {
	if inner, ok := g.upTo(largestHeap(states)).(game.Preparer); ok {
		return inner.Prepare(work, states)
	}
	return nil
}

func (g *wide) Value(work *budget.Work, s game.State) (nat.Nat, claim.Basis, error) {
	return g.upTo(s[0]).Value(work, s)
}

func (g *wide) MovesTo(work *budget.Work, s game.State, value nat.Nat) game.MoveSeq {
	return g.upTo(s[0]).MovesTo(work, s, value)
}

func (g *wide) Decide(work *budget.Work, states []game.State, misere bool) (*game.Verdict, error) {
	v, err := g.upTo(largestHeap(states)).Decide(work, states, misere)
	if v != nil && !g.below.IsZero() {
		v.Reason += fmt.Sprintf(" (for heaps below %s, where the larger takes cannot be played)", g.below.Brief())
	}
	return v, err
}

func (g *wide) Losing(work *budget.Work, from, to nat.Nat, misere bool, yield func(game.State) bool) (claim.Basis, error) {
	return g.upTo(to).Losing(work, from, to, misere, yield)
}

func (g *wide) Period(work *budget.Work, of claim.Subject) (game.Period, error) {
	return g.upTo(g.largest()).Period(work, of)
}
