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
)

// NewSequence returns the sequence of a set, or an error if its window cannot fit.
func NewSequence(work *budget.Work, set Set, of claim.Subject) (*Sequence, error) {
	if set.Largest() > keptHeaps {
		what := fmt.Sprintf("a window as long as the largest take, %d,", set.Largest())
		if set.Largest() >= math.MaxInt32/2 {
			return nil, fault.Undecided.Errorf("no formula covers this set, and the search for a period handles takes below 2^30 only")
		}
		if err := work.Afford(float64(set.Largest())*bytesPerTake, what); err != nil {
			return nil, err
		}
	}
	return &Sequence{set: set, of: of}, nil
}

// reach returns the last heap at which a search for the period may look.
func (s *Sequence) reach(work *budget.Work) int {
	return work.ReachOr(defaultSteps / (len(s.set) + 2))
}

func (s *Sequence) search(work *budget.Work, last int, thorough bool) error {
	cycle, err := findCycle(work, s.set, s.of, last+1, thorough)
	if err == nil {
		s.cycle, s.searched = cycle, last+1
	}
	return err
}

// Cycle returns the period, or an error that says how far it looked.
func (s *Sequence) Cycle(work *budget.Work) (Cycle, error) {
	if s.cycle.Period == 0 {
		if err := s.search(work, s.reach(work), work.Reach > 0); err != nil {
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
func (s *Sequence) Reduce(work *budget.Work, n nat.Nat) (int, error) {
	heap := n.Clamp()
	if s.cycle.Period == 0 && heap >= s.searched {
		// Even a small heap gets a short search, for a period gives a rule to state.
		reach := s.reach(work)
		if heap > reach {
			if _, err := s.Cycle(work); err != nil {
				return 0, err
			}
		} else if err := s.search(work, min(max(heap, 2*s.searched, 1<<18/s.set.size()), reach), false); err != nil {
			return 0, err
		}
	}
	base := s.cycle.Preperiod + s.set.Largest()
	if s.cycle.Period == 0 || heap < base {
		return heap, nil
	}
	return base + n.Sub(nat.FromInt(base)).Mod(nat.FromInt(s.cycle.Period)).Clamp(), nil
}

// Window is the entries of a heap and of those just below it. It is good until
// the Sequence is next used.
type Window []uint32

// After returns the entry of the heap that a take leaves; 0 gives the heap's own.
func (w Window) After(take int) uint32 { return w[len(w)-1-take] }

// Window returns the entries around heap n. Asking in the rising order of
// Reduce costs one walk in all.
func (s *Sequence) Window(work *budget.Work, n nat.Nat) (Window, error) {
	heap, err := s.Reduce(work, n)
	if err != nil {
		return nil, err
	}
	if stretch := min(s.needed(), keptHeaps); s.cursor == nil || cap(s.cursor.buf) <= s.cursor.reach+stretch {
		s.cursor = newWalker(s.set, s.of, stretch)
	}
	w := s.cursor
	if w.next-heap > len(w.buf)-w.reach {
		w.restart()
	}
	if err := w.skipTo(work, heap+1); err != nil {
		return nil, err
	}
	return w.buf[:len(w.buf)-(w.next-1-heap)], nil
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
func (s *Sequence) Largest(work *budget.Work, last int) (largest, at int, err error) {
	for w := newWalker(s.set, s.of, searchStretch); w.next <= last; {
		if err := w.pause(work, last); err != nil {
			return 0, 0, err
		}
		from := w.next
		for i, entry := range w.advance(last + 1 - from)[w.reach:] {
			if int(entry) > largest {
				largest, at = int(entry), from+i
			}
		}
	}
	return largest, at, nil
}
