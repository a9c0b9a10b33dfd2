package search

import (
	"encoding/binary"
	"errors"
	"slices"
	"strings"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
)

// node numbers a state of a game. Equal states have one node.
type node = int32

type nodeData struct {
	state    nat.Tuple
	options  options // nil until they are asked for
	game     int32
	value    int32 // or unknown, or open
	abridged bool  // its options are
}

const (
	unknown = -1
	open    = -2 // on the stack of the search for a value
)

// options is a flat list of what each move leaves: a count, then so many nodes.
type options []node

func (o options) next() (parts []node, rest options) { return o[1 : 1+o[0]], o[1+o[0]:] }

// knownGame is a game with the nodes of its states, by their keys.
type knownGame struct {
	Game
	nodes map[string]node
}

func (s *Search) indexOf(g Game) int32 {
	identity := g.Identity()
	index, known := s.indexes[identity]
	if !known {
		index = int32(len(s.games))
		s.indexes[identity] = index
		s.games = append(s.games, knownGame{g, map[string]node{}})
	}
	return index
}

// appendKey encodes a state. The lowest bit of each varint tells a small number
// from the length of a long one, so no two states share a key.
func appendKey(key []byte, state nat.Tuple) []byte {
	for _, n := range state {
		word, ok := n.Uint64()
		if ok && word < 1<<63 {
			key = binary.AppendUvarint(key, word<<1)
			continue
		}
		digits := n.Big().Bytes()
		key = binary.AppendUvarint(key, uint64(len(digits))<<1|1)
		key = append(key, digits...)
	}
	return key
}

// nodeOf returns the node of a state, making it if it is new.
func (s *Search) nodeOf(game int32, state nat.Tuple) node {
	known := &s.games[game]
	state = known.Simplest(state)
	s.key = appendKey(s.key[:0], state)
	s.steps += int64(len(s.key) / 16)
	id, found := known.nodes[string(s.key)]
	if !found {
		id = node(len(s.nodes))
		known.nodes[string(s.key)] = id
		s.nodes = append(s.nodes, nodeData{state: slices.Clone(state), game: game, value: unknown})
		s.bytes += int64(bytesPerNode + 16*len(state) + 2*len(s.key))
	}
	return id
}

// expand returns a node's options, asking the game once.
func (s *Search) expand(work *budget.Work, id node) (options, error) {
	known := s.nodes[id].options
	if known != nil {
		return known, nil
	}
	if work.Cancelled() { // a user's rules may be slow, however few steps they count for
		return nil, s.stopped(work)
	}
	game, found := s.nodes[id].game, options{}
	err := s.games[game].Options(work, s.nodes[id].state, func(left []nat.Tuple) error {
		bytesBefore := s.bytes
		found = append(found, node(len(left)))
		for _, state := range left {
			found = append(found, s.nodeOf(game, state))
		}
		// Large states count as steps too, so that the memory is checked in time.
		return s.spend(work, stepsPerOption+int(s.bytes-bytesBefore)/4096)
	})
	if _, abridged := errors.AsType[AbridgedError](err); abridged {
		s.nodes[id].abridged = true
	} else if err != nil {
		return nil, err
	}
	s.nodes[id].options = found
	s.bytes += int64(4 * cap(found))
	return found, nil
}

// cycle returns the error for a path of nodes whose last is also an earlier one.
func (s *Search) cycle(path []node) error {
	path = path[slices.Index(path, path[len(path)-1]):]
	return CycleError(s.games[s.nodes[path[0]].game], len(path), func(i int) string {
		return s.games[s.nodes[path[i]].game].Format(s.nodes[path[i]].state)
	})
}

// CycleError returns the error for a path of so many states, which a function writes, that ends where it began.
func CycleError(g Game, length int, write func(i int) string) error {
	const shownAtEachEnd = 8
	var states []string
	for i := range length {
		if i < shownAtEachEnd || i >= length-shownAtEachEnd {
			states = append(states, write(i))
		} else if i == shownAtEachEnd {
			states = append(states, "…")
		}
	}
	advice := g.CycleAdvice()
	if advice != "" {
		advice = " (" + advice + ")"
	}
	return fault.Invalid.Errorf("%s: the moves make a cycle, so the game need not end: %s%s",
		g.Name(), strings.Join(states, " -> "), advice)
}
