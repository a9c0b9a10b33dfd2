package octal

import "example.com/takeaway/internal/engine/period"

// Cycle is the least period of the values, and the first heap from which it holds.
type Cycle struct {
	Preperiod, Period int
	// The proof compares heap n with heap n+Period for From ≤ n < To.
	From, To int
}

// prove applies the theorem of Guy and Smith: if G(n+p) = G(n) for all n with
// n₀ ≤ n < 2n₀+p+t, where n₀ ≥ 1 and t is the largest take, it holds for all
// n ≥ n₀. Beyond that range the larger heap of any split is at least n₀+p, and
// so can be lowered by p.
//
// In Grundy's game, lowering it might make the two heaps equal. With t = p the
// smaller heap is then at least n₀+p too, and can be lowered instead.
func prove[T period.Entry](c Code, values []T) (Cycle, bool) {
	// A proof within these values has n₀+p ≤ (len−t)/2, so all the heaps after that repeat.
	tail := (len(values) + c.Largest() + 1) / 2
	start, length, found := period.OfTail(values, tail)
	if !found {
		return Cycle{}, false
	}
	cycle := Cycle{Preperiod: start, Period: length, From: max(start, 1)}
	cycle.To = 2*cycle.From + length + c.Largest()
	if c.Unequal {
		cycle.To += length + 1
	}
	if cycle.To+length > len(values) {
		return Cycle{}, false
	}
	return cycle, true
}

// Reduce returns a heap below Preperiod+Period that has the same value as n.
// The zero Cycle returns n itself.
func (c Cycle) Reduce(n int) int {
	if c.Period == 0 {
		return n
	}
	return period.Least(n, c.Preperiod, c.Period)
}
