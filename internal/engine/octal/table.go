package octal

import (
	"cmp"
	"fmt"
	"math"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/engine/kernel"
	"example.com/takeaway/internal/engine/period"
)

// DefaultReach is how far a search for the period goes unless the user says otherwise.
const DefaultReach = 1 << 25

// Table holds the values of a game as far as they have been asked for, and its
// period once that is proven. It is not safe for concurrent use.
type Table struct {
	Code  Code
	Cycle Cycle // its Period is 0 until one is proven

	store    store
	reserved int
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

// Rarity describes the heaps up to last, which must have been computed.
func (t *Table) Rarity(last int) Rarity { return t.store.rarity(last) }

// Extend computes values until it has heap last, or has proven a period. If
// thrifty, it also stops where the work so far passes some twenty seconds' worth.
func (t *Table) Extend(work *budget.Work, last int, thrifty bool) (err error) {
	const thriftyCycles, cyclesPerRun = 1 << 36, 1 << 29
	if t.store == nil {
		if t.kernel == nil {
			if t.kernel, err = kernel.Choose(); err != nil {
				return err
			}
		}
		t.store, t.nextLook = newEngine[uint8](t.Code, t.kernel, cmp.Or(t.ceilings[0], math.MaxUint8)), 64
	}
	saver, err := t.resume(work, last)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(saver.finish(), err) }()
	for t.Cycle.Period == 0 && t.Len() <= last {
		if work.Cancelled() {
			return work.Stopped("at heap %d", t.Len())
		}
		if t.Len() >= t.nextLook {
			if t.look(); t.Cycle.Period > 0 || thrifty && t.Len()*t.store.cost() > thriftyCycles {
				break
			}
		}
		end := min(t.nextLook, last+1, t.Len()+max(cyclesPerRun/(t.store.cost()+1), groupHeaps))
		if err := t.reserve(work, end, last+1, thrifty); err != nil {
			return err
		}
		if !t.store.run(work, end) {
			if err := t.widen(work); err != nil {
				return err
			}
		}
		work.Progress(t.Len(), last+1)
		if err := saver.saveIfDue(); err != nil {
			return err
		}
	}
	return nil
}

// Prove looks for a period in exactly the heaps that have been computed.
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
	if start, length, found := t.store.tail(n / 4); found {
		if needed := 2*(max(start, 1)+length) + t.Code.Largest(); needed > n {
			t.nextLook = min(t.nextLook, needed)
		} else {
			t.Prove()
		}
	}
	if t.Cycle.Period == 0 {
		t.store.chooseSpace()
	}
}

// reserve makes room for the heaps below end. Most games that have a period show
// it at once, so only after a short probe is the whole run reserved, or refused.
// Pages that are never written take no memory.
func (t *Table) reserve(work *budget.Work, end, whole int, thrifty bool) error {
	const probe = 1 << 15
	if end <= t.reserved {
		return nil
	}
	count := max(whole, t.reserved*3/2)
	if end <= probe {
		count = min(count, 4*end, probe)
	} else if fits := int(work.Memory) / t.store.width(); thrifty || whole <= fits {
		count = max(min(count, fits), end)
	}
	if err := t.afford(work, count, t.store.width()); err != nil {
		return err
	}
	t.store.reserve(count)
	t.reserved = count
	return nil
}

func (t *Table) afford(work *budget.Work, count, width int) error {
	return work.Afford(float64(count)*float64(width), fmt.Sprintf("the values of %s for %d heaps, at %d bits each,", t.Code, count, 8*width))
}

// widen moves the values to the next larger type.
func (t *Table) widen(work *budget.Work) error {
	if err := t.afford(work, t.reserved, 2*t.store.width()); err != nil {
		return err
	}
	if t.store.width() == 1 {
		t.store = widened[uint16](t, cmp.Or(t.ceilings[1], math.MaxUint16))
	} else {
		t.store = widened[uint32](t, math.MaxUint32)
	}
	return nil
}

func widened[T period.Entry](t *Table, ceiling uint32) store {
	e := newEngine[T](t.Code, t.kernel, ceiling)
	e.reserve(t.reserved)
	for n := 1; n < t.Len(); n++ {
		e.push(t.store.at(n))
	}
	e.chooseSpace()
	return e
}
