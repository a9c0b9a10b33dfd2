package subtract

import (
	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
)

const (
	// maskBits is the most takes for which every value, and the filler, fit a word's bits.
	maskBits = 62
	// takesPerSpan is how many takes can be visited for the cost of counting one span.
	takesPerSpan = 4

	// mostAtOnce caps one advance, so that a pause is never far off.
	mostAtOnce = 1 << 16
	// stepsPerPause is the heaps between pauses, times the spans.
	stepsPerPause = 1 << 20
)

// walker computes a sequence in order, keeping its latest stretch.
//
// A filler stands for the heaps below 0. It is larger than any least missing value,
// so a take that is too large changes nothing, and needs no test.
type walker struct {
	set   Set
	of    claim.Subject
	reach int      // the largest take
	buf   []uint32 // the entries before heap next; always more than reach of them
	next  int

	pauseAt int // the heap at which to look at the context again

	takes []int // every take, if they are visited one by one

	// Otherwise the options are counted as they enter and leave each span.
	counts []int32  // by entry; the last is the filler's
	held   []uint64 // bit v: counts[v] > 0, for every v but the filler
	low    int      // every value below low is held
}

// newWalker returns a walker that keeps at least stretch entries beyond its window.
func newWalker(set Set, of claim.Subject, stretch int) *walker {
	w := &walker{set: set, of: of, reach: set.Largest()}
	// Room for a whole further window makes sliding cost constant time a heap.
	w.buf = make([]uint32, 0, w.reach+1+max(stretch, w.reach))
	size := set.size()
	fitsMask := size <= maskBits || of != claim.Values
	switch {
	case fitsMask && size <= takesPerSpan*len(set):
		w.takes = set.takes()
	case of == claim.Values:
		w.counts = make([]int32, size+2) // the values 0 to size, and the filler
	default:
		w.counts = make([]int32, 4) // a loss, a win, the 2 that is never held, and the filler
	}
	w.held = make([]uint64, (len(w.counts)+63)/64)
	w.restart()
	return w
}

// restart goes back to heap 0.
func (w *walker) restart() {
	filler := uint32(maskBits + 1)
	if w.counts != nil {
		filler = uint32(len(w.counts) - 1)
		clear(w.counts)
		clear(w.held)
		w.counts[filler] = int32(w.set.size()) // size ≤ reach < 2^30
	}
	w.next = 0
	w.low = 0
	w.pauseAt = 0
	w.buf = w.buf[:w.reach+1]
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
	count := min(most, cap(w.buf)-start, mostAtOnce)
	// In misère play, whoever cannot move has won. Those heaps get an advance of their
	// own, so that they are put right before any is read as an option.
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
	if stuck {
		for i := start; i < len(w.buf); i++ {
			w.buf[i] = win
		}
	}
	w.next += count
	return w.buf[start-w.reach:]
}

// skipTo advances until next is end.
func (w *walker) skipTo(work *budget.Work, end int) error {
	for w.next < end {
		if err := w.pause(work, end); err != nil {
			return err
		}
		w.advance(end - w.next)
	}
	return nil
}

// pause checks for cancellation and reports progress, once in a while.
func (w *walker) pause(work *budget.Work, total int) error {
	if w.next < w.pauseAt {
		return nil
	}
	w.pauseAt = w.next + max(stepsPerPause/len(w.set), 1)
	if work.Cancelled() {
		return work.Stopped("at heap %d", w.next)
	}
	if w.next > 0 {
		work.Progress(w.next, total)
	}
	return nil
}
