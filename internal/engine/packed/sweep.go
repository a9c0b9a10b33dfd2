package packed

import "slices"

// A search from the top reads most states twice, and keeps a path. Where it has shown that it
// will visit most of a box, it is quicker to sweep that from the bottom: each state then finds its
// moves known. The signs are asked for late enough that a wrong guess costs a bounded factor.

// sweepIsDue reports whether the search has fallen far by small steps, or has settled much by ranges alone.
func (s *Search) sweepIsDue() bool {
	const longestStep, shareOfALine, shareOfABox, rangedPerListed = 16, 64, 32, 16
	root, top := s.stateOf(s.frames[0]), s.stateOf(s.frames[len(s.frames)-1])
	if s.swept || len(root) == 0 || len(root) > widest || s.table.boxes[len(root)].index(root) < 0 {
		return false
	}
	if len(root) == 1 && len(top) == 1 {
		fall := root[0] - top[0]
		return fall > root[0]/shareOfALine && fall <= longestStep*s.dropped
	}
	settled := s.settled - s.settledBefore
	return settled > len(s.table.boxes[len(root)].cells)/shareOfABox && s.ranged > rangedPerListed*s.movesSeen
}

// sweep settles what it can of the states up to the root, and then starts on the root afresh.
// Some of those states may be out of reach, so their mistakes are not errors: the sweep just ends.
func (s *Search) sweep() error {
	const mostSkipped = 1000
	root := slices.Clone(s.stateOf(s.frames[0]))
	s.abandon()
	s.swept = true
	state := make([]int64, len(root))
	for skipped := 0; skipped < mostSkipped && !slices.Equal(state, root); advanceWithin(state, root) {
		if s.table.get(state) != unknown {
			continue
		}
		if err := s.look(); err != nil {
			return err
		}
		if s.readMoves(state) != nil {
			break
		}
		if cell, decided := s.conclude(); decided {
			s.settle(state, cell)
		} else {
			skipped++
		}
	}
	return s.enter(root)
}

// advanceWithin counts through the states whose numbers are at most those of another.
func advanceWithin(state, last []int64) {
	for i := len(state) - 1; i >= 0; i-- {
		if state[i] < last[i] {
			state[i]++
			return
		}
		state[i] = 0
	}
}
