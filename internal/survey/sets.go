// A subtraction set is held as a mask: a word with bit t−1 for each take t. The
// sets of a family come in the order of their masks, so a chunk needs no list of
// them, only a way to find its first and to step to the next.

package survey

import (
	"math/big"
	"math/bits"
	"strconv"

	"example.com/takeaway/internal/engine/subtract"
)

// binomial returns C(n, k), which is below 2^n and so fits for n up to largestTake.
func binomial(n, k int) int {
	return int(new(big.Int).Binomial(int64(n), int64(k)).Int64())
}

// firstSet returns the mask of a chunk's first set.
//
// Of the masks with k ones, C(b, k) lie wholly below bit b, and they come first. So,
// going down from the top, the mask of a given rank has bit b just if its rank is at
// least C(b, k). What is left of the rank then places the other k−1 ones.
func (f family) firstSet(chunk int) (mask uint64) {
	rank := chunk * setsPerChunk
	if f.size == 0 {
		return uint64(rank) + 1 // the empty set is no game
	}
	ones := f.size
	for bit := f.bound - 1; ones > 0; bit-- {
		below := binomial(bit, ones)
		if rank >= below {
			mask |= 1 << bit
			rank -= below
			ones--
		}
	}
	return mask
}

// nextSet returns the mask that follows one of the family.
//
// The next number with as many ones comes by Gosper's method: the top one of the
// lowest run of ones moves up a place, and the rest of that run drops to the bottom.
func (f family) nextSet(mask uint64) uint64 {
	if f.size == 0 {
		return mask + 1
	}
	lowest := mask & -mask
	carried := mask + lowest  // the run is cleared, and the bit above it set
	changed := carried ^ mask // the run and that bit, which is two ones too many
	rest := (changed >> 2) / lowest
	return carried | rest
}

// SetOf returns the set that has bit t−1 for each take t, with its name, such as
// "take:1,2,5-7". The mask must not be 0.
func SetOf(mask uint64) (set subtract.Set, name string) {
	spelling := []byte("take:")
	for mask != 0 {
		gap := bits.TrailingZeros64(mask)
		run := bits.TrailingZeros64(^(mask >> gap))
		lo, hi := gap+1, gap+run
		mask = mask >> hi << hi
		set = append(set, subtract.Span{Lo: lo, Hi: hi})

		spelling = strconv.AppendInt(spelling, int64(lo), 10)
		if run > 1 {
			joint := byte('-')
			if run == 2 {
				joint = ','
			}
			spelling = append(spelling, joint)
			spelling = strconv.AppendInt(spelling, int64(hi), 10)
		}
		spelling = append(spelling, ',')
	}
	lastComma := len(spelling) - 1
	return set, string(spelling[:lastComma])
}
