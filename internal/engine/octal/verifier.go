package octal

import (
	"encoding/binary"
	"slices"

	"example.com/takeaway/internal/engine/kernel"
	"example.com/takeaway/internal/engine/period"
)

const (
	wordBits = 64
	// A gather covers a Block of bytes, a bit for each heap. Its first word misses
	// the bits that would be shifted into it, so it does not count.
	gatherWords = kernel.Block / 8
	batchHeaps  = wordBits * (gatherWords - 1)
	// mostPool is the largest witness in any run.
	mostPool = 1 << 15
)

// verifier is stage B for batches of candidates.
//
// It keeps a bitmap for each value, with a bit for each recent heap. A witness
// for the rare value w is a small heap a: every heap that can leave a beside a
// heap of value w XOR G(a) has w as an option, so one window of that value's
// bitmap proves w for many heaps at once. A heap that the witnesses miss is
// searched alone, and the witness that settles it is learned for the next batch.
//
// The bitmaps hold candidates too. That is sound, because a heap's proof reads only
// earlier heaps, and nothing is kept from the first heap that fails.
type verifier[T period.Entry] struct {
	*engine[T]
	all     []T // the values and the candidates beyond them
	limit   int // every value is below this
	pool    int // the largest witness; a multiple of 64, as Match needs
	builtAt int

	bitmaps        []byte
	stride         int // bytes
	origin, filled int // heaps; origin is a multiple of 64

	low       []byte      // the low byte of each value from origin on
	lowPool   []byte      // the same for the witnesses, from the largest down
	frequency []int       // of each value, lately
	learned   []witnesses // by the value that they prove
}

// heapBits has a bit for each heap of a gather: a word before a batch, and the batch.
type heapBits [gatherWords]uint64

// wordStart rounds a heap down to a multiple of 64.
func wordStart(heap int) int { return heap &^ (wordBits - 1) }

// batchEnd returns where the batch that starts at a heap ends.
func batchEnd(from int) int { return wordStart(from) + batchHeaps }

// prepareVerifier makes a verifier if there is none, if the values have outgrown it, or
// if the run has grown enough to give it a much larger pool.
func (e *engine[T]) prepareVerifier() {
	const growth = 4
	v := e.verifier
	outgrown := v == nil || v.limit < e.bound
	if outgrown || len(e.values) >= growth*v.builtAt && v.builtAt < growth*mostPool {
		e.verifier = newVerifier(e)
	}
	e.verifier.all = e.values[:cap(e.values)]
}

func newVerifier[T period.Entry](e *engine[T]) *verifier[T] {
	const spareBatches = 8
	n := len(e.values)
	v := &verifier[T]{engine: e, limit: e.bound, builtAt: n}
	// A witness is then strictly the smaller heap of its split, whatever the take.
	v.pool = wordStart(min(n/2-MaxDigits-1, mostPool))
	heaps := 2*v.pool + spareBatches*batchHeaps
	v.stride = strideFor(heaps / 8)
	v.bitmaps = make([]byte, v.limit*v.stride)
	v.low = make([]byte, 8*v.stride)
	v.frequency = make([]int, v.limit)
	v.learned = make([]witnesses, v.limit)
	for a := v.pool; a >= 1; a-- {
		v.lowPool = append(v.lowPool, byte(e.values[a]))
	}
	for _, value := range e.recent() {
		v.frequency[value]++
	}
	return v
}

// reach is how far before a batch the bitmaps are read: a witness and a take, from a
// gather that starts up to two words early.
func (v *verifier[T]) reach() int { return v.pool + MaxDigits + 2*wordBits }

// makeRoom moves the bitmaps on, if need be, so that they span the batch at a heap.
func (v *verifier[T]) makeRoom(from int) {
	const spareBytes = 16
	origin := wordStart(from - v.reach())
	needed := (from-v.origin)/8 + kernel.Block + spareBytes
	switch {
	case v.filled < origin || v.filled == 0: // nothing that they hold is of use
		clear(v.bitmaps)
		v.origin = origin
		v.filled = max(origin, 1)
	case needed > v.stride:
		dropped := origin - v.origin
		slideRows(v.bitmaps, v.stride, dropped/8)
		copy(v.low, v.low[dropped:])
		v.origin = origin
	}
}

// fill brings the bitmaps to a heap.
func (v *verifier[T]) fill(to int) {
	// Locals, because each store of a byte would have the fields loaded again.
	bitmaps, low := v.bitmaps, v.low
	stride := v.stride
	bit := uint(v.filled - v.origin)
	for _, value := range v.all[v.filled:to] {
		bitmaps[int(value)*stride+int(bit/8)] |= 1 << (bit % 8)
		low[bit] = byte(value)
		bit++
	}
	v.filled = to
}

// rewind forgets the heaps from n on.
func (v *verifier[T]) rewind(n int) {
	for v.filled > n {
		v.filled--
		value := int(v.all[v.filled])
		bit := v.filled - v.origin
		v.bitmaps[value*v.stride+bit/8] &^= 1 << (bit % 8)
	}
}

// verify returns the first of the heaps whose candidate is not its value, or to. They
// must lie in one batch. It costs a gather for each rare value below the largest
// candidate, and a search for each heap that a gather misses.
func (v *verifier[T]) verify(from, to int) int {
	v.makeRoom(from)
	v.fill(to)
	le := binary.LittleEndian
	first := wordStart(from) - wordBits // the heap of a gather's first bit
	at := (first - v.origin) / 8        // its byte in each bitmap
	inRange := bitsBetween(from-first, to-first)

	var above heapBits // the heaps whose candidate exceeds w, and so needs it as an option
	var proven [2 * kernel.Block]byte
	largest := int(slices.Max(v.all[from:to]))
	for w := largest - 1; w >= 0; w-- {
		higher := (*[kernel.Block]byte)(v.bitmaps[(w+1)*v.stride+at:])
		for word := range above {
			above[word] |= le.Uint64(higher[8*word:]) & inRange[word]
		}
		rare := v.rareAt(uint32(w))
		if rare == 0 {
			continue // stage A has seen to it
		}
		clear(proven[:])
		v.kernel.Shifted(proven[:], v.bitmaps, at, v.learned[w].program)
		var open heapBits
		var anyOpen uint64
		for word := 1; word < gatherWords; word++ {
			// The bits shifted out of a byte lie a Block on, and belong to the next byte.
			kept := le.Uint64(proven[8*word:])
			carried := le.Uint64(proven[kernel.Block-1+8*word:])
			open[word] = above[word] & rare &^ (kept | carried)
			anyOpen |= open[word]
		}
		if anyOpen != 0 {
			to = v.searchOpen(uint32(w), first, to, &open)
		}
	}
	v.rewind(to)
	return to
}

// bitsBetween returns the bits i with from ≤ i < to.
func bitsBetween(from, to int) (set heapBits) {
	for word := range set {
		lo := min(max(from-wordBits*word, 0), wordBits)
		hi := min(max(to-wordBits*word, 0), wordBits)
		set[word] = (1<<hi - 1) &^ (1<<lo - 1) // 1<<64 is 0, which gives all ones
	}
	return set
}

// rareAt returns the heaps of a word at which a value is rare: all, none or every other one.
func (v *verifier[T]) rareAt(value uint32) (heaps uint64) {
	const evenHeaps = 0x5555555555555555
	for parity := range 2 {
		if !v.space.isCommon(value, parity) {
			heaps |= evenHeaps << parity
		}
	}
	return heaps
}
