// Package packed searches games whose states are a few machine words, at about the speed
// of a brute force that is written for one game.
//
// It keeps one cell for each state, and no moves: it reads them as the rules make them, and asks
// for them again if it had to search some first. Moves that form a range it does not read at all.
package packed

import (
	"errors"
	"math"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/engine/search"
)

// Rules is all that a search needs of a game.
type Rules interface {
	// Moves adds those from a state. It returns errors.ErrUnsupported if they do not fit words.
	Moves(work *budget.Work, state []int64, out *Moves) error
	// Endless returns an error if a long path between two states looks as if it will rise for ever.
	Endless(work *budget.Work, from, to []int64) error
	// Cycle returns the error for a path that ends where it began. Some of its states may be left out.
	Cycle(path [][]int64) error
	// TooMany returns the error for a state with more moves than can be searched.
	TooMany(state []int64, count int64) error
}

// Question is what a search finds out about each state: its entry.
type Question uint8

const (
	// Values asks for the nim value.
	Values Question = iota
	// Winners asks for 1 if the player to move wins, and otherwise 0.
	Winners
	// Lengths asks how many moves the game lasts, when the winner hurries and the loser delays.
	Lengths
)

// ErrSplits is returned when a move leaves several parts, and the question is not Values.
var ErrSplits = errors.New("a move leaves several parts")

// ErrNotListed is for moves that MovesTo leaves to its caller.
var ErrNotListed = errors.New("these moves are not listed here")

// Search remembers the entries that it has found. It is not safe for concurrent use.
// A question that fails leaves it ready for the next.
type Search struct {
	rules    Rules
	question Question
	misere   bool
	table    table
	held     func() int64
	reading

	// The frames are a path of open states, each one move from the one before. The stack
	// has each frame's state, and above that the states which it has yet to search.
	frames []frame
	stack  []int64
	// dropped counts the states of the path that have no frame.
	dropped int64
	swept   bool    // in the question at hand
	markers int     // how many frames come before a dropped part, when that was last looked at
	child   []int64 // scratch

	work             *budget.Work
	settled          int
	movesSeen        int64
	ranged           int64 // the moves that windows have stood for
	settledBefore    int   // the question at hand
	stopAt, nextLook int64 // in steps
}

type frame struct {
	at, arity int // of its state on the stack
	// again says that its moves must be read again, once what is above it has been searched.
	again bool
	// moves is how many have been read for it and for those it stands for, which are not to count twice.
	moves int64
	// dropped is how many states of the path, between it and the next frame, have none.
	dropped int64
}

// New returns an empty search. Misère play is not for Values. The function says how much
// memory is held by all the searches that share a limit with this one, itself included.
func New(rules Rules, question Question, misere bool, held func() int64) *Search {
	s := &Search{rules: rules, question: question, misere: misere, held: held}
	s.table.long = map[string]uint32{}
	s.moves.reader, s.reached = s, make([]uint32, 2*known)
	return s
}

// Bytes returns roughly how much memory the search holds.
func (s *Search) Bytes() int64 { return s.table.bytes() + s.windowBytes + 8*int64(cap(s.stack)) }

// Steps returns what the search has cost. One is about a nanosecond.
func (s *Search) Steps() int64 { return s.moves.Steps + s.table.steps }

// stepsPerByte is how many steps a question may take for each byte that it may use.
const stepsPerByte = 8

const noLastMove = 1 << 62

// Entry returns that of a state.
func (s *Search) Entry(work *budget.Work, state []int64) (uint32, error) {
	return s.entry(work, state, noLastMove, math.MaxInt64)
}

// CheapEntry is Entry, but it reaches its limit after so many moves.
func (s *Search) CheapEntry(work *budget.Work, state []int64, moves int64) (uint32, error) {
	return s.entry(work, state, s.movesSeen+moves, math.MaxInt64)
}

// EntryWithin is CheapEntry, with a limit on the steps. They stand for time, so from now on cache misses count too.
func (s *Search) EntryWithin(work *budget.Work, state []int64, steps int64) (uint32, error) {
	s.table.stepsPerMiss = stepsPerHash
	return s.entry(work, state, noLastMove-1, steps) // no bound on the moves, but still a cheap question
}

func (s *Search) entry(work *budget.Work, state []int64, lastMove, steps int64) (uint32, error) {
	if cell := s.table.get(state); cell >= known {
		return cell - known, nil
	}
	s.work, s.stopAt = work, s.Steps()+min(min(work.Memory, 1<<56)*stepsPerByte, steps)
	s.mostWaiting = int(min(1<<20, work.Memory/1024+1))
	s.swept, s.settledBefore = lastMove < noLastMove, s.settled // a cheap question never sweeps
	err := s.enter(state)
	const turnsPerCheck = 1 << 10
	for turn := 1; err == nil && len(s.frames) > 0; turn++ {
		switch {
		case s.movesSeen > lastMove:
			err = s.limit(false)
		case turn%turnsPerCheck == 0 && s.sweepIsDue():
			err = s.sweep()
		default:
			err = s.advance()
		}
	}
	if err != nil {
		s.abandon()
		return 0, err
	}
	return s.table.get(state) - known, nil
}

// abandon forgets the path.
func (s *Search) abandon() {
	for _, f := range s.frames {
		s.table.set(s.stateOf(f), unknown)
		s.movesSeen -= f.moves
	}
	s.frames, s.stack, s.dropped = s.frames[:0], s.stack[:0], 0
}

func (s *Search) stateOf(f frame) []int64 { return s.stack[f.at : f.at+f.arity] }

// advance searches the next state that the top frame waits for, or else settles that frame.
func (s *Search) advance() error {
	top := s.frames[len(s.frames)-1]
	if len(s.stack) == top.at+top.arity {
		s.child = append(s.child[:0], s.stateOf(top)...)
		s.frames, s.stack, s.dropped = s.frames[:len(s.frames)-1], s.stack[:top.at], s.dropped-top.dropped
		if !top.again {
			s.settle(s.child, lost)
			return nil
		}
		s.table.set(s.child, unknown)
		s.movesSeen -= top.moves
		return s.enter(s.child)
	}
	s.popChild()
	switch cell := s.table.get(s.child); cell {
	case unknown:
		return s.enter(s.child)
	case open:
		return s.cycleTo(s.child)
	default:
		s.moves.Steps += 4
		s.tellParent(cell)
		return s.look()
	}
}

// The cells of Winners.
const lost, won = known, known + 1

func (s *Search) settle(state []int64, cell uint32) {
	s.table.set(state, cell)
	s.settled++
	s.tellParent(cell)
}

// tellParent settles the top frame, if one of its moves has just been found to win.
func (s *Search) tellParent(cell uint32) {
	last := len(s.frames) - 1
	if s.question == Winners && cell == lost && last >= 0 && s.frames[last].dropped == 0 {
		parent := s.frames[last]
		s.table.set(s.stateOf(parent), won)
		s.settled++
		s.frames, s.stack = s.frames[:last], s.stack[:parent.at]
	}
}

// enter reads a state's moves, and settles it or gives it a frame.
func (s *Search) enter(state []int64) error {
	if err := s.look(); err != nil {
		return err
	}
	movesBefore := s.movesSeen
	if err := s.readMoves(state); err != nil {
		return err
	}
	if cell, decided := s.conclude(); decided {
		s.settle(state, cell)
		return nil
	}
	s.table.set(state, open)
	again := s.question != Winners || s.incomplete
	moves := s.movesSeen - movesBefore
	s.frames = append(s.frames, frame{at: len(s.stack), arity: len(state), again: again, moves: moves})
	s.stack = append(s.stack, state...)
	s.pushWaiting(state)
	return s.boundStack()
}

// look checks the limits now and then.
func (s *Search) look() error {
	const stepsPerLook = 1 << 14
	steps := s.Steps()
	if steps < s.nextLook && (s.table.used == 0 || !s.table.isCrowded()) {
		return nil
	}
	s.nextLook = steps + stepsPerLook
	s.work.Progress(s.positions(), 0)
	switch {
	case s.work.Cancelled():
		return s.work.Stopped("after a search of %d positions", s.positions())
	case s.room() < 0:
		return s.limit(true)
	case steps > s.stopAt:
		return s.limit(false)
	}
	return nil
}

// positions counts the states that are settled, and those on the path.
func (s *Search) positions() int { return s.settled + len(s.frames) + int(s.dropped) }

// room is the memory that is left. A quarter is kept for the rules and the collector.
func (s *Search) room() int64 { return s.work.Memory/4*3 - s.held() }

func (s *Search) limit(full bool) error {
	cause := search.LimitError{Positions: s.positions(), Full: full}
	return fault.Undecided.Advisef(fault.RaiseSteps, "%w", cause)
}

// boundStack drops the older half of a long path, but for its first state, which is searched
// afresh when its turn comes. So a path of any length takes little memory, and twice the time at worst.
//
// A cycle is still found: the frames that stay are open, and every lap leaves one of them.
func (s *Search) boundStack() error {
	const mostFrames = 1 << 14
	mostWords := 4 * s.mostWaiting
	first := s.firstWhole()
	if len(s.frames)-first < mostFrames && (len(s.stack) < mostWords || len(s.frames)-first < 4) {
		return nil
	}
	kept := (first + len(s.frames)) / 2
	marker := &s.frames[first]
	for _, f := range s.frames[first+1 : kept] {
		s.table.set(s.stateOf(f), unknown)
		marker.moves += f.moves
	}
	marker.again, marker.dropped = true, int64(kept-first)
	s.dropped += marker.dropped
	gapStart, gapEnd := marker.at+marker.arity, s.frames[kept].at
	s.stack = slices.Delete(s.stack, gapStart, gapEnd)
	s.frames = slices.Delete(s.frames, first+1, kept)
	for i := first + 1; i < len(s.frames); i++ {
		s.frames[i].at -= gapEnd - gapStart
	}
	if s.dropped < search.LongPath {
		return nil
	}
	return s.rules.Endless(s.work, s.stateOf(s.frames[0]), s.stateOf(s.frames[len(s.frames)-1]))
}

// firstWhole returns the first frame after which none has been dropped. All before it are such markers.
func (s *Search) firstWhole() int {
	s.markers = min(s.markers, len(s.frames))
	for s.markers > 0 && s.frames[s.markers-1].dropped == 0 {
		s.markers--
	}
	for s.markers < len(s.frames) && s.frames[s.markers].dropped > 0 {
		s.markers++
	}
	return s.markers
}

func (s *Search) cycleTo(state []int64) error {
	first := slices.IndexFunc(s.frames, func(f frame) bool { return slices.Equal(s.stateOf(f), state) })
	var path [][]int64
	for _, f := range s.frames[first:] {
		path = append(path, s.stateOf(f))
		if f.dropped > 1 {
			path = append(path, nil)
		}
	}
	return s.rules.Cycle(append(path, state))
}

// MovesTo calls yield with the parts of each move after which the entries come to the
// wanted one: their XOR for Values, and otherwise the one entry. It searches every move.
// It returns ErrNotListed for a state with fewer moves than the given number, or with abridged ones.
func (s *Search) MovesTo(
	work *budget.Work, state []int64, wanted uint32, fewest int64, yield func(parts [][]int64),
) error {
	var all Moves
	if err := s.rules.Moves(work, state, &all); err != nil {
		return err
	}
	if all.Abridged || all.Count(fewest) < fewest {
		return ErrNotListed
	}
	for parts := range all.All {
		if work.Cancelled() {
			return work.Stopped("while looking for winning moves")
		}
		var sum uint32
		if len(parts) != 1 && s.question != Values {
			return ErrNotListed
		}
		for _, part := range parts {
			entry, err := s.Entry(work, part)
			if err != nil {
				return err
			}
			sum ^= entry
		}
		if sum == wanted {
			yield(parts)
		}
	}
	return nil
}
