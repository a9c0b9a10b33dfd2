package search

import (
	"encoding/binary"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
)

type outcome uint8

const (
	unsettled outcome = iota
	pending           // on the stack
	won
	lost
)

// Part is a game with some of its states, as part of a sum.
type Part struct {
	Game   Game
	States []nat.Tuple
}

// FirstWins says who wins a sum. It stops at the first winning move, so it may
// visit far fewer states than Value. In misère play it searches whole sums,
// because nim values do not decide them.
func (s *Search) FirstWins(work *budget.Work, sum []Part, misere bool) (bool, error) {
	s.begin(work)
	w := walk{Search: s, work: work, known: s.normalSums, misere: misere}
	if misere {
		w.known = s.misereSums
	}
	defer func() {
		for _, frame := range w.stack {
			delete(w.known, frame.key)
		}
	}()
	result, err := w.enter(s.nodesOf(sum))
	for err == nil && len(w.stack) > 0 {
		result, err = w.step(result)
		if err == nil && result == pending {
			err = w.checkTop()
		}
	}
	return result == won, w.blame(err)
}

func (s *Search) nodesOf(sum []Part) (nodes []node) {
	for _, part := range sum {
		game := s.indexOf(part.Game)
		for _, state := range part.States {
			nodes = append(nodes, s.nodeOf(game, state))
		}
	}
	return nodes
}

// blame is Search.blame for a walk that has kept to one state at a time.
func (w *walk) blame(err error) error {
	if from, to, found := w.ends(); found {
		return w.Search.blame(w.work, err, from, to)
	}
	return err
}

// checkTop is checkPath for such a walk.
func (w *walk) checkTop() error {
	if from, to, found := w.ends(); found {
		return w.checkPath(w.work, len(w.stack), from, to)
	}
	return nil
}

func (w *walk) ends() (from, to node, found bool) {
	if len(w.stack) == 0 || len(w.stack[0].nodes) != 1 || len(w.stack[len(w.stack)-1].nodes) != 1 {
		return 0, 0, false
	}
	return w.stack[0].nodes[0], w.stack[len(w.stack)-1].nodes[0], true
}

// walk is one depth-first search for a winner. The pending sums are just those on
// its stack, each one move from the one before.
type walk struct {
	*Search
	work    *budget.Work
	known   map[string]outcome
	misere  bool
	stack   []sumFrame
	scratch []node
}

// sumFrame is a sum under search, and the move that it has come to.
type sumFrame struct {
	key   string
	nodes []node
	index int     // the node that is being moved in
	rest  options // its untried options
	moved bool    // some move has been tried
}

// enter returns the outcome of a sum if that is known, and otherwise pushes it.
// It reorders the nodes.
func (w *walk) enter(nodes []node) (outcome, error) {
	if !w.misere && (len(nodes) != 1 || w.nodes[nodes[0]].value >= 0) {
		return w.byValues(nodes)
	}
	live, err := w.keyOf(nodes, w.misere)
	if err != nil {
		return unsettled, err
	}
	switch known := w.known[string(w.key)]; known {
	case pending:
		return unsettled, w.cycleTo(string(w.key))
	case won, lost:
		return known, w.spend(w.work, 1+len(nodes)/4)
	}
	key := string(w.key)
	w.known[key] = pending
	w.stack = append(w.stack, sumFrame{key: key, nodes: slices.Clone(live), index: -1})
	w.bytes += int64(bytesPerSum + len(key) + 4*len(live))
	return pending, w.spend(w.work, stepsPerOption+len(nodes)/4)
}

// keyOf puts the key of a sum in w.key, and returns the nodes that have a move, reordered in place.
// Neither the order of the parts nor a part with no move matters to a sum.
func (w *walk) keyOf(nodes []node, needsEveryPart bool) (live []node, err error) {
	live = nodes[:0]
	for _, id := range nodes {
		all, err := w.expand(w.work, id)
		if err != nil {
			return nil, err
		}
		if needsEveryPart && w.nodes[id].abridged {
			return nil, fault.Undecided.Errorf("%w", AbridgedError{})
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
	return live, nil
}

// byValues applies the Sprague–Grundy theorem.
func (w *walk) byValues(nodes []node) (outcome, error) {
	sum := 0
	for _, id := range nodes {
		value, err := w.value(w.work, id)
		if err != nil {
			return unsettled, err
		}
		sum ^= value
	}
	if sum == 0 {
		return lost, nil
	}
	return won, nil
}

// step takes the outcome of the top sum's last try, and settles it or tries its next move.
func (w *walk) step(lastTry outcome) (outcome, error) {
	if lastTry == lost {
		return w.pop(won), nil
	}
	top := &w.stack[len(w.stack)-1]
	if err := w.findUntried(top); err != nil {
		return unsettled, err
	}
	switch {
	case len(top.rest) > 0:
	case w.misere && !top.moved:
		return w.pop(won), nil
	default:
		return w.pop(lost), nil
	}
	return w.enter(w.tryNext(top))
}

// tryNext returns the sum that a frame's next move leaves.
func (w *walk) tryNext(top *sumFrame) []node {
	var parts []node
	parts, top.rest = top.rest.next()
	top.moved = true
	w.scratch = append(w.scratch[:0], top.nodes[:top.index]...)
	w.scratch = append(w.scratch, top.nodes[top.index+1:]...)
	w.scratch = append(w.scratch, parts...)
	return w.scratch
}

// findUntried moves on to a node that has untried options, if any has. Of equal nodes it tries one.
func (w *walk) findUntried(top *sumFrame) (err error) {
	for err == nil && len(top.rest) == 0 && top.index+1 < len(top.nodes) {
		top.index++
		if top.index == 0 || top.nodes[top.index] != top.nodes[top.index-1] {
			top.rest, err = w.expand(w.work, top.nodes[top.index])
		}
	}
	return err
}

func (w *walk) pop(result outcome) outcome {
	last := len(w.stack) - 1
	w.known[w.stack[last].key] = result
	w.stack = w.stack[:last]
	return result
}

// cycleTo reports the states moved in since the stack was at the given sum.
func (w *walk) cycleTo(key string) error {
	first := slices.IndexFunc(w.stack, func(f sumFrame) bool { return f.key == key })
	var path []node
	for _, frame := range w.stack[first:] {
		path = append(path, frame.nodes[frame.index])
	}
	return w.cycle(append(path, path[0]))
}
