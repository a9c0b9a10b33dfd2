package search

import (
	"encoding/binary"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/game"
)

type outcome uint8

const (
	unsettled outcome = iota
	pending           // on the stack
	won
	lost
)

// sumFrame is a sum under search, and the move that it has come to.
type sumFrame struct {
	key   string
	nodes []node
	index int     // the node that is being moved in
	rest  options // its untried options
	moved bool    // some move has been tried
}

// FirstWins says who wins a position. In misère play it searches whole sums,
// because nim values do not decide them. It stops at the first winning move.
func (s *Search) FirstWins(work *budget.Work, p game.Position, misere bool) (bool, error) {
	s.begin(work)
	var nodes []node
	for _, part := range p {
		t := s.tableOf(part.Game)
		for _, state := range part.States {
			nodes = append(nodes, s.intern(t, state))
		}
	}
	w := walk{Search: s, memo: s.sums[0], misere: misere}
	if misere {
		w.memo = s.sums[1]
	}
	defer func() {
		for _, frame := range w.stack {
			delete(w.memo, frame.key)
		}
	}()
	result, err := w.enter(work, nodes)
	for err == nil && len(w.stack) > 0 {
		result, err = w.step(work, result)
	}
	return result == won, err
}

type walk struct {
	*Search
	memo    map[string]outcome
	misere  bool
	stack   []sumFrame
	scratch []node
}

// enter returns the outcome of a sum if that is known, and otherwise pushes it.
func (w *walk) enter(work *budget.Work, nodes []node) (outcome, error) {
	if !w.misere && (len(nodes) != 1 || w.nodes[nodes[0]].value >= 0) {
		return w.byValues(work, nodes)
	}
	live := nodes[:0]
	for _, id := range nodes {
		all, err := w.expand(work, id)
		if err != nil {
			return 0, err
		}
		if len(all) > 0 {
			live = append(live, id)
		}
	}
	slices.Sort(live)
	w.key = w.key[:0]
	for _, id := range live {
		w.key = binary.AppendUvarint(w.key, uint64(id))
	}
	switch known := w.memo[string(w.key)]; known {
	case pending:
		return 0, w.cycleTo(string(w.key))
	case won, lost:
		return known, w.spend(work, 1+len(nodes)/4)
	}
	key := string(w.key)
	w.memo[key], w.stack = pending, append(w.stack, sumFrame{key: key, nodes: slices.Clone(live), index: -1})
	w.bytes += int64(bytesPerSum + len(key) + 4*len(live))
	return pending, w.spend(work, stepsPerOption+len(nodes)/4)
}

func (w *walk) byValues(work *budget.Work, nodes []node) (outcome, error) {
	sum := 0
	for _, id := range nodes {
		value, err := w.value(work, id)
		if err != nil {
			return 0, err
		}
		sum ^= value
	}
	if sum == 0 {
		return lost, nil
	}
	return won, nil
}

// step takes the outcome of the top sum's last try, and settles it or tries its next move.
func (w *walk) step(work *budget.Work, last outcome) (result outcome, err error) {
	top := &w.stack[len(w.stack)-1]
	for last != lost && len(top.rest) == 0 && top.index+1 < len(top.nodes) {
		if top.index++; top.index == 0 || top.nodes[top.index] != top.nodes[top.index-1] {
			if top.rest, err = w.expand(work, top.nodes[top.index]); err != nil {
				return 0, err
			}
		}
	}
	if last == lost || len(top.rest) == 0 {
		if result = lost; last == lost || w.misere && !top.moved {
			result = won
		}
		w.memo[top.key], w.stack = result, w.stack[:len(w.stack)-1]
		return result, nil
	}
	var parts []node
	parts, top.rest = top.rest.next()
	top.moved = true
	w.scratch = append(append(append(w.scratch[:0], top.nodes[:top.index]...), top.nodes[top.index+1:]...), parts...)
	return w.enter(work, w.scratch)
}

// cycleTo reports the states moved in since the stack was at the given sum.
func (w *walk) cycleTo(key string) error {
	var path []node
	for _, frame := range w.stack[slices.IndexFunc(w.stack, func(f sumFrame) bool { return f.key == key }):] {
		path = append(path, frame.nodes[frame.index])
	}
	return w.cycle(append(path, path[0]))
}
