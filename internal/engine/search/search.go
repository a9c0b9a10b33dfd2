// Package search solves any game exactly from its moves alone. It remembers each
// state, and keeps its own stack, so depth is no limit.
package search

import (
	"cmp"
	"errors"
	"fmt"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
)

// Game is all that a search needs of a set of rules.
type Game interface {
	// Identity returns a comparable value that is equal just for the same rules.
	Identity() any
	// Options calls visit with the independent states that each move leaves, until it fails.
	// If it has left out pairs of equal states, it then returns an AbridgedError.
	Options(work *budget.Work, s nat.Tuple, visit func(left []nat.Tuple) error) error
	// Simplest returns one state for all that are known to have the same game tree.
	Simplest(s nat.Tuple) nat.Tuple
	// Name and Format write the game and a state for an error.
	Name() string
	Format(s nat.Tuple) string
	// Endless returns an error if a long path between two states looks as if it will rise for ever.
	Endless(work *budget.Work, from, to nat.Tuple) error
	// CycleAdvice says how to allow a cycle, or is empty.
	CycleAdvice() string
}

// Search remembers the states that it has met. It is not safe for concurrent use.
// A question that fails leaves it ready for the next.
type Search struct {
	games   []knownGame
	indexes map[any]int32 // into games, by identity
	nodes   []nodeData
	// The outcomes of sums, by their sorted nodes.
	normalSums, misereSums       map[string]outcome
	normalLengths, misereLengths map[string]int32
	fates                        map[fateKey]Fate
	key                          []byte // scratch

	bytes  int64 // held
	steps  int64 // spent on all questions
	stopAt int64 // the value of steps at which the present question gives up
}

// The costs that count against the limits.
const (
	bytesPerNode   = 200
	bytesPerSum    = 64
	stepsPerOption = 4
	bytesPerStep   = 32 // so that more memory allows more steps too
)

// LimitError is the cause of a search that was too large.
type LimitError struct {
	Positions int
	Full      bool // the memory ran out, rather than the steps
}

func (e LimitError) Error() string {
	return fmt.Sprintf("no theorem covers this, and the search reached its limit after %d positions", e.Positions)
}

// AbridgedError comes with options from which pairs of equal states have been left out. That
// changes no nim value, so it is an error only for a question that needs the whole sum.
type AbridgedError struct {
	// Whole says in words what such an option leaves, by its index.
	Whole map[int]string
}

func (AbridgedError) Error() string {
	return "a move leaves too many copies to list, and pairs of them cancel only for who wins in normal play"
}

// ReachedLimit reports whether err is a search that was too large.
func ReachedLimit(err error) bool {
	_, reached := errors.AsType[LimitError](err)
	return reached
}

// New returns an empty Search.
func New() *Search {
	return &Search{
		indexes:       map[any]int32{},
		normalSums:    map[string]outcome{},
		misereSums:    map[string]outcome{},
		normalLengths: map[string]int32{},
		misereLengths: map[string]int32{},
		fates:         map[fateKey]Fate{},
	}
}

// Bytes returns roughly how much memory the search holds.
func (s *Search) Bytes() int64 { return s.bytes }

// Games returns how many games the search has met.
func (s *Search) Games() int { return len(s.games) }

// MovesSeen returns roughly how many moves the search has looked at.
func (s *Search) MovesSeen() int64 { return s.steps / stepsPerOption }

// begin gives a new question its allowance of steps.
func (s *Search) begin(work *budget.Work) { s.stopAt = s.steps + work.Memory/bytesPerStep }

// spend counts steps, and now and then checks the limits.
func (s *Search) spend(work *budget.Work, steps int) error {
	const checkEvery = 1 << 12
	before := s.steps
	s.steps += int64(steps)
	if before/checkEvery == s.steps/checkEvery {
		return nil
	}
	work.Progress(s.positions(), 0)
	if work.Cancelled() {
		return s.stopped(work)
	}
	full := s.bytes > work.Memory/2 // half is left for the garbage of making moves
	if full || s.steps > s.stopAt {
		return fault.Undecided.Advisef(fault.RaiseSteps, "%w", LimitError{s.positions(), full})
	}
	return nil
}

func (s *Search) positions() int {
	return len(s.nodes) + len(s.normalSums) + len(s.misereSums) + len(s.normalLengths) + len(s.misereLengths)
}

func (s *Search) stopped(work *budget.Work) error {
	return work.Stopped("after a search of %d positions", s.positions())
}

// blame returns a better reason, if there is one, for a search that reached
// its limit on the way from one node to another.
func (s *Search) blame(work *budget.Work, err error, from, to node) error {
	if !ReachedLimit(err) || s.nodes[from].game != s.nodes[to].game {
		return err
	}
	return cmp.Or(s.games[s.nodes[to].game].Endless(work, s.nodes[from].state, s.nodes[to].state), err)
}

// LongPath is the depth from which a search asks, now and then, whether its path will rise for ever.
const LongPath = 1 << 18

func (s *Search) checkPath(work *budget.Work, depth int, from, to node) error {
	// Large numbers fill the memory far sooner.
	const longForLarge, largeBits, hugeBits = 1 << 12, 64, 1 << 16
	bits := s.nodes[to].state.Largest().BitLen()
	isDue := depth%LongPath == 0 || depth%longForLarge == 0 && bits > largeBits ||
		bits > hugeBits && bits/16 > s.nodes[from].state.Largest().BitLen()
	if depth == 0 || !isDue || s.nodes[from].game != s.nodes[to].game {
		return nil
	}
	return s.games[s.nodes[to].game].Endless(work, s.nodes[from].state, s.nodes[to].state)
}
