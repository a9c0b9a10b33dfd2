package octal

import (
	"cmp"
	"fmt"
	"math"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/engine/period"
)

// reserve makes room for the heaps below end, of a run that has whole heaps in all.
//
// Most games that have a period show it at once, so only after a short probe is the
// whole run reserved, or refused. Pages that are never written take no memory. A run
// that may end sooner gets what fits, and is refused only when it needs more.
func (t *Table) reserve(work *budget.Work, end, whole int, mayEndSooner bool) error {
	const probe, probeGrowth = 1 << 15, 4
	if end <= t.reserved {
		return nil
	}
	count := max(whole, t.reserved*3/2) // so that many short runs do not each copy the values
	fits := int(work.Memory) / t.store.width()
	switch {
	case end <= probe:
		count = min(count, probeGrowth*end, probe)
	case mayEndSooner || whole <= fits:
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
	what := fmt.Sprintf("the values of %s for %d heaps, at %d bits each,", t.Code, count, 8*width)
	return work.Afford(float64(count)*float64(width), what)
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

// widened returns a new engine with the values of the table.
func widened[T period.Entry](t *Table, ceiling uint32) store {
	e := newEngine[T](t.Code, t.kernel, ceiling)
	e.reserve(t.reserved)
	for n := 1; n < t.Len(); n++ {
		e.push(t.store.at(n))
	}
	e.chooseSpace()
	return e
}
