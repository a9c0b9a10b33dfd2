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
	t.Sum = t.Sum.Add(sum)
	if t.Largest.Less(largest) {
		t.Largest, t.LargestAt = largest, heap
	}
}

// addRun counts the heaps from first on. A run is short, so its sum fits a word.
func (t *Totals) addRun(first nat.Nat, run []uint32) {
	largest, at, sum := uint32(0), 0, uint64(0)
	for i, value := range run {
		sum += uint64(value)
		if value > largest {
			largest, at = value, i
		}
	}
	t.add(first.Add(nat.FromInt(at)), nat.New(uint64(largest)), nat.New(sum))
}

// Totals visits the same heaps as Values.
func (s *Solver) Totals(work *budget.Work, g game.Game, r Range) (t Totals, err error) {
	const runLength = 4096
	t.LargestAt = r.From
	if _, givesRuns := g.(game.Tabulator); !givesRuns {
		t.Basis, err = s.Values(work, g, r, func(v HeapValue) bool {
			t.add(v.Heap, v.Value, v.Value)
			return true
		})
		return t, err
	}
	g, err = s.prepareValues(work, g, r)
	if err != nil {
		return t, err
	}
	t.Basis = claim.Proven
	tabulator, run := g.(game.Tabulator), make([]uint32, runLength)
	for first := r.From; first.AtMost(r.To); first = first.Add(nat.FromInt(len(run))) {
		if work.Cancelled() {
			return t, work.Stopped("at heap %s", first.Brief())
		}
		run = run[:min(len(run), r.To.Sub(first).Clamp()+1)]
		t.Basis = t.Basis.And(tabulator.Tabulate(first, run))
		t.addRun(first, run)
	}
	return t, t.Basis.Check()
}
