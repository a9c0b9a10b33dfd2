package octal

import (
	"encoding/binary"
	"math/bits"

	"example.com/takeaway/internal/engine/kernel"
)

const (
	// A few stray heaps cost less than a witness that would be tried in every batch.
	worthLearning = 16
	// witnessChoices is how many witnesses are compared before one is learned.
	witnessChoices = 16
	// The pool is searched in stretches that double, and every take tries one before the next.
	firstStretch, longestStretch = 512, 8192
)

// witnesses are those learned for one value. Each is a window of a bitmap that lies a
// distance back: so many whole bytes, which are in its offset, and a shift.
type witnesses struct {
	offsets [8][]int32 // by the shift within a byte
	program kernel.Program
}

// compile writes the program that gathers all the windows.
func (ws *witnesses) compile() {
	ws.program = ws.program[:0]
	for shift, offsets := range ws.offsets {
		ws.program = ws.program.Add(0, kernel.ShiftMap(shift), offsets, false)
	}
}

// searchOpen finds w among the options of each open heap below to. It returns the first
// that lacks it, or to. The first bit of open is heap first.
func (v *verifier[T]) searchOpen(w uint32, first, to int, open *heapBits) int {
	count := 0
	for _, word := range open {
		count += bits.OnesCount64(word)
	}
	grown := false
	for word := range open {
		for open[word] != 0 {
			n := first + wordBits*word + bits.TrailingZeros64(open[word])
			open[word] &= open[word] - 1
			if n >= to {
				break
			}
			learns := count >= worthLearning
			count--
			among := 1
			if learns {
				among = witnessChoices
			}
			distance := v.findWitness(w, n, among)
			switch {
			case distance == 0 && !v.hasOption(w, n):
				to = n
			case distance > 0 && learns:
				count -= v.learn(w, n, distance, first, open)
				grown = true
			}
		}
	}
	if grown {
		v.learned[w].compile()
	}
	return to
}

// learn keeps the witness for w whose larger heap lies a distance before n. It closes the
// open heaps that this proves, none of which is before n, and returns how many.
func (v *verifier[T]) learn(w uint32, n, distance, first int, open *heapBits) (closed int) {
	larger := int(v.all[n-distance])
	offset := larger*v.stride - distance/8 // below 2^9 values × 2^14 bytes
	shift := distance % 8
	learned := &v.learned[w]
	learned.offsets[shift] = append(learned.offsets[shift], int32(offset))

	window := v.bitmaps[offset+(first-v.origin)/8:]
	for word := (n - first) / wordBits; word < gatherWords; word++ {
		kept := binary.LittleEndian.Uint64(window[8*word:]) << shift
		carried := uint64(window[8*word-1]) << shift >> 8
		proven := kept | carried
		closed += bits.OnesCount64(open[word] & proven)
		open[word] &^= proven
	}
	return closed
}

// findWitness returns how far back the larger heap lies in some move from n to
// the value w, or 0. Among so many such moves it takes the one whose larger heap
// has the most frequent value, which will serve the most other heaps.
//
// Match compares low bytes only, so each place that it reports is checked in full.
func (v *verifier[T]) findWitness(w uint32, n, among int) (distance int) {
	for take := 1; take <= v.code.Largest(); take++ {
		if v.code.Allows(take, OneHeap) && uint32(v.all[n-take]) == w {
			return take
		}
	}
	best := -1
	stretch := firstStretch
	for last := v.pool; last > 0; {
		length := min(stretch, last)
		for _, take := range v.splits {
			// Place i of each is the split whose smaller heap is last−i.
			small := v.lowPool[v.pool-last:]
			large := v.low[n-take-last-v.origin:]
			for start := length; start > 0; {
				var places uint64
				start, places = v.kernel.Match(small[:start], large, byte(w))
				for ; places != 0; places &= places - 1 {
					a := last - start - bits.TrailingZeros64(places)
					larger := v.all[n-take-a]
					if uint32(larger^v.all[a]) != w {
						continue
					}
					if v.frequency[larger] > best {
						best = v.frequency[larger]
						distance = take + a
					}
					among--
					if among == 0 {
						return distance
					}
				}
			}
		}
		last -= length
		stretch = min(2*stretch, longestStretch)
	}
	return distance
}

// hasOption tries the splits of n that lie beyond the pool.
func (v *verifier[T]) hasOption(w uint32, n int) bool {
	for _, take := range v.splits {
		before := v.all[:n-take]
		last := v.code.LastSplit(len(before))
		for a := v.pool + 1; a <= last; a++ {
			if uint32(before[a]^before[len(before)-a]) == w {
				return true
			}
		}
	}
	return false
}
