package solve

import (
	"errors"
	"iter"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/engine/fib"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/pattern"
)

// Terms is the theorem of pattern.SmallestTerm, made ready for many heaps.
type Terms struct {
	Basis  claim.Basis
	ladder fib.Ladder
	misere bool
}

// Terms serves the heaps up to last. It returns errors.ErrUnsupported for a game with no such theorem.
func (s *Solver) Terms(work *budget.Work, g game.Game, last nat.Nat, misere bool) (*Terms, error) {
	theorem, err := s.theorem(work, g, claim.OutcomesOf(misere), Scope{})
	rule, hasTerms := theorem.Rule.(pattern.SmallestTerm)
	if err != nil || !hasTerms {
		return nil, errors.ErrUnsupported
	}
	if err := theorem.Basis.Check(); err != nil {
		return nil, err
	}
	ratio := fib.Ratio{Num: rule.Num.Value, Den: rule.Den.Value}
	t := &Terms{Basis: theorem.Basis, ladder: fib.Ladder{K: ratio}, misere: misere}
	return t, t.ladder.Reach(work, last)
}

// Of yields the terms of a heap, smallest first.
func (t *Terms) Of(heap nat.Nat) iter.Seq[nat.Nat] { return t.ladder.Terms(t.inPlay(heap)) }

// LeastWinningTake returns the least limit with which a heap is won, or 0 if it has no terms.
func (t *Terms) LeastWinningTake(heap nat.Nat) nat.Nat { return t.ladder.Smallest(t.inPlay(heap)) }

// inPlay sets the last chip aside in misère play.
func (t *Terms) inPlay(heap nat.Nat) nat.Nat {
	if t.misere {
		return heap.Monus(nat.One)
	}
	return heap
}
