package solve_test

import (
	"testing"

	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/solve"
	"example.com/takeaway/internal/testkit"
)

func TestTotalsAgreeWithValues(t *testing.T) {
	// The last two ranges cross the sizes at which a heap is replaced by a stand-in, and outgrows a word.
	for name, starts := range map[string][]uint64{".6": {0, 77}, "take:2,4,7": {3}, ".156": {0, 1<<60 - 5000, 1<<64 - 5000}} {
		for _, start := range starts {
			for _, more := range []uint64{0, 4095, 4096, 10_000} {
				game, r := mustParse(t, name+" 0")[0].Game, solve.Range{From: nat.New(start), To: nat.New(start).Add(nat.New(more))}
				want := solve.Totals{LargestAt: r.From}
				basis, err := new(solve.Solver).Values(testkit.Work(t), game, r, func(v solve.HeapValue) bool {
					heap, value := v.Heap, v.Value
					if want.Sum = want.Sum.Add(value); want.Largest.Less(value) {
						want.Largest, want.LargestAt = value, heap
					}
					return true
				})
				if err != nil {
					t.Fatal(err)
				}
				got, err := new(solve.Solver).Totals(testkit.Work(t), game, r)
				if err != nil || got.Basis != basis || !got.Sum.Equal(want.Sum) || !got.Largest.Equal(want.Largest) || !got.LargestAt.Equal(want.LargestAt) {
					t.Errorf("%s from %d and %d more: got %v and %v, want %v", name, start, more, got, err, want)
				}
			}
		}
	}
}
