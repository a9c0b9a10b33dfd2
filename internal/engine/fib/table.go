package fib

import (
	"fmt"
	"math"
	"slices"
	"sort"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
)

// MaxTableHeap is the largest heap for which a Table can be built.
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

type step struct{ limit, value int32 }

// Heaps returns the number of heaps in the table, counting heap 0.
func (t *Table) Heaps() int { return max(len(t.first)-1, 0) }

// Value returns the nim value of a heap from which up to limit may be taken.
func (t *Table) Value(heap, limit int) int {
	steps := t.steps[t.first[heap]:t.first[heap+1]]
	passed := sort.Search(len(steps), func(i int) bool { return int(steps[i].limit) > limit })
	return int(steps[passed-1].value)
}

// NewTable computes the values of heaps 0 to last.
func NewTable(work *budget.Work, k Ratio, last int) (Table, error) {
	const leastBytesPerHeap = 64
	what := fmt.Sprintf("the nim values of heaps up to %d", last)
	if last > MaxTableHeap {
		return Table{}, fault.Undecided.Errorf("nim values of this game have no known formula, and are computed only for heaps up to %d", MaxTableHeap)
	}
	if err := work.Afford(float64(last)*leastBytesPerHeap, what); err != nil {
		return Table{}, err
	}
	b := builder{due: make([]int32, last+1), offers: make([]offer, 1), reaching: make([]int32, last+1)}
	for limit := range b.reaching {
		b.reaching[limit] = int32(max(k.Reaching(nat.FromInt(limit)).Clamp(), 1))
	}
	b.first = make([]int, 1, last+2)
	progress := work.Progress
	for n := range last + 1 {
		if n%1024 == 1023 {
			if work.Cancelled() {
				return Table{}, work.Stopped("at heap %d of %d", n, last)
			}
			if err := work.Afford(b.bytesBy(n, last), what); err != nil {
				return Table{}, err
			}
			progress(n, last)
		}
		b.admit(n)
		b.addHeap(n)
		b.offerHeap(n)
	}
	return b.Table, nil
}

// offer says that one heap gives a value to the heaps before end.
type offer struct{ heap, end, value, next int32 }

type builder struct {
	Table
	reaching []int32   // for each limit, the least take that allows it
	offers   []offer   // linked lists; index 0 ends a list
	free     int32     // the list of unused offers
	due      []int32   // for each heap, the list of offers that begin there
	open     [][]offer // for each value, offers that have begun; see admit
}

// bytesBy projects the memory at the last heap from that at heap n.
func (b *builder) bytesBy(n, last int) float64 {
	return float64(len(b.steps))*16*float64(last)/float64(n) + float64(cap(b.offers))*16 + float64(last)*16
}

// admit opens the offers that begin at heap n. An offer is useless beside one
// from a nearer heap that lasts as long, so each list has rising heaps and
// falling ends, and its last entry is both the nearest and the first to expire.
func (b *builder) admit(n int) {
	for i := b.due[n]; i != 0; {
		o := b.offers[i]
		b.offers[i].next, b.free, i = b.free, i, o.next
		for int(o.value) >= len(b.open) {
			b.open = append(b.open, nil)
		}
		list := b.open[o.value]
		at := len(list)
		for at > 0 && list[at-1].heap > o.heap {
			at--
		}
		if at < len(list) && list[at].end >= o.end {
			continue
		}
		from := at
		for from > 0 && list[from-1].end <= o.end {
			from--
		}
		b.open[o.value] = slices.Replace(list, from, at, o)
	}
}

func (b *builder) addHeap(n int) {
	b.steps = append(b.steps, step{})
	for value, list := range b.open {
		for len(list) > 0 && int(list[len(list)-1].end) <= n {
			list = list[:len(list)-1]
		}
		if b.open[value] = list; len(list) == 0 {
			break
		}
		take := int32(n) - list[len(list)-1].heap
		if top := &b.steps[len(b.steps)-1]; take <= top.limit {
			top.value++
		} else {
			b.steps = append(b.steps, step{take, top.value + 1})
		}
	}
	b.first = append(b.first, len(b.steps))
}

func (b *builder) offerHeap(n int) {
	steps := b.steps[b.first[n]:]
	for i, s := range steps {
		start, end := n+int(b.reaching[s.limit]), math.MaxInt32
		if i+1 < len(steps) {
			end = n + int(b.reaching[steps[i+1].limit])
		}
		if start >= min(end, len(b.due)) {
			continue
		}
		if b.free == 0 {
			b.free, b.offers = int32(len(b.offers)), append(b.offers, offer{})
		}
		slot := b.free
		b.free = b.offers[slot].next
		b.offers[slot], b.due[start] = offer{int32(n), int32(end), s.value, b.due[start]}, slot
	}
}
