package octal

import "example.com/takeaway/internal/engine/kernel"

// The costs are rough cycles for the next heap, fitted with BenchmarkEngine. They
// choose among methods that give the same values, so a bad fit can only cost time.
// Each is a small multiple of heaps × takes at most, far below 2^63.

// leastSparse is the first heap for anything but dense. Stage B needs room for its witnesses.
const leastSparse = 2 * kernel.Block

// cost is that of the cheapest method, once no new tap has appeared for a while.
func (e *engine[T]) cost() int { return min(e.denseCost(), e.bulkCost()) }

// denseCost is for trying every split.
func (e *engine[T]) denseCost() int {
	const (
		cyclesPerSplit = 2
		// With vectors:
		overhead, splitsPerCycle = 1000, 3
	)
	splits := len(e.values) * len(e.splits) / 2
	oneByOne := cyclesPerSplit * splits
	if e.kernel.Dense == nil {
		return oneByOne
	}
	return min(oneByOne, overhead+splits/splitsPerCycle)
}

// candidateCost is for stage A of one heap alone.
func (e *engine[T]) candidateCost() int {
	const cyclesPerTap = 3
	return cyclesPerTap * len(e.taps) * len(e.splits)
}

// exactCost is for both stages of one heap alone.
func (e *engine[T]) exactCost() int {
	const cyclesPerSplit, cyclesPerValue = 3, 4
	return e.candidateCost() + cyclesPerSplit*e.walk + cyclesPerValue*e.bound
}

// bulkCost is for both stages on many heaps at once.
func (e *engine[T]) bulkCost() int {
	const (
		valuesPerPlane                            = 24 // of the bound; a plane holds 16, but not all are in use
		portableOverhead, portableWindowsPerCycle = 200, 4
		vectorOverhead, vectorWindowsPerCycle     = 100, 16
	)
	if e.bound > planesBound {
		return e.exactCost()
	}
	planes := max(e.bound/valuesPerPlane, 1)
	windows := len(e.taps) * len(e.splits) * planes
	if e.kernel.Dense == nil {
		return portableOverhead + windows/portableWindowsPerCycle
	}
	return vectorOverhead + windows/vectorWindowsPerCycle
}

// maySpeculate reports whether to go ahead on candidates.
func (e *engine[T]) maySpeculate() bool {
	n := len(e.values)
	return n >= leastSparse && n > e.lastTap()+quietGap && e.bulkCost() < e.denseCost()
}

// prefersDense chooses between dense and exact. Now and then it gives exact a heap, to measure it again.
func (e *engine[T]) prefersDense() bool {
	const walkLasts = 16 * groupHeaps // the heaps for which a measure is trusted
	n := len(e.values)
	if n < leastSparse || e.denseCost() < e.candidateCost() {
		return true
	}
	return e.denseCost() < e.exactCost() && n < e.walkedAt+walkLasts
}
