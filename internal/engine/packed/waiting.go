package packed

// A state that waits to be searched lies as its numbers and then a tag. A run of them lies
// as its first state, its steps, its count and a tag. The tag is twice the arity, plus 1 for a run.

func (s *Search) wait(state []int64) {
	if len(s.waiting) >= s.mostWaiting {
		s.incomplete = true
		return
	}
	s.waitingAt = append(s.waitingAt, len(s.waiting))
	s.waiting = append(append(s.waiting, state...), int64(2*len(state)))
}

func (s *Search) waitForRun(first, steps []int64, count int64) {
	s.waitingAt = append(s.waitingAt, len(s.waiting))
	s.waiting = append(append(append(s.waiting, first...), steps...), count, int64(2*len(first)+1))
}

// pushWaiting puts on top whichever end of the list is farther from the state. The far states
// are likely to be nearer the end of the game, so that each of the others finds its moves known.
// But a few moves, of which one may be enough, are tried in the order that the rules chose.
func (s *Search) pushWaiting(state []int64) {
	const few = 32
	last := len(s.waitingAt) - 1
	keepsOrder := s.question == Winners && last < few
	if !keepsOrder && distance(state, s.waiting[s.waitingAt[last]:]) >= distance(state, s.waiting) {
		s.stack = append(s.stack, s.waiting...)
		return
	}
	end := len(s.waiting)
	for i := last; i >= 0; i-- {
		s.stack = append(s.stack, s.waiting[s.waitingAt[i]:end]...)
		end = s.waitingAt[i]
	}
}

// distance is rough, and compares only the numbers that both have.
func distance(a, b []int64) (sum uint64) {
	for i := range min(len(a), len(b)) {
		sum += uint64(max(a[i]-b[i], b[i]-a[i]))
	}
	return sum
}

// popChild moves the top state that waits to s.child.
func (s *Search) popChild() {
	top := len(s.stack) - 1
	arity, isRun := int(s.stack[top]/2), s.stack[top]%2 == 1
	if !isRun {
		s.child = append(s.child[:0], s.stack[top-arity:top]...)
		s.stack = s.stack[:top-arity]
		return
	}
	at := top - 1 - 2*arity
	next, steps, count := s.stack[at:at+arity], s.stack[at+arity:top-1], &s.stack[top-1]
	s.child = append(s.child[:0], next...)
	for i, step := range steps {
		next[i] += step
	}
	*count--
	if *count == 0 {
		s.stack = s.stack[:at]
	}
}
