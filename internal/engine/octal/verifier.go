package octal

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"example.com/takeaway/internal/engine/kernel"
	"example.com/takeaway/internal/engine/period"
)

const (
	// A gather covers a Block of bytes, a bit for each heap. Its first word misses
	// the bits that would be shifted into it, so it does not count.
	gatherWords = kernel.Block / 8
	batchHeaps  = 64 * (gatherWords - 1)
	// A few stray heaps cost less than a witness that would be tried in every batch.
	worthLearning  = 16
	witnessChoices = 16
	mostPool       = 1 << 15
)

// verifier is stage B for batches of candidates.
//
// It keeps a bitmap for each value, with a bit for each recent heap. A witness
// for the rare value w is a small heap a: every heap that can leave a beside a
// heap of value w XOR G(a) has w as an option, so one window of that value's
// bitmap proves w for many heaps at once. A heap that the witnesses miss is
// searched alone, and the witness that settles it is learned for the next batch.
type verifier[T period.Entry] struct {
	*engine[T]
	all     []T // the values and the candidates beyond them
	limit   int // every value is below this
	pool    int // the largest witness
	builtAt int

	bitmaps        []byte
	stride         int // bytes
	origin, filled int // heaps; origin is a multiple of 64

	low       []byte // the low byte of each value from origin on
	lowPool   []byte // the same for the witnesses, from the largest down
	frequency []int  // of each value, lately
	learned   []witnesses
}

type witnesses struct {
	offsets [8][]int32 // by the shift within a byte
	program kernel.Program
}

func newVerifier[T period.Entry](e *engine[T]) *verifier[T] {
	n := len(e.values)
	v := &verifier[T]{engine: e, limit: e.bound, builtAt: n, pool: min(n/2-MaxDigits-1, mostPool) &^ 63}
	v.stride = (2*v.pool+8*batchHeaps)/8/128*128 + 192
	v.bitmaps, v.low = make([]byte, v.limit*v.stride), make([]byte, 8*v.stride)
	v.frequency, v.learned = make([]int, v.limit), make([]witnesses, v.limit)
	for a := v.pool; a >= 1; a-- {
		v.lowPool = append(v.lowPool, byte(e.values[a]))
	}
	for _, value := range e.values[max(n-8192, 1):] {
		v.frequency[value]++
	}
	return v
}

// reach is how far before a batch the bitmaps are read.
func (v *verifier[T]) reach() int { return v.pool + MaxDigits + 128 }

// cover fills the bitmaps for a batch.
func (v *verifier[T]) cover(from, to int) {
	if origin := (from - v.reach()) &^ 63; v.filled < origin || v.filled == 0 {
		clear(v.bitmaps)
		v.origin, v.filled = origin, max(origin, 1)
	} else if (from-v.origin)/8+kernel.Block+16 > v.stride {
		for bitmap := range slices.Chunk(v.bitmaps, v.stride) {
			clear(bitmap[copy(bitmap, bitmap[(origin-v.origin)/8:]):])
		}
		copy(v.low, v.low[origin-v.origin:])
		v.origin = origin
	}
	bitmaps, low, stride, bit := v.bitmaps, v.low, v.stride, uint(v.filled-v.origin)
	for _, value := range v.all[v.filled:to] {
		bitmaps[int(value)*stride+int(bit/8)] |= 1 << (bit % 8)
		low[bit] = byte(value)
		bit++
	}
	v.filled = to
}

// batchEnd returns where the batch that starts at a heap ends.
func batchEnd(from int) int { return from&^63 + batchHeaps }

// verify returns the first of the heaps whose candidate is not its value, or to.
func (v *verifier[T]) verify(from, to int) int {
	v.cover(from, to)
	le, first := binary.LittleEndian, from&^63-64
	at := (first - v.origin) / 8
	// above has a bit for each heap whose candidate exceeds the value at hand.
	var above, inRange [gatherWords]uint64
	for word := range inRange {
		lo, hi := min(max(from-first-64*word, 0), 64), min(max(to-first-64*word, 0), 64)
		inRange[word] = (1<<hi - 1) &^ (1<<lo - 1)
	}
	var shifted [2 * kernel.Block]byte
	for w := int(slices.Max(v.all[from:to])) - 1; w >= 0; w-- {
		higher := (*[kernel.Block]byte)(v.bitmaps[(w+1)*v.stride+at:])
		for word := range above {
			above[word] |= le.Uint64(higher[8*word:]) & inRange[word]
		}
		var rareAt uint64
		for parity := range 2 {
			if !v.space.isCommon(uint32(w), parity) {
				rareAt |= 0x5555555555555555 << parity
			}
		}
		if rareAt == 0 {
			continue
		}
		clear(shifted[:])
		v.kernel.Shifted(shifted[:], v.bitmaps, at, v.learned[w].program)
		var open [gatherWords]uint64
		var anyOpen uint64
		for word := 1; word < gatherWords; word++ {
			open[word] = above[word] & rareAt &^ (le.Uint64(shifted[8*word:]) | le.Uint64(shifted[kernel.Block-1+8*word:]))
			anyOpen |= open[word]
		}
		if anyOpen != 0 {
			to = min(to, v.settle(uint32(w), first, to, &open))
		}
	}
	// The candidates from a wrong one on are forgotten.
	for ; v.filled > to; v.filled-- {
		bit := v.filled - 1 - v.origin
		v.bitmaps[int(v.all[v.filled-1])*v.stride+bit/8] &^= 1 << (bit % 8)
	}
	return to
}

// settle finds w among the options of each open heap below to, or returns the first that lacks it.
func (v *verifier[T]) settle(w uint32, first, to int, open *[gatherWords]uint64) int {
	count := 0
	for _, word := range open {
		count += bits.OnesCount64(word)
	}
	learned := &v.learned[w]
	grown := false
	for word := range open {
		for ; open[word] != 0; count-- {
			n := first + 64*word + bits.TrailingZeros64(open[word])
			if open[word] &= open[word] - 1; n >= to {
				break
			}
			among := 1
			if count >= worthLearning {
				among = witnessChoices
			}
			distance := v.findWitness(w, n, among)
			if distance == 0 && !v.hasOption(w, n) {
				to = n
			}
			if distance == 0 || among == 1 {
				continue
			}
			offset := int(v.all[n-distance])*v.stride - distance/8
			learned.offsets[distance%8], grown = append(learned.offsets[distance%8], int32(offset)), true
			window := v.bitmaps[offset+(first-v.origin)/8:]
			for later := word; later < gatherWords; later++ {
				proven := binary.LittleEndian.Uint64(window[8*later:])<<(distance%8) | uint64(window[8*later-1])<<(distance%8)>>8
				count -= bits.OnesCount64(open[later] & proven)
				open[later] &^= proven
			}
		}
	}
	if grown {
		learned.program = learned.program[:0]
		for shift, offsets := range learned.offsets {
			learned.program = learned.program.Add(0, kernel.ShiftMap(shift), offsets, false)
		}
	}
	return to
}

// findWitness returns how far back the larger heap lies in some move from n to
// the value w, or 0. Among so many such moves it takes the one whose larger heap
// has the most frequent value, which will serve the most other heaps.
func (v *verifier[T]) findWitness(w uint32, n, among int) (distance int) {
	for take := 1; take <= v.code.Largest(); take++ {
		if v.code.Allows(take, OneHeap) && uint32(v.all[n-take]) == w {
			return take
		}
	}
	best := -1
	for last, size := v.pool, 512; last > 0; last, size = last-size, min(2*size, 8192) {
		done := max(last-size, 0)
		for _, take := range v.splits {
			// The low bytes of the splits from last down.
			small, large := v.lowPool[v.pool-last:], v.low[n-take-last-v.origin:]
			for start, places := last-done, uint64(0); start > 0; {
				start, places = v.kernel.Match(small[:start], large, byte(w))
				for ; places != 0; places &= places - 1 {
					a := last - start - bits.TrailingZeros64(places)
					if larger := v.all[n-take-a]; uint32(larger^v.all[a]) == w {
						if v.frequency[larger] > best {
							best, distance = v.frequency[larger], take+a
						}
						if among--; among == 0 {
							return distance
						}
					}
				}
			}
		}
	}
	return distance
}

// hasOption tries the splits of n that lie beyond the pool.
func (v *verifier[T]) hasOption(w uint32, n int) bool {
	for _, take := range v.splits {
		before := v.all[:n-take]
		for a, last := v.pool+1, v.code.LastSplit(len(before)); a <= last; a++ {
			if uint32(before[a]^before[len(before)-a]) == w {
				return true
			}
		}
	}
	return false
}
