package octal

import (
	"cmp"
	"math"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/engine/kernel"
)

// DefaultReach is how far a search for the period goes unless the user says otherwise.
const DefaultReach = 1 << 25

const (
	firstLook = 64 // heaps
	// At a few billion cycles a second, these are some twenty seconds and a fifth of one.
	longRunCycles = 1 << 36
	advanceCycles = 1 << 29
)

// Table holds the values of a game as far as they have been asked for, and its
// period once that is proven. It needs only its Code to be set, and is not safe for
// concurrent use.
type Table struct {
	Code  Code
	Cycle Cycle // its Period is 0 until one is proven

	store    store
	reserved int // the heaps that the store has room for
	nextLook int // the length at which to choose the mask and look for a period again

	// Tests set these. The ceilings are the largest values kept in one byte and in two.
	kernel   *kernel.Kernel
	ceilings [2]uint32
}

// store is an engine of any width.
type store interface {
	length() int
	at(n int) uint32
	width() int
	reserve(count int)
	push(value uint32) bool
	run(work *budget.Work, end int) bool
	chooseSpace()
	cost() int
	rarity(last int) Rarity
	tail(n int) (start, period int, found bool)
	prove() (Cycle, bool)
}

// Rarity counts the heaps with rare values under the best mask.
type Rarity struct{ Count, Last int }

// Len returns how many heaps have been computed.
func (t *Table) Len() int {
	if t.store == nil {
		return 0
	}
	return t.store.length()
}

// Value returns the value of a heap that Extend has covered.
func (t *Table) Value(n int) uint32 { return t.store.at(t.Cycle.Reduce(n)) }

// Rarity describes the heaps up to last, which must have been computed. The mask is
// the best for all the heaps computed, and choosing it may take a pass over them.
func (t *Table) Rarity(last int) Rarity { return t.store.rarity(last) }

// Extend computes values until it has heap last, or has proven a period. If it
// mayGiveUp, it also stops, with no error, once the work so far passes some twenty
// seconds' worth. With a checkpoint in the limits, it resumes from that and saves to it.
//
// The values take 1, 2 or 4 bytes a heap. A heap costs a step for each rare heap and
// splitting take where those are few, and at worst a step for each of its splits.
func (t *Table) Extend(work *budget.Work, last int, mayGiveUp bool) (err error) {
	if err := t.start(); err != nil {
		return err
	}
	saver, err := t.resume(work, last)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(saver.finish(), err) }()
	whole := last + 1
	for t.Cycle.Period == 0 && t.Len() <= last {
		if work.Cancelled() {
			return work.Stopped("at heap %d", t.Len())
		}
		if t.Len() >= t.nextLook {
			t.look()
			if t.Cycle.Period > 0 || mayGiveUp && t.hasRunLong() {
				break
			}
		}
		if err := t.advance(work, whole, mayGiveUp); err != nil {
			return err
		}
		work.Progress(t.Len(), whole)
		if err := saver.saveIfDue(); err != nil {
			return err
		}
	}
	return nil
}

// start gives a new table its engine, at one byte a value.
func (t *Table) start() error {
	if t.store != nil {
		return nil
	}
	if t.kernel == nil {
		chosen, err := kernel.Choose()
		if err != nil {
			return err
		}
		t.kernel = chosen
	}
	t.store = newEngine[uint8](t.Code, t.kernel, cmp.Or(t.ceilings[0], math.MaxUint8))
	t.nextLook = firstLook
	return nil
}

// hasRunLong estimates the work so far, rather than time it, so that a run gives up at
// the same heap however busy the machine is.
func (t *Table) hasRunLong() bool {
	// The cost is below 2^7·Len, so the product fits to 2^28 heaps even where every split is tried.
	return t.Len()*t.store.cost() > longRunCycles
}

// advance computes the next heaps of a run that has whole heaps in all. It stops at
// the next look, and soon enough for progress to be shown and saved.
func (t *Table) advance(work *budget.Work, whole int, mayEndSooner bool) error {
	heaps := max(advanceCycles/(t.store.cost()+1), groupHeaps)
	end := min(t.Len()+heaps, t.nextLook, whole)
	if err := t.reserve(work, end, whole, mayEndSooner); err != nil {
		return err
	}
	fits := t.store.run(work, end)
	if !fits {
		return t.widen(work)
	}
	return nil
}

// Prove looks for a period in exactly the heaps that have been computed, in linear
// time. Extend must have been called.
func (t *Table) Prove() {
	if t.Cycle.Period == 0 {
		t.Cycle, _ = t.store.prove()
	}
}

// look chooses the mask again and looks for a period. Looks are half as far again
// apart, so they cost linear time in all. A proof needs the last half of the
// values to repeat, so the look before it sees the last quarter do so, and stops
// the run at just the length that the proof will need.
func (t *Table) look() {
	n := t.Len()
	t.nextLook = n + n/2
	start, length, found := t.store.tail(n / 4)
	if found {
		needed := 2*(max(start, 1)+length) + t.Code.Largest()
		if needed > n {
			t.nextLook = min(t.nextLook, needed)
		} else {
			t.Prove()
		}
	}
	if t.Cycle.Period == 0 {
		t.store.chooseSpace()
	}
}
