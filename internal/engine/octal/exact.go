package octal

import "bytes"

// markWhole calls mark with the value of each option that is not a split.
func (e *engine[T]) markWhole(n int, mark func(T)) {
	for take := 1; take <= min(e.code.Largest(), n); take++ {
		if take == n && e.code.Allows(take, Nothing) || take < n && e.code.Allows(take, OneHeap) {
			mark(e.values[:n][n-take])
		}
	}
}

// candidate is stage A for one heap. The values before n may lie beyond len(e.values).
func (e *engine[T]) candidate(n int) uint32 {
	e.marks = cleared(e.marks, 2*e.bound)
	marks, values := e.marks, e.values[:n]
	e.markWhole(n, func(value T) { marks[value] = 1 })
	for _, take := range e.splits {
		rest, taps := n-take, e.taps
		// Four at a time, so that the loads overlap.
		for ; len(taps) >= 4 && 2*taps[3].heap < rest; taps = taps[4:] {
			a, b, c, d := values[rest-taps[0].heap], values[rest-taps[1].heap], values[rest-taps[2].heap], values[rest-taps[3].heap]
			marks[taps[0].value^uint32(a)], marks[taps[1].value^uint32(b)], marks[taps[2].value^uint32(c)], marks[taps[3].value^uint32(d)] = 1, 1, 1, 1
		}
		for _, t := range taps {
			if t.heap < rest && (!e.code.Unequal || 2*t.heap != rest) {
				marks[t.value^uint32(values[rest-t.heap])] = 1
			}
		}
	}
	value := uint32(0)
	for marks[value] != 0 || !e.space.isCommon(value, n) {
		value++
	}
	return value
}

// exact is both stages for one heap, without vectors.
func (e *engine[T]) exact(n int) uint32 {
	candidate := e.candidate(n)
	marks, missing, walked := e.marks, bytes.Count(e.marks[:candidate], []byte{0}), 0
	for i := range marks[candidate:] {
		marks[int(candidate)+i] = 1
	}
	for _, take := range e.splits {
		values := e.values[:n-take]
		a := 1
		for last := e.code.LastSplit(len(values)); a <= last && missing > 0; a++ {
			if mark := &marks[values[a]^values[len(values)-a]]; *mark == 0 {
				missing, *mark = missing-1, 1
			}
		}
		walked += a
	}
	e.walk, e.walkedAt = (7*e.walk+walked)/8, n
	if missing > 0 {
		return uint32(bytes.IndexByte(marks, 0))
	}
	return candidate
}
