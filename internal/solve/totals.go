package solve

import (
	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
)

// Totals sums up the nim values of a range. LargestAt is the first heap with the largest.
type Totals struct {
	Largest, LargestAt, Sum nat.Nat
	Basis                   claim.Basis
}

// add counts some heaps, given the first with their largest value.
func (t *Totals) add(heap, largest, sum nat.Nat) {
	if t.Sum = t.Sum.Add(sum); t.Largest.Less(largest) {
		t.Largest, t.LargestAt = largest, heap
	}
}

// Totals visits the same heaps as Values.
func (s *Solver) Totals(work *budget.Work, g game.Game, r Range) (t Totals, err error) {
	t.LargestAt = r.From
	if _, fast := g.(game.Tabulator); !fast {
		t.Basis, err = s.Values(work, g, r, func(heap, value nat.Nat) bool {
			t.add(heap, value, value)
			return true
		})
		return t, err
	}
	if g, err = s.prepareValues(work, g, r); err != nil {
		return t, err
	}
	run := make([]uint32, 4096)
	for first := r.From; first.AtMost(r.To); first = first.Add(nat.FromInt(len(run))) {
		if work.Cancelled() {
			return t, work.Stopped("at heap %s", first.Brief())
		}
		run = run[:min(len(run), r.To.Sub(first).Clamp()+1)]
		t.Basis = g.(game.Tabulator).Tabulate(first, run)
		largest, at, sum := uint32(0), 0, uint64(0)
		for i, value := range run {
			if sum += uint64(value); value > largest {
				largest, at = value, i
			}
		}
		t.add(first.Add(nat.FromInt(at)), nat.New(uint64(largest)), nat.New(sum))
	}
	return t, nil
}
