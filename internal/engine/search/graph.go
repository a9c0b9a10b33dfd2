// Package search solves any game exactly from its moves alone. It remembers each
// state, and keeps its own stack, so depth is no limit.
package search

import (
	"encoding/binary"
	"errors"
	"slices"
	"strings"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/game"
)

// Search remembers the states that it has met. It is not safe for concurrent use.
type Search struct {
	games []game.Game
	ids   map[any]map[string]node // by game, then by encoded state
	nodes []nodeData
	sums  [2]map[string]outcome // of sorted nodes, in normal and misère play
	key   []byte

	bytes, steps int64 // held, and spent in all
	stopAt       int64 // the value of steps at which the present question gives up
}

type node = int32

type nodeData struct {
	state   game.State
	options options // nil until they are asked for
	game    int32
	value   int32 // or unknown, or open while it is on the stack
}

const unknown, open = -1, -2

// options is a flat list of what each move leaves: a count, then so many nodes.
type options []node

func (o options) next() (parts []node, rest options) { return o[1 : 1+o[0]], o[1+o[0]:] }

// The costs that count against the limits.
const (
	bytesPerNode   = 200
	bytesPerSum    = 64
	stepsPerOption = 4
	bytesPerStep   = 32 // so that --memory raises both limits
)

// ErrLimit is the cause of a search that was too large.
var ErrLimit = errors.New("if the heaps are not far larger than that, raise --memory, which also allows more steps")

// New returns an empty Search.
func New() *Search {
	return &Search{ids: map[any]map[string]node{}, sums: [2]map[string]outcome{{}, {}}}
}

// Bytes returns roughly how much memory the search holds.
func (s *Search) Bytes() int64 { return s.bytes }

// Work returns how many moves the search has looked at, roughly.
func (s *Search) Work() int64 { return s.steps / stepsPerOption }

// begin gives a new question its allowance of steps.
func (s *Search) begin(work *budget.Work) {
	s.stopAt = s.steps + work.Memory/bytesPerStep
}

// spend counts steps, and now and then checks the limits.
func (s *Search) spend(work *budget.Work, steps int) error {
	const checkEvery = 1 << 12
	before := s.steps
	if s.steps += int64(steps); before/checkEvery == s.steps/checkEvery {
		return nil
	}
	positions := len(s.nodes) + len(s.sums[0]) + len(s.sums[1])
	if work.Cancelled() {
		return work.Stopped("after a search of %d positions", positions)
	}
	// Half is left for the garbage that making moves leaves.
	if s.steps > s.stopAt || s.bytes > work.Memory/2 {
		return fault.Undecided.Errorf("no theorem covers this, and the search reached its limit after %d positions: %w", positions, ErrLimit)
	}
	return nil
}

// table is the known states of one game.
type table struct {
	game int32
	ids  map[string]node
}

func (s *Search) tableOf(g game.Game) table {
	identity := game.Identity(g)
	if s.ids[identity] == nil {
		s.ids[identity], s.games = map[string]node{}, append(s.games, g)
	}
	index := slices.IndexFunc(s.games, func(known game.Game) bool { return game.Identity(known) == identity })
	return table{int32(index), s.ids[identity]}
}

func (s *Search) intern(t table, state game.State) node {
	if simplifier, ok := s.games[t.game].(game.Simplifier); ok {
		state = simplifier.Simplest(state)
	}
	s.key = s.key[:0]
	for _, n := range state {
		if word, ok := n.Uint64(); ok && word < 1<<63 {
			s.key = binary.AppendUvarint(s.key, word<<1)
		} else {
			digits := n.Big().Bytes()
			s.key = append(binary.AppendUvarint(s.key, uint64(len(digits))<<1|1), digits...)
		}
	}
	id, known := t.ids[string(s.key)]
	if !known {
		id = node(len(s.nodes))
		t.ids[string(s.key)] = id
		s.nodes = append(s.nodes, nodeData{state: slices.Clone(state), game: t.game, value: unknown})
		s.bytes += int64(bytesPerNode + 16*len(state) + 2*len(s.key))
	}
	s.steps += int64(len(s.key) / 16)
	return id
}

// expand returns a node's options, asking the game once.
func (s *Search) expand(work *budget.Work, id node) (options, error) {
	n := s.nodes[id]
	if n.options != nil {
		return n.options, nil
	}
	rules, found, before := s.games[n.game], options{}, s.bytes
	t := s.tableOf(rules)
	add := func(left []game.State) error {
		found = append(found, node(len(left)))
		for _, state := range left {
			found = append(found, s.intern(t, state))
		}
		return s.spend(work, stepsPerOption+int(s.bytes-before)/4096)
	}
	if custom, ok := rules.(game.Custom); ok {
		all, err := custom.Options(work, n.state)
		for i := 0; err == nil && i < len(all); i++ {
			before = s.bytes
			err = add(all[i])
		}
		if err != nil {
			return nil, err
		}
	} else {
		for move := range rules.Moves(n.state) {
			before = s.bytes
			if err := add(move.Left); err != nil {
				return nil, err
			}
		}
	}
	s.nodes[id].options = found
	s.bytes += int64(4 * cap(found))
	return found, nil
}

// cycle returns the error for a path of nodes whose last is also an earlier one.
func (s *Search) cycle(path []node) error {
	const shown = 8
	path = path[slices.Index(path, path[len(path)-1]):]
	var texts []string
	for i, id := range path {
		if i < shown || i >= len(path)-shown {
			texts = append(texts, game.Alone(s.games[s.nodes[id].game], s.nodes[id].state).Heaps())
		} else if i == shown {
			texts = append(texts, "…")
		}
	}
	return fault.Invalid.Errorf("%s: the moves make a cycle, so the game need not end: %s", s.games[s.nodes[path[0]].game].Name(), strings.Join(texts, " -> "))
}
