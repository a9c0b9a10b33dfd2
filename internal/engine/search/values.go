package search

import (
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/nat"
)

// Value returns the nim value of a state. It visits every state below that one.
func (s *Search) Value(work *budget.Work, g Game, state nat.Tuple) (int, error) {
	s.begin(work)
	return s.value(work, s.nodeOf(s.indexOf(g), state))
}

// CheapMoves is how many moves CheapValue looks at.
const CheapMoves = 1 << 19

// CheapValue is Value with few steps allowed. If it reaches that limit, who wins may
// still be found without visiting every position.
func (s *Search) CheapValue(work *budget.Work, g Game, state nat.Tuple) (int, error) {
	const fewSteps = stepsPerOption * CheapMoves
	s.stopAt = s.steps + fewSteps
	return s.value(work, s.nodeOf(s.indexOf(g), state))
}

// valueFrame is a node whose value waits for those of its options.
type valueFrame struct {
	id   node
	rest options // those that may still have a part of unknown value
}

// value goes depth first. The open nodes are just those on the stack, each one
// move from the one before, so to meet an open node is to have found a cycle.
func (s *Search) value(work *budget.Work, root node) (int, error) {
	var stack []valueFrame
	defer func() {
		for _, frame := range stack {
			s.nodes[frame.id].value = unknown
		}
	}()
	for next := root; s.nodes[root].value < 0; {
		if s.nodes[next].value == open {
			return 0, s.cycleOnStack(stack, next)
		}
		all, err := s.expand(work, next)
		if err != nil {
			return 0, s.blame(work, err, root, next)
		}
		if err := s.checkPath(work, len(stack), root, next); err != nil {
			return 0, err
		}
		s.nodes[next].value = open
		stack = append(stack, valueFrame{next, all})
		next, stack = s.settleReady(stack)
	}
	return int(s.nodes[root].value), nil
}

// settleReady settles and pops nodes until the top one has an option with no
// value, which it returns, or until the stack is empty.
func (s *Search) settleReady(stack []valueFrame) (next node, rest []valueFrame) {
	for len(stack) > 0 {
		top := &stack[len(stack)-1]
		for len(top.rest) > 0 {
			parts, later := top.rest.next()
			for _, part := range parts {
				if s.nodes[part].value < 0 {
					return part, stack
				}
			}
			top.rest = later
		}
		s.settle(&s.nodes[top.id])
		stack = stack[:len(stack)-1]
	}
	return 0, stack
}

// settle gives a node the least value that none of its options has. That is at
// most the number of options, so larger values need no mark.
func (s *Search) settle(n *nodeData) {
	const longestKept = 512
	reached := make([]bool, len(n.options)+1)
	for rest := n.options; len(rest) > 0; {
		var parts []node
		parts, rest = rest.next()
		var sum int32
		for _, part := range parts {
			sum ^= s.nodes[part].value
		}
		if int(sum) < len(reached) {
			reached[sum] = true
		}
	}
	n.value = int32(slices.Index(reached, false))
	// Long lists would fill the memory, and are seldom wanted again.
	if len(n.options) > longestKept {
		s.bytes -= int64(4 * cap(n.options))
		n.options = nil
	}
}

func (s *Search) cycleOnStack(stack []valueFrame, again node) error {
	var path []node
	for _, frame := range stack {
		path = append(path, frame.id)
	}
	return s.cycle(append(path, again))
}
