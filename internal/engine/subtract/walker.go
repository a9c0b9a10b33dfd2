// Package subtract computes the values of a finite subtraction set and proves
// their period, in memory that depends on the largest take alone.
package subtract

import (
	"math/bits"

	"example.com/takeaway/internal/base/claim"
)

// Span is the takes Lo to Hi, both included.
type Span struct{ Lo, Hi int }

// Set is a non-empty list of rising, disjoint spans.
type Set []Span

// Largest returns the largest take. So many values in a row decide all later ones.
func (s Set) Largest() int { return s[len(s)-1].Hi }

func (s Set) size() int {
	size := 0
	for _, span := range s {
		size += span.Hi - span.Lo + 1
	}
	return size
}

// maskBits is the most takes for which every value, and the filler, fit a word's bits.
const maskBits = 62

// walker computes a sequence in order, keeping its latest stretch. In a
// sequence of outcomes, 0 is a loss for the player to move and 1 is a win.
type walker struct {
	set   Set
	of    claim.Subject
	reach int      // the largest take
	buf   []uint32 // the entries before heap next; a filler stands for heaps below 0
	next  int

	pauseAt int // the heap at which to look at the context again

	takes []int // every take, if they are visited one by one

	// Otherwise the options are counted as they enter and leave each span.
	counts []int32
	held   []uint64 // bit v: counts[v] > 0
	low    int      // every value below low is held
}

// newWalker returns a walker that keeps up to stretch entries beyond its window.
func newWalker(set Set, of claim.Subject, stretch int) *walker {
	w := &walker{set: set, of: of, reach: set.Largest()}
	w.buf = make([]uint32, 0, w.reach+1+max(stretch, w.reach))
	size := set.size()
	switch {
	case size <= 4*len(set) && (size <= maskBits || of != claim.Values):
		w.takes = make([]int, 0, size)
		for _, span := range set {
			for take := span.Lo; take <= span.Hi; take++ {
				w.takes = append(w.takes, take)
			}
		}
	case of == claim.Values:
		w.counts = make([]int32, size+2)
	default:
		w.counts = make([]int32, 4)
	}
	w.held = make([]uint64, (len(w.counts)+63)/64)
	w.restart()
	return w
}

func (w *walker) restart() {
	filler := uint32(maskBits + 1)
	if w.counts != nil {
		filler = uint32(len(w.counts) - 1)
		clear(w.counts)
		clear(w.held)
		w.counts[filler] = int32(w.set.size())
	}
	w.buf, w.next, w.low, w.pauseAt = w.buf[:w.reach+1], 0, 0, 0
	for i := range w.buf {
		w.buf[i] = filler
	}
}

// window returns the entries of the reach heaps before next.
func (w *walker) window() []uint32 { return w.buf[len(w.buf)-w.reach:] }

// advance computes from 1 to most entries. It returns them after the window
// that they followed.
func (w *walker) advance(most int) []uint32 {
	if len(w.buf) == cap(w.buf) {
		w.buf = append(w.buf[:0], w.buf[len(w.buf)-w.reach-1:]...)
	}
	start := len(w.buf)
	count := min(most, cap(w.buf)-start, 1<<16)
	stuck := w.of == claim.MisereOutcomes && w.next < w.set[0].Lo
	if stuck {
		count = min(count, w.set[0].Lo-w.next)
	}
	w.buf = w.buf[:start+count]
	switch {
	case w.counts != nil:
		w.fillByCounts(start)
	case w.of == claim.Values:
		fillByMask(w.buf, start, w.takes)
	default:
		fillOutcomes(w.buf, start, w.takes)
	}
	for i := start; stuck && i < len(w.buf); i++ {
		w.buf[i] = 1 // in misère play, whoever cannot move has won
	}
	w.next += count
	return w.buf[start-w.reach:]
}

func fillByMask(buf []uint32, start int, takes []int) {
	for i := start; i < len(buf); i++ {
		var seen uint64
		for _, take := range takes {
			seen |= 1 << (buf[i-take] & 63)
		}
		buf[i] = uint32(bits.TrailingZeros64(^seen))
	}
}

func fillOutcomes(buf []uint32, start int, takes []int) {
	for i := start; i < len(buf); i++ {
		buf[i] = 0
		for _, take := range takes {
			if buf[i-take] == 0 {
				buf[i] = 1
				break
			}
		}
	}
}

func (w *walker) fillByCounts(start int) {
	for i := start; i < len(w.buf); i++ {
		for _, span := range w.set {
			in, out := w.buf[i-span.Lo], w.buf[i-span.Hi-1]
			if in == out {
				continue
			}
			w.counts[in]++
			w.held[in/64] |= 1 << (in % 64)
			if w.counts[out]--; w.counts[out] == 0 {
				w.held[out/64] &^= 1 << (out % 64)
				w.low = min(w.low, int(out))
			}
		}
		word := w.low / 64
		for w.held[word] == ^uint64(0) {
			word++
		}
		w.low = word*64 + bits.TrailingZeros64(^w.held[word])
		if w.buf[i] = uint32(w.low); w.of != claim.Values {
			w.buf[i] = min(w.buf[i], 1)
		}
	}
}
