package builtin

import (
	"fmt"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
)

// wide is take:SET for a set with large takes. Takes above the heap cannot be
// played, and without them the set may have a formula or a small window.
type wide struct {
	takeSet
	inner  heapTheory
	below  nat.Nat // inner is right for heaps below this, or for all if it is 0
	failed bool    // inner could not answer the last question
}

var _ interface {
	heapTheory
	game.Cacher
	game.Preparer
} = (*wide)(nil)

func (g *wide) Fresh() game.Game { return &wide{takeSet: g.takeSet} }

// upTo returns a game that is the same as this one for heaps up to n.
func (g *wide) upTo(n nat.Nat) heapTheory {
	// A game that was made for a larger heap may be out of reach where a smaller one is not.
	if g.inner != nil && !g.failed && (g.below.IsZero() || n.Less(g.below)) {
		return g.inner
	}
	g.failed = false
	count := 1
	for count < len(g.ranges) && g.ranges[count].lo.AtMost(n) {
		count++
	}
	g.below = nat.Zero
	if count < len(g.ranges) {
		g.below = g.ranges[count].lo
	}
	// A long last range is cut at twice the heap, so that rising heaps seldom need a new game.
	ranges, cut := slices.Clone(g.ranges[:count]), n.Lsh(1)
	if count > 1 && cut.Less(ranges[count-1].hi) {
		ranges[count-1].hi, g.below = cut, cut.Inc()
	}
	set := newTakeSet(ranges)
	theory, found := set.closedForm()
	if !found {
		theory = &subtraction{takeSet: set}
	}
	g.inner = theory
	return theory
}

func (g *wide) Prepare(work *budget.Work, states []game.State) error {
	if inner, ok := g.upTo(largestHeap(states)).(game.Preparer); ok {
		return g.note(inner.Prepare(work, states))
	}
	return nil
}

func (g *wide) Value(work *budget.Work, s game.State) (nat.Nat, claim.Basis, error) {
	value, basis, err := g.upTo(s[0]).Value(work, s)
	return value, basis, g.note(err)
}

func (g *wide) MovesTo(work *budget.Work, s game.State, value nat.Nat) game.MoveSeq {
	return g.upTo(s[0]).MovesTo(work, s, value)
}

func (g *wide) Decide(work *budget.Work, states []game.State, misere bool) (*game.Verdict, error) {
	v, err := g.upTo(largestHeap(states)).Decide(work, states, misere)
	if v != nil && !g.below.IsZero() {
		v.Reason += fmt.Sprintf(" (for heaps below %s, where the larger takes cannot be played)", g.below.Brief())
	}
	return v, g.note(err)
}

func (g *wide) Losing(work *budget.Work, from, to nat.Nat, misere bool, yield func(game.State) bool) (claim.Basis, error) {
	basis, err := g.upTo(to).Losing(work, from, to, misere, yield)
	return basis, g.note(err)
}

func (g *wide) Period(work *budget.Work, of claim.Subject) (game.Period, error) {
	found, err := g.upTo(g.largest()).Period(work, of)
	return found, g.note(err)
}

func (g *wide) note(err error) error {
	g.failed = err != nil
	return err
}
