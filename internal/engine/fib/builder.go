package fib

import (
	"math"
	"slices"

	"example.com/takeaway/internal/base/nat"
)

// offer says that a move to one heap has a value, from any heap in an interval. The
// interval begins where the offer is due, and stops before end.
type offer struct {
	heap, end, value int32
	next             int32 // the offer after it in its list
}

// noOffer ends a list. That place in the offers is never used.
const noOffer = 0

// builder fills a Table heap by heap: admit, addHeap, offerHeap.
type builder struct {
	Table
	reaching []int32   // for each limit, the least take that allows it
	offers   []offer   // linked lists
	free     int32     // the list of unused offers
	due      []int32   // for each heap, the list of offers that begin there
	open     [][]offer // for each value, offers that have begun; see admit
}

func newBuilder(k Ratio, last int) *builder {
	b := &builder{
		Table:    Table{first: make([]int, 1, last+2)},
		reaching: make([]int32, last+1),
		offers:   make([]offer, noOffer+1),
		due:      make([]int32, last+1),
	}
	for limit := range b.reaching {
		take := k.Reaching(nat.FromInt(limit)).Clamp() // at most the limit, because K ≥ 1
		b.reaching[limit] = int32(max(take, 1))
	}
	return b
}

// bytesBy projects the memory at the last heap from that at heap n.
func (b *builder) bytesBy(n, last int) float64 {
	const (
		stepBytes  = 2 * 8 // twice, for the copy that is made as the slice grows
		offerBytes = 16
		heapBytes  = 8 + 4 + 4 // in first, reaching and due
	)
	steps := float64(len(b.steps)) * stepBytes * float64(last) / float64(n)
	offers := float64(cap(b.offers)) * offerBytes
	heaps := float64(last) * heapBytes
	return steps + offers + heaps
}

// admit opens the offers that begin at heap n. An offer is useless beside one
// from a nearer heap that lasts as long, so each list has rising heaps and
// falling ends, and its last entry is both the nearest and the first to expire.
func (b *builder) admit(n int) {
	i := b.due[n]
	for i != noOffer {
		o := b.offers[i]
		b.offers[i].next = b.free
		b.free = i
		i = o.next

		for int(o.value) >= len(b.open) {
			b.open = append(b.open, nil)
		}
		list := b.open[o.value]
		at := len(list) // the offers from here on are nearer than o
		for at > 0 && list[at-1].heap > o.heap {
			at--
		}
		if at < len(list) && list[at].end >= o.end {
			continue
		}
		from := at // o makes those from here to there useless
		for from > 0 && list[from-1].end <= o.end {
			from--
		}
		b.open[o.value] = slices.Replace(list, from, at, o)
	}
}

// addHeap finds the steps of heap n. Its value passes v at the least limit that
// reaches every value up to v, and the nearest open offer of v is the least take for v.
func (b *builder) addHeap(n int) {
	b.steps = append(b.steps, step{})
	for value, list := range b.open {
		for len(list) > 0 && int(list[len(list)-1].end) <= n {
			list = list[:len(list)-1]
		}
		b.open[value] = list
		if len(list) == 0 {
			break
		}
		take := int32(n) - list[len(list)-1].heap
		top := &b.steps[len(b.steps)-1]
		if take <= top.limit {
			top.value++
		} else {
			b.steps = append(b.steps, step{limit: take, value: top.value + 1})
		}
	}
	b.first = append(b.first, len(b.steps))
}

// offerHeap makes an offer of each step of heap n, to the heaps whose take down to n
// sets a limit within that step.
func (b *builder) offerHeap(n int) {
	steps := b.steps[b.first[n]:]
	for i, s := range steps {
		start := n + int(b.reaching[s.limit])
		end := math.MaxInt32
		if i+1 < len(steps) {
			end = n + int(b.reaching[steps[i+1].limit])
		}
		if start >= min(end, len(b.due)) {
			continue
		}
		// Here n < MaxTableHeap, and no take exceeds n, so end fits 32 bits.
		place := b.unusedOffer()
		b.offers[place] = offer{heap: int32(n), end: int32(end), value: s.value, next: b.due[start]}
		b.due[start] = place
	}
}

// unusedOffer returns a place in the offers, which it takes off the free list.
func (b *builder) unusedOffer() int32 {
	if b.free == noOffer {
		b.free = int32(len(b.offers))
		b.offers = append(b.offers, offer{})
	}
	place := b.free
	b.free = b.offers[place].next
	return place
}
