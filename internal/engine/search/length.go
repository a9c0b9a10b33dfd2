package search

import (
	"slices"

	"example.com/takeaway/internal/base/budget"
)

// Length returns how many moves a sum lasts, when the winner hurries and the loser delays.
// That does not follow from its parts, so it visits every sum below this one.
//
// Whoever makes the last move wins, or in misère play loses, so a length also says who wins.
func (s *Search) Length(work *budget.Work, sum []Part, misere bool) (int, error) {
	s.begin(work)
	m := measurer{walk: walk{Search: s, work: work}, misere: misere, lengths: s.normalLengths}
	if misere {
		m.lengths = s.misereLengths
	}
	defer func() {
		for _, frame := range m.stack {
			delete(m.lengths, frame.key)
		}
	}()
	length, err := m.enter(s.nodesOf(sum))
	for err == nil && len(m.stack) > 0 {
		length, err = m.step(length)
	}
	return int(length), m.blame(err)
}

// measurer is a walk for lengths.
type measurer struct {
	walk
	misere  bool
	lengths map[string]int32 // open for the sums on the stack
	best    []bestMoves      // by frame
}

// bestMoves is the least length of a lost sum that a move leaves, and the greatest of any. Either may be unknown.
type bestMoves struct{ quickestWin, longest int32 }

// enter returns the length of a sum if that is known, and otherwise pushes it and returns open.
func (m *measurer) enter(nodes []node) (int32, error) {
	live, err := m.keyOf(nodes, true)
	if err != nil {
		return 0, err
	}
	length, found := m.lengths[string(m.key)]
	switch {
	case length == open:
		return 0, m.cycleTo(string(m.key))
	case found:
		return length, m.spend(m.work, 1+len(nodes)/4)
	}
	key := string(m.key)
	m.lengths[key] = open
	m.stack = append(m.stack, sumFrame{key: key, nodes: slices.Clone(live), index: -1})
	m.best = append(m.best, bestMoves{unknown, unknown})
	m.bytes += int64(bytesPerSum + len(key) + 4*len(live))
	return open, m.spend(m.work, stepsPerOption+len(nodes)/4)
}

// step takes the length of the top sum's last try, and settles it or tries its next move.
func (m *measurer) step(lastTry int32) (int32, error) {
	last := len(m.stack) - 1
	top, best := &m.stack[last], &m.best[last]
	if lastTry != open {
		best.longest = max(best.longest, lastTry)
		isLost := (lastTry%2 == 0) != m.misere
		if isLost && (best.quickestWin == unknown || lastTry < best.quickestWin) {
			best.quickestWin = lastTry
		}
	}
	if err := m.findUntried(top); err != nil {
		return 0, err
	}
	if len(top.rest) > 0 {
		return m.enter(m.tryNext(top))
	}
	length := best.longest + 1
	if best.quickestWin != unknown {
		length = best.quickestWin + 1
	}
	m.lengths[top.key] = length
	m.stack, m.best = m.stack[:last], m.best[:last]
	return length, nil
}
