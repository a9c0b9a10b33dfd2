package packed

import (
	"math"
	"math/bits"
	"slices"
)

// reading is what has been learnt from the moves of one state.
type reading struct {
	moves Moves
	state []int64

	anyMove   bool
	foundLoss bool // for Winners
	// For Values, an entry has been reached if its place in reached holds the stamp, or a window has it.
	reached []uint32
	stamp   uint32
	inView  []*window
	// For Lengths, the cells of the shortest lost state and of the longest state.
	quickest, longest uint32

	waiting   []int64
	waitingAt []int
	// mostWaiting bounds the words that one state leaves waiting. The rest are found when it is read again.
	mostWaiting int
	incomplete  bool // more states wait than are listed

	runs    int  // so far
	boxGrew bool // so that the moves must be read again
	failure error

	windows     map[windowKey]*window
	windowBytes int64

	cells, more [chunk]uint32 // scratch
	numbers     []int64
	part        []int64
}

// chunk is how many moves are looked up at a time.
const chunk = 256

func (s *Search) beginReading() {
	s.anyMove, s.foundLoss, s.incomplete, s.failure = false, false, false, nil
	s.waiting, s.waitingAt, s.inView = s.waiting[:0], s.waitingAt[:0], s.inView[:0]
	s.quickest, s.longest, s.runs, s.boxGrew = math.MaxUint32, 0, 0, false
	s.stamp++
	if s.stamp == 0 {
		clear(s.reached)
		s.stamp++
	}
}

// readMoves reads them again if a box had to grow for them.
func (s *Search) readMoves(state []int64) error {
	s.state = state
	if len(state) > 0 && len(state) <= widest {
		s.growIfDue(len(state))
	}
	for {
		s.moves.Clear()
		if err := s.rules.Moves(s.work, state, &s.moves); err != nil {
			return err
		}
		s.moves.PassOn()
		if s.failure != nil || !s.boxGrew {
			return s.failure
		}
	}
}

func (s *Search) growIfDue(arity int) bool {
	b := &s.table.boxes[arity]
	if b.misses <= b.nextCheck || !s.table.grow(arity, s.room()+s.windowBytes, s.settled) {
		return false
	}
	s.windows, s.windowBytes = nil, 0
	return true
}

// carefulMoves is how many moves a search reads before it may stop in the midst of a list.
// Until then, a mistake in the rules is met wherever in a list it is.
const carefulMoves = 1 << 24

// read takes in some moves, and reports whether no more are needed.
func (s *Search) read() (enough bool) {
	if s.moves.Abridged && s.question != Values {
		s.failure = ErrSplits
	}
	for _, b := range s.moves.Batches {
		if s.foundLoss || s.failure != nil || s.boxGrew {
			s.movesSeen += b.Count
			continue
		}
		s.anyMove = true
		numbers := s.moves.Numbers[b.From:b.To]
		switch {
		case b.Layout == Loose:
			s.readLoose(numbers)
		case b.Parts > 1 && s.question != Values:
			s.failure = ErrSplits
		case b.Layout == Columns:
			s.readColumns(b, numbers)
		default:
			s.readRun(b, numbers)
		}
	}
	return s.foundLoss && s.movesSeen > carefulMoves || s.failure != nil || s.boxGrew
}

func (s *Search) readLoose(numbers []int64) {
	s.moves.Steps += int64(len(numbers))
	line := s.table.boxes[1].cells
	for len(numbers) > 0 && !s.foundLoss {
		s.movesSeen++
		parts := numbers[0]
		if parts == 1 && numbers[1] == 1 && numbers[2] < int64(len(line)) && line[numbers[2]] >= known {
			s.note(line[numbers[2]])
			numbers = numbers[3:]
			continue
		}
		if parts > 1 && s.question != Values {
			s.failure = ErrSplits
			return
		}
		numbers = numbers[1:]
		sum, allKnown := uint32(0), true
		for range parts {
			cell := s.lookUp(numbers[1 : 1+numbers[0]])
			sum, allKnown = sum^(cell-known), allKnown && cell >= known
			numbers = numbers[1+numbers[0]:]
		}
		if parts == 0 {
			sum = s.endEntry()
		}
		if allKnown {
			s.note(sum + known)
		}
	}
}

// lookUp returns a state's cell, and has the state wait if that is not known.
func (s *Search) lookUp(state []int64) uint32 {
	cell := s.table.get(state)
	if cell < known {
		s.wait(state)
	}
	return cell
}

// endEntry is that of a state with no move.
func (s *Search) endEntry() uint32 {
	if s.question == Winners && s.misere {
		return 1
	}
	return 0
}

// note takes in the known cell of one move.
func (s *Search) note(cell uint32) {
	switch s.question {
	case Values:
		s.reached[cell] = s.stamp
	case Winners:
		s.foundLoss = s.foundLoss || cell == lost
	case Lengths:
		// Whoever makes the last move wins, or in misère play loses.
		if isEven := cell%2 == known%2; isEven != s.misere {
			s.quickest = min(s.quickest, cell)
		}
		s.longest = max(s.longest, cell)
	}
}

func (s *Search) noteAll(cells []uint32) {
	switch s.question {
	case Values:
		reached, stamp := s.reached, s.stamp
		for _, cell := range cells {
			reached[cell] = stamp
		}
	case Winners:
		s.foundLoss = s.foundLoss || slices.Contains(cells, lost)
	case Lengths:
		for _, cell := range cells {
			if cell >= known {
				s.note(cell)
			}
		}
	}
}

// readColumns looks up a chunk of one part of the moves at a time: first in the box, in a
// tight loop, and then one by one wherever that has nothing.
func (s *Search) readColumns(b Batch, numbers []int64) {
	s.movesSeen += b.Count
	s.moves.Steps += b.Count * int64(b.Parts)
	areHeaps := b.Parts == 1 && b.Arity == 1
	if s.question == Values && areHeaps && markHeaps(s.reached, s.stamp, s.table.boxes[1].cells, numbers) {
		return
	}
	for first := int64(0); first < b.Count && !s.foundLoss; first += chunk {
		count := min(chunk, b.Count-first)
		for part := range b.Parts {
			cells := s.cellsFor(part, count)
			start := int64(part*b.Arity)*b.Count + first
			columns := numbers[start:]
			if s.table.gatherOutside(cells, columns, b.Arity, b.Count) {
				s.fillGaps(cells, b, numbers, first, part, true)
			} else if !s.table.gather(cells, columns, b.Arity, b.Count) {
				s.fillGaps(cells, b, numbers, first, part, false)
			}
			s.fold(part, count)
		}
		s.noteChunk(count)
	}
}

func (s *Search) cellsFor(part int, count int64) []uint32 {
	if part == 0 {
		return s.cells[:count]
	}
	return s.more[:count]
}

// fold XORs the entries of a later part into those of the first.
func (s *Search) fold(part int, count int64) {
	if part == 0 || len(s.waiting) > 0 {
		return
	}
	sums, more := s.cells[:count], s.more[:count]
	for i, cell := range more {
		sums[i] = known + ((sums[i] - known) ^ (cell - known))
	}
}

// noteChunk does nothing once a state waits, unless the question can be answered without that.
func (s *Search) noteChunk(count int64) {
	if len(s.waiting) == 0 || s.question == Winners {
		s.noteAll(s.cells[:count])
	}
}

// fillGaps looks up the states whose cells are not known, wherever they have not been sought yet.
func (s *Search) fillGaps(cells []uint32, b Batch, numbers []int64, first int64, part int, wereHashed bool) {
	if s.question == Winners && slices.Contains(cells, lost) {
		return
	}
	for i, cell := range cells {
		if cell >= known {
			continue
		}
		s.table.steps += s.table.stepsPerMiss / 2
		s.part = b.appendPart(s.part[:0], numbers, first+int64(i), part)
		if wereHashed && s.table.boxes[b.Arity].index(s.part) < 0 {
			s.wait(s.part)
			continue
		}
		cells[i] = s.lookUp(s.part)
		if s.question == Winners && cells[i] == lost {
			return
		}
	}
}

// conclude returns the cell of the state that has been read, unless some of its moves must be searched first.
func (s *Search) conclude() (cell uint32, decided bool) {
	switch {
	case s.foundLoss:
		return won, true
	case len(s.waiting) > 0:
		return 0, false
	case !s.anyMove:
		return known + s.endEntry(), true
	case s.question == Winners:
		return lost, true
	case s.question == Lengths:
		return min(s.quickest, s.longest) + 1, true
	}
	value := s.leastUnreached()
	// The XOR of entries has no more binary digits than the largest of them.
	if needed := known + 1<<bits.Len32(value) + 1; needed > len(s.reached) {
		s.reached = make([]uint32, needed)
	}
	return known + value, true
}
