package octal

// tap is a heap with a rare value.
type tap struct {
	heap  int
	value uint32
}

// notChosen is no number of taps, so with it in tapsChosen the space is chosen afresh.
const notChosen = -1

// chooseSpace picks the mask again from all the values so far, if a tap has appeared.
// Without one the mask is still a best one, since no other can have lost a rare heap.
func (e *engine[T]) chooseSpace() {
	if len(e.taps) == e.tapsChosen && e.space.mask != 0 {
		return
	}
	e.countValues()
	best := bestSpace(e.counts, e.splits)
	if best != e.space {
		e.setSpace(best)
	}
	e.tapsChosen = len(e.taps)
}

// countValues brings the counts up to date.
func (e *engine[T]) countValues() {
	for parity, counts := range e.counts {
		e.counts[parity] = append(counts, make([]int, e.bound-len(counts))...)
	}
	for heap := e.counted; heap < len(e.values); heap++ {
		e.counts[heap&1][e.values[heap]]++
	}
	e.counted = len(e.values)
}

// setSpace lists the taps of a new space, and drops what was built for the old one.
func (e *engine[T]) setSpace(s space) {
	e.space = s
	e.planes = nil
	e.verifier = nil
	e.taps = e.taps[:0]
	for heap := 1; heap < len(e.values); heap++ {
		value := e.at(heap)
		if !s.isCommon(value, heap) {
			e.taps = append(e.taps, tap{heap, value})
		}
	}
}

// lastTap returns the heap of the last tap, or 0 if there is none.
func (e *engine[T]) lastTap() int {
	if len(e.taps) == 0 {
		return 0
	}
	return e.taps[len(e.taps)-1].heap
}

func (e *engine[T]) rarity(last int) (r Rarity) {
	e.tapsChosen = notChosen // so that ties fall the same way in every run
	e.chooseSpace()
	for _, t := range e.taps {
		if t.heap > last {
			break
		}
		r.Count++
		r.Last = t.heap
	}
	return r
}
