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
	inner   heapTheory
	madeFor nat.Nat // the heap that chose inner's takes
	below   nat.Nat // inner is right for heaps below this, or for all if it is 0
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
	g.inner, g.madeFor = theory, n
	return theory
}

// ask puts a question about heaps up to n to the inner game. One that was made for a
// larger heap may be out of reach where a smaller one is not, and then gives way to it.
func (g *wide) ask(work *budget.Work, n nat.Nat, question func(heapTheory) error) error {
	err := question(g.upTo(n))
	if err != nil && n.Less(g.madeFor) && isOverLimit(work, err) {
		g.inner = nil
		return question(g.upTo(n))
	}
	return err
}

func (g *wide) Prepare(work *budget.Work, states []game.State) error {
	return g.ask(work, largestHeap(states), func(inner heapTheory) error {
		if preparer, ok := inner.(game.Preparer); ok {
			return preparer.Prepare(work, states)
		}
		return nil
	})
}

func (g *wide) Value(work *budget.Work, s game.State) (value nat.Nat, basis claim.Basis, err error) {
	err = g.ask(work, s[0], func(inner heapTheory) (err error) {
		value, basis, err = inner.Value(work, s)
		return err
	})
	return value, basis, err
}

func (g *wide) MovesTo(work *budget.Work, s game.State, value nat.Nat) game.MoveSeq {
	return g.upTo(s[0]).MovesTo(work, s, value)
}

func (g *wide) Decide(work *budget.Work, states []game.State, misere bool) (v *game.Verdict, err error) {
	err = g.ask(work, largestHeap(states), func(inner heapTheory) (err error) {
		v, err = inner.Decide(work, states, misere)
		return err
	})
	if v != nil && !g.below.IsZero() {
		v.Reason += fmt.Sprintf(" (for heaps below %s, where the larger takes cannot be played)", g.below.Brief())
	}
	return v, err
}

// Losing yields no heap twice, since an inner game that is out of reach fails before the first.
func (g *wide) Losing(
	work *budget.Work, from, to nat.Nat, misere bool, yield func(game.State) bool,
) (basis claim.Basis, err error) {
	err = g.ask(work, to, func(inner heapTheory) (err error) {
		basis, err = inner.Losing(work, from, to, misere, yield)
		return err
	})
	return basis, err
}

func (g *wide) Period(work *budget.Work, of claim.Subject) (game.Period, error) {
	return g.upTo(g.largest()).Period(work, of)
}
