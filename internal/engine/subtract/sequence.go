package subtract

import (
	"fmt"
	"math"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
)

// Sequence answers for heaps of any size, by a period where one can be found.
// It is not safe for concurrent use.
type Sequence struct {
	set      Set
	of       claim.Subject
	cycle    Cycle
	searched int // no cycle was found below this heap
	cursor   *walker
}

const (
	// keptHeaps caps the stretch that is kept for look-ups. In a longer period
	// each look-up walks to its heap again, so memory does not grow.
	keptHeaps = 1 << 18
	// defaultSteps bounds a search for a period unless the user says otherwise.
	defaultSteps = 1 << 33
	// bytesPerTake covers three walkers and the saved window.
	bytesPerTake = 40
	// takeLimit keeps the counts of options within 32 bits.
	takeLimit = math.MaxInt32 / 2
	// shortSearchSteps is spent even on a small heap, for a period gives a rule to state.
	shortSearchSteps = 1 << 18
)

// NewSequence returns the sequence of a set, or an error if its window cannot fit.
// It computes nothing yet. Each heap will cost a few steps for each span.
func NewSequence(work *budget.Work, set Set, of claim.Subject) (*Sequence, error) {
	largest := set.Largest()
	if largest >= takeLimit {
		return nil, fault.Undecided.Errorf(
			"no formula covers this set, and the search for a period handles takes below 2^30 only")
	}
	if largest > keptHeaps {
		what := fmt.Sprintf("a window as long as the largest take, %d,", largest)
		if err := work.Afford(float64(largest)*bytesPerTake, what); err != nil {
			return nil, err
		}
	}
	return &Sequence{set: set, of: of}, nil
}

// reach returns the last heap at which a search for the period may look.
func (s *Sequence) reach(work *budget.Work) int {
	stepsPerHeap := len(s.set) + 2 // one for each span, and two for the mex and the hash
	return work.ReachOr(defaultSteps / stepsPerHeap)
}

// search looks for the period in heaps 0 to last, afresh.
func (s *Sequence) search(work *budget.Work, last int, thorough bool) error {
	cycle, err := findCycle(work, s.set, s.of, last+1, thorough)
	if err != nil {
		return err
	}
	s.cycle = cycle
	s.searched = last + 1
	return nil
}

// Cycle returns the period, or an error that says how far it looked. It walks a few
// times the heaps that the proof needs. If the user has set a reach, no proof within
// that is missed.
func (s *Sequence) Cycle(work *budget.Work) (Cycle, error) {
	if s.cycle.Period == 0 {
		thorough := work.Reach > 0
		if err := s.search(work, s.reach(work), thorough); err != nil {
			return Cycle{}, err
		}
	}
	if s.cycle.Period == 0 {
		return Cycle{}, fault.NoPeriod(s.searched - 1)
	}
	return s.cycle, nil
}

// Known returns the period if it has been found.
func (s *Sequence) Known() (Cycle, bool) { return s.cycle, s.cycle.Period > 0 }

// Reduce returns a small heap that has the same entry as n, and so have its options.
// It fails if n is beyond the reach and no period is found within it.
func (s *Sequence) Reduce(work *budget.Work, n nat.Nat) (int, error) {
	heap := n.Clamp()
	if s.cycle.Period == 0 && heap >= s.searched {
		if err := s.searchFor(work, heap); err != nil {
			return 0, err
		}
	}
	// From this heap on, every option lies in the periodic part too.
	base := s.cycle.Preperiod + s.set.Largest()
	if s.cycle.Period == 0 || heap < base {
		return heap, nil
	}
	beyond := n.Sub(nat.FromInt(base))
	phase := beyond.Mod(nat.FromInt(s.cycle.Period))
	return base + phase.Clamp(), nil
}

// searchFor looks for the period as far as a heap makes worthwhile. Each search goes at
// least twice as far as the last, within the reach, so together they cost linear time.
func (s *Sequence) searchFor(work *budget.Work, heap int) error {
	reach := s.reach(work)
	if heap > reach {
		_, err := s.Cycle(work)
		return err
	}
	last := max(heap, 2*s.searched, shortSearchSteps/s.set.size())
	return s.search(work, min(last, reach), false)
}

// Window is the entries of a heap and of those just below it. It is good until
// the Sequence is next used.
type Window []uint32

// After returns the entry of the heap that a take leaves; 0 gives the heap's own.
// The take may exceed neither the heap nor the set's largest.
func (w Window) After(take int) uint32 { return w[len(w)-1-take] }

// Window returns the entries around heap n. Asking in the rising order of
// Reduce costs one walk in all.
func (s *Sequence) Window(work *budget.Work, n nat.Nat) (Window, error) {
	heap, err := s.Reduce(work, n)
	if err != nil {
		return nil, err
	}
	stretch := min(s.needed(), keptHeaps)
	if s.cursor == nil || cap(s.cursor.buf) <= s.cursor.reach+stretch {
		s.cursor = newWalker(s.set, s.of, stretch)
	}
	w := s.cursor
	oldest := w.next - len(w.buf) + w.reach // the least heap whose options are all still kept
	if heap < oldest {
		w.restart()
	}
	if err := w.skipTo(work, heap+1); err != nil {
		return nil, err
	}
	later := w.next - 1 - heap
	return w.buf[:len(w.buf)-later], nil
}

// Kept reports whether a whole period is kept, so that look-ups in any order are quick.
func (s *Sequence) Kept() bool { return s.needed() <= keptHeaps }

// needed returns how many heaps Reduce can return.
func (s *Sequence) needed() int {
	if s.cycle.Period == 0 {
		return s.searched
	}
	return s.cycle.Preperiod + s.cycle.Period + s.set.Largest()
}

// Largest returns the largest entry of heaps 0 to last, and the first heap that has it.
// It walks them all.
func (s *Sequence) Largest(work *budget.Work, last int) (largest, at int, err error) {
	w := newWalker(s.set, s.of, searchStretch)
	for w.next <= last {
		if err := w.pause(work, last); err != nil {
			return 0, 0, err
		}
		from := w.next
		entries := w.advance(last + 1 - from)[w.reach:]
		for i, entry := range entries {
			if int(entry) > largest {
				largest, at = int(entry), from+i
			}
		}
	}
	return largest, at, nil
}
