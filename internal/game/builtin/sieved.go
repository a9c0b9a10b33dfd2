package builtin

import (
	"fmt"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/engine/sieve"
	"example.com/takeaway/internal/game"
)

// sieved is an endless set with no known rule, computed up to the heap.
type sieved struct {
	*endlessSet
	losing      sieve.Bits
	losingHeaps int // how many heaps losing covers
	values      []uint32
}

var _ interface {
	game.Cacher
	game.Preparer
	game.Valuer
	game.Decider
	game.Lister
} = (*sieved)(nil)

func (g *sieved) Fresh() game.Game { return &sieved{endlessSet: g.endlessSet} }

// sieveFor calls run with how far to sieve for heap n: twice as far as is known, if that is allowed.
func (g *sieved) sieveFor(
	work *budget.Work, n nat.Nat, known, defaultReach int, bytesPerHeap float64, run func(last int) error,
) error {
	reach := work.ReachOr(defaultReach)
	if n.Clamp() > reach {
		return fault.Undecided.Advisef(fault.RaiseReach,
			"no rule is known for %s, and heap %s is beyond the %d that are sieved for this question",
			g.Name(), n.Brief(), reach)
	}
	return grow(work, n.Clamp(), max(n.Clamp(), min(2*known, reach)), func(last int) error {
		if err := work.Afford(float64(last)*bytesPerHeap, fmt.Sprintf("a sieve up to %d", last)); err != nil {
			return err
		}
		return run(last)
	})
}

func (g *sieved) Prepare(work *budget.Work, states []game.State) error {
	const bytesPerHeap = 5
	n := largestHeap(states)
	if n.Clamp() < len(g.values) {
		return nil
	}
	return g.sieveFor(work, n, len(g.values), g.valuesReach, bytesPerHeap, func(last int) (err error) {
		g.values, err = sieve.Values(work, game.TakesUpTo(g, last), last)
		return err
	})
}

func (g *sieved) value(s game.State) nat.Nat { return nat.New(uint64(g.values[s[0].Clamp()])) }

func (g *sieved) Value(work *budget.Work, s game.State) (nat.Nat, claim.Basis, error) {
	if err := g.Prepare(work, []game.State{s}); err != nil {
		return nat.Zero, 0, err
	}
	return g.value(s), claim.Computed, nil
}

func (g *sieved) MovesTo(work *budget.Work, s game.State, value nat.Nat) game.MoveSeq {
	if err := g.Prepare(work, []game.State{s}); err != nil {
		return failedMoves(err)
	}
	return movesLeaving(g.Moves(work, s), func(left game.State) bool { return g.value(left).Equal(value) })
}

func (g *sieved) prepareLosing(work *budget.Work, n nat.Nat) error {
	const bytesPerHeap = 0.5
	if n.Clamp() < g.losingHeaps {
		return nil
	}
	return g.sieveFor(work, n, g.losingHeaps, g.outcomesReach, bytesPerHeap, func(last int) error {
		losing, err := sieve.Losing(work, game.TakesUpTo(g, last), last)
		if err == nil {
			g.losing, g.losingHeaps = losing, last+1
		}
		return err
	})
}

// losingTest sieves up to n. A heap is lost in misère play when the smallest
// take leads to a normal loss (Ferguson 1974).
func (g *sieved) losingTest(work *budget.Work, n nat.Nat, misere bool) (loses func(nat.Nat) bool, err error) {
	if err := g.prepareLosing(work, n); err != nil {
		return nil, err
	}
	shift := 0
	if misere {
		for smallest := range g.takes {
			shift = smallest.Clamp()
			break
		}
	}
	return func(heap nat.Nat) bool { return heap.Clamp() >= shift && g.losing.Has(heap.Clamp()-shift) }, nil
}

func (g *sieved) Decide(work *budget.Work, states []game.State, misere bool) (*game.Verdict, error) {
	if len(states) != 1 {
		return nil, nil
	}
	n := states[0][0]
	loses, err := g.losingTest(work, n, misere)
	if err != nil {
		return nil, err
	}
	found := "a"
	if loses(n) {
		found = "no"
	}
	return &game.Verdict{
		FirstWins: !loses(n),
		Basis:     claim.Computed,
		Reason:    fmt.Sprintf("a sieve of all the heaps up to %s finds %s losing heap one move below it", n, found),
		Moves:     movesLeaving(g.Moves(work, states[0]), func(left game.State) bool { return loses(left[0]) }),
	}, nil
}

func (g *sieved) Losing(
	work *budget.Work, from, to nat.Nat, misere bool, yield func(game.State) bool,
) (claim.Basis, error) {
	loses, err := g.losingTest(work, to, misere)
	if err != nil {
		return 0, err
	}
	yieldHeaps(from, to, loses, yield)
	return claim.Computed, nil
}
