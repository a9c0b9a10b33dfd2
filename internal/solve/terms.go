package solve

import (
	"iter"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/engine/fib"
	"example.com/takeaway/internal/game"
)

// Terms splits heaps of a game with limits into their greedy sums of losing openings.
// A heap is won just when its smallest term may be taken.
type Terms interface {
	// Terms yields a heap's terms, smallest first.
	Terms(heap nat.Nat) iter.Seq[nat.Nat]
	// Smallest returns a heap's least winning take, or 0 for an empty heap.
	Smallest(heap nat.Nat) nat.Nat
}

// TermsUpTo returns the Terms of the heaps up to last.
func TermsUpTo(work *budget.Work, g game.Limiter, last nat.Nat) (Terms, error) {
	ladder := &fib.Ladder{K: g.Multiplier()}
	return ladder, ladder.Reach(work, last)
}
