// Package search solves any game exactly from its moves alone. It remembers each
// state, and keeps its own stack, so depth is no limit.
package search

import (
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
	Options(work *budget.Work, s nat.Tuple, visit func(left []nat.Tuple) error) error
	// Simplest returns one state for all that are known to have the same game tree.
	Simplest(s nat.Tuple) nat.Tuple
	// Name and Format write the game and a state for an error.
	Name() string
	Format(s nat.Tuple) string
}

// Search remembers the states that it has met. It is not safe for concurrent use.
// A question that fails leaves it ready for the next.
type Search struct {
	games   []knownGame
	indexes map[any]int32 // into games, by identity
	nodes   []nodeData
	// The outcomes of sums, by their sorted nodes.
	normalSums, misereSums map[string]outcome
	key                    []byte // scratch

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

// ReachedLimit reports whether err is a search that was too large.
func ReachedLimit(err error) bool {
	_, reached := errors.AsType[LimitError](err)
	return reached
}

// New returns an empty Search.
func New() *Search {
	return &Search{indexes: map[any]int32{}, normalSums: map[string]outcome{}, misereSums: map[string]outcome{}}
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
	if work.Cancelled() {
		return s.stopped(work)
	}
	full := s.bytes > work.Memory/2 // half is left for the garbage of making moves
	if full || s.steps > s.stopAt {
		return fault.Undecided.Advisef(fault.RaiseSteps, "%w", LimitError{s.positions(), full})
	}
	return nil
}

func (s *Search) positions() int { return len(s.nodes) + len(s.normalSums) + len(s.misereSums) }

func (s *Search) stopped(work *budget.Work) error {
	return work.Stopped("after a search of %d positions", s.positions())
}
