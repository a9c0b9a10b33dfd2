package octal

import "example.com/takeaway/internal/engine/kernel"

// The costs are rough cycles for the next heap, fitted with BenchmarkEngine. They
// choose among methods that give the same values.

func (e *engine[T]) denseCost() int {
	splits := len(e.values) * len(e.splits) / 2
	if e.kernel.Dense == nil {
		return 2 * splits
	}
	return min(2*splits, 1000+splits/3)
}

func (e *engine[T]) exactCost() int { return 3*len(e.taps)*len(e.splits) + 3*e.walk + 4*e.bound }

func (e *engine[T]) bulkCost() int {
	if e.bound > 2*maxIndexes {
		return e.exactCost()
	}
	windows := len(e.taps) * len(e.splits) * max(e.bound/24, 1)
	if e.kernel.Dense == nil {
		return 200 + windows/4
	}
	return 100 + windows/16
}

func (e *engine[T]) cost() int { return min(e.denseCost(), e.bulkCost()) }

// maySpeculate reports whether to go ahead on candidates.
func (e *engine[T]) maySpeculate() bool {
	n := len(e.values)
	return n >= 2*kernel.Block && n > e.lastTap()+quietGap && e.bulkCost() < e.denseCost()
}

// prefersDense chooses between dense and exact. Now and then it gives exact a heap, to measure it again.
func (e *engine[T]) prefersDense() bool {
	n := len(e.values)
	if n < 2*kernel.Block || e.denseCost() < 3*len(e.taps)*len(e.splits) {
		return true
	}
	return e.denseCost() < e.exactCost() && n < e.walkedAt+16*groupHeaps
}
