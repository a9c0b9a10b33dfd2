package octal

import "bytes"

// exactBlock adds a few heaps below end one by one, and stops once dense looks
// cheaper. It reports false if the next value does not fit the width.
func (e *engine[T]) exactBlock(end int) bool {
	end = min(end, len(e.values)+groupHeaps)
	for len(e.values) < end {
		value := e.exact(len(e.values))
		if !e.push(value) {
			return false
		}
		if e.denseCost() < e.exactCost() {
			break
		}
	}
	return true
}

// markWhole calls mark with the value of each option that is not a split.
func (e *engine[T]) markWhole(n int, mark func(T)) {
	values := e.values[:n]
	for take := 1; take <= min(e.code.Largest(), n); take++ {
		if e.code.allowsWhole(take, n-take) {
			mark(values[n-take])
		}
	}
}

// candidate is stage A for one heap. It leaves the options that it saw in e.marks.
// The values before n may lie beyond len(e.values).
func (e *engine[T]) candidate(n int) uint32 {
	// No option reaches the bound, and a common value lies between that and its double.
	e.marks = cleared(e.marks, 2*e.bound)
	marks := e.marks
	values := e.values[:n]
	e.markWhole(n, func(value T) { marks[value] = 1 })
	for _, take := range e.splits {
		rest := n - take
		taps := e.taps
		// Four at a time, so that the loads overlap. A tap below half is legal in any game.
		for len(taps) >= 4 && 2*taps[3].heap < rest {
			a := taps[0].value ^ uint32(values[rest-taps[0].heap])
			b := taps[1].value ^ uint32(values[rest-taps[1].heap])
			c := taps[2].value ^ uint32(values[rest-taps[2].heap])
			d := taps[3].value ^ uint32(values[rest-taps[3].heap])
			marks[a], marks[b], marks[c], marks[d] = 1, 1, 1, 1
			taps = taps[4:]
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

// exact is both stages for one heap, without vectors. The values still unmarked below
// the candidate are all rare, and it walks the splits until it has met each of them.
func (e *engine[T]) exact(n int) uint32 {
	const memory = 8 // about how many heaps e.walk averages
	candidate := e.candidate(n)
	marks := e.marks
	missing := bytes.Count(marks[:candidate], []byte{0})
	// With the rest marked too, any unmarked value that a split meets is one of the missing.
	rest := marks[candidate:]
	for i := range rest {
		rest[i] = 1
	}
	walked := 0
	for _, take := range e.splits {
		values := e.values[:n-take]
		last := e.code.LastSplit(len(values))
		a := 1
		for ; a <= last && missing > 0; a++ {
			mark := &marks[values[a]^values[len(values)-a]]
			if *mark == 0 {
				*mark = 1
				missing--
			}
		}
		walked += a
	}
	e.walk = ((memory-1)*e.walk + walked) / memory
	e.walkedAt = n
	if missing > 0 {
		return uint32(bytes.IndexByte(marks, 0))
	}
	return candidate
}
