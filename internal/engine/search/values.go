package search

import (
	"errors"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/game"
)

// Value returns the nim value of a state.
func (s *Search) Value(work *budget.Work, g game.Game, state game.State) (int, error) {
	s.begin(work)
	return s.value(work, s.intern(s.tableOf(g), state))
}

// ValueIsCheap tries a short search for a state's value. It is false only if that
// was too short: who wins can then be found without visiting every position.
func (s *Search) ValueIsCheap(work *budget.Work, g game.Game, state game.State) bool {
	const short = 1 << 21
	s.stopAt = s.steps + short
	_, err := s.value(work, s.intern(s.tableOf(g), state))
	return !errors.Is(err, ErrLimit)
}

type valueFrame struct {
	id   node
	rest options // those that may still have a part of unknown value
}

func (s *Search) value(work *budget.Work, root node) (int, error) {
	var stack []valueFrame
	defer func() {
		for _, frame := range stack {
			s.nodes[frame.id].value = unknown
		}
	}()
	for next := root; s.nodes[root].value < 0; next = s.nextUnknown(&stack) {
		if next < 0 {
			continue
		}
		if s.nodes[next].value == open {
			var path []node
			for _, frame := range stack {
				path = append(path, frame.id)
			}
			return 0, s.cycle(append(path, next))
		}
		all, err := s.expand(work, next)
		if err != nil {
			return 0, err
		}
		s.nodes[next].value, stack = open, append(stack, valueFrame{next, all})
	}
	return int(s.nodes[root].value), nil
}

// nextUnknown returns an option of the top node that has no value yet. If there
// is none, it settles and pops that node and returns -1.
func (s *Search) nextUnknown(stack *[]valueFrame) node {
	top := &(*stack)[len(*stack)-1]
	for len(top.rest) > 0 {
		parts, rest := top.rest.next()
		for _, part := range parts {
			if s.nodes[part].value < 0 {
				return part
			}
		}
		top.rest = rest
	}
	n := &s.nodes[top.id]
	seen := make([]bool, len(n.options)+1)
	for rest := n.options; len(rest) > 0; {
		var parts []node
		parts, rest = rest.next()
		var sum int32
		for _, part := range parts {
			sum ^= s.nodes[part].value
		}
		if int(sum) < len(seen) {
			seen[sum] = true
		}
	}
	n.value = int32(slices.Index(seen, false))
	// Long lists would fill the memory, and are seldom wanted again.
	if len(n.options) > 512 {
		s.bytes, n.options = s.bytes-int64(4*cap(n.options)), nil
	}
	*stack = (*stack)[:len(*stack)-1]
	return -1
}
