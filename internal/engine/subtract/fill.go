package subtract

import (
	"math"
	"math/bits"

	"example.com/takeaway/internal/base/claim"
)

// The three ways to compute the entries of a walker's buffer from start on.

// The entries of a sequence of outcomes.
const (
	loss = 0
	win  = 1
)

// fillByMask gathers each heap's options as the bits of a word. It costs a step for
// each take, of which there may be up to maskBits.
func fillByMask(buf []uint32, start int, takes []int) {
	for i := start; i < len(buf); i++ {
		var seen uint64
		for _, take := range takes {
			seen |= 1 << (buf[i-take] & 63) // the mask only spares a test of the shift
		}
		buf[i] = uint32(bits.TrailingZeros64(^seen))
	}
}

// fillOutcomes looks for a losing option of each heap. It costs up to a step for each take.
func fillOutcomes(buf []uint32, start int, takes []int) {
	for i := start; i < len(buf); i++ {
		entry := uint32(loss)
		for _, take := range takes {
			if buf[i-take] == loss {
				entry = win
				break
			}
		}
		buf[i] = entry
	}
}

// fillByCounts keeps count of the options with each entry. From one heap to the next,
// a span gains one option and loses one, so it costs a step however wide it is. The
// search for the least missing value then goes 64 at a time, upwards from w.low.
func (w *walker) fillByCounts(start int) {
	for i := start; i < len(w.buf); i++ {
		for _, span := range w.set {
			in, out := w.buf[i-span.Lo], w.buf[i-span.Hi-1]
			if in == out {
				continue
			}
			w.counts[in]++
			w.held[in/64] |= 1 << (in % 64)
			w.counts[out]--
			if w.counts[out] == 0 {
				w.held[out/64] &^= 1 << (out % 64)
				w.low = min(w.low, int(out))
			}
		}
		word := w.low / 64
		for w.held[word] == math.MaxUint64 {
			word++
		}
		w.low = word*64 + bits.TrailingZeros64(^w.held[word])
		w.buf[i] = uint32(w.low)
		if w.of != claim.Values {
			w.buf[i] = min(w.buf[i], win)
		}
	}
}
