package fib

import (
	"fmt"
	"sort"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
)

// MaxTableHeap is the largest heap for which a Table can be built. A heap plus a
// take then fits 32 bits.
const MaxTableHeap = 1 << 30

// Table holds the nim value of each heap up to a bound, under every limit.
//
// A heap's value never falls as its limit rises, so only the limits at which it
// steps up are kept. Each stretch of limits with one value is an option for one
// interval of larger heaps. To find heap n's steps, ask for each value in turn
// for the nearest heap whose interval covers n. The cost is heaps × values.
type Table struct {
	steps []step
	first []int // heap n's steps are steps[first[n]:first[n+1]]
}

// step says that a heap has a value from this limit up to that of its next step.
type step struct{ limit, value int32 }

// Heaps returns the number of heaps in the table, counting heap 0.
func (t *Table) Heaps() int { return max(len(t.first)-1, 0) }

// Value returns the nim value of a heap from which up to limit may be taken, for
// heap < Heaps and limit ≥ 0. It costs a binary search among the heap's steps.
func (t *Table) Value(heap, limit int) int {
	steps := t.steps[t.first[heap]:t.first[heap+1]]
	passed := sort.Search(len(steps), func(i int) bool { return int(steps[i].limit) > limit })
	return int(steps[passed-1].value)
}

// NewTable computes the values of heaps 0 to last, which may be up to MaxTableHeap.
// It fails as soon as the memory that it foresees is more than is allowed.
func NewTable(work *budget.Work, k Ratio, last int) (Table, error) {
	const (
		leastBytesPerHeap = 64
		heapsPerPause     = 1024
	)
	if last > MaxTableHeap {
		return Table{}, fault.Undecided.Errorf(
			"nim values of this game have no known formula, and are computed only for heaps up to %d", MaxTableHeap)
	}
	what := fmt.Sprintf("the nim values of heaps up to %d", last)
	if err := work.Afford(float64(last)*leastBytesPerHeap, what); err != nil {
		return Table{}, err
	}
	b := newBuilder(k, last)
	for n := range last + 1 {
		if n%heapsPerPause == heapsPerPause-1 {
			if work.Cancelled() {
				return Table{}, work.Stopped("at heap %d of %d", n, last)
			}
			if err := work.Afford(b.bytesBy(n, last), what); err != nil {
				return Table{}, err
			}
			work.Progress(n, last)
		}
		b.admit(n)
		b.addHeap(n)
		b.offerHeap(n)
	}
	return b.Table, nil
}
