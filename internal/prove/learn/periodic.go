package learn

import (
	"example.com/takeaway/internal/engine/automaton"
	"example.com/takeaway/internal/engine/period"
	"example.com/takeaway/internal/prove/proof"
)

// repeater is for single heaps whose entries repeat. Their automaton has about as many states as the period
// is long, which a learner would find one at a time. This reads it off a table of the entries.
type repeater struct {
	*learner
	table []uint32
	// length is how long the table must be for the next guess.
	length int
}

const shortestTable, longestTable = 1 << 7, 1 << 23

// learn returns only an automaton whose entries agree with the moves.
func (r *repeater) learn() *automaton.Automaton {
	for ; r.length <= longestTable; r.length *= 2 {
		if r.latest == nil {
			r.latest = r.guess()
		}
		if r.latest == nil {
			continue
		}
		flaw, isFlawed := proof.NewEntries(r.solver, r.rules, r.of, r.latest).Flaw()
		if !isFlawed {
			return r.latest
		}
		r.latest, r.length = nil, max(r.length, min(flaw.Position[0].Clamp(), longestTable))
	}
	r.meter.Check(errWrongFold)
	return nil
}

// guess returns nil unless the second half of the table repeats. A state is the least heap that is like its prefix.
func (r *repeater) guess() *automaton.Automaton {
	for len(r.table) < r.length {
		r.meter.Grow(0, len(r.table), 100)
		r.table = append(r.table, uint32(r.entry([]int64{int64(len(r.table))})))
	}
	start, cycle, found := period.OfTail(r.table, len(r.table)/2+1)
	if !found || 3*cycle > len(r.table)-start {
		return nil
	}
	next := func(heap, digit int) int { return period.Least(heap*r.system.Base+digit, start, cycle) }
	entry := func(heap int) int32 { return int32(r.table[heap]) }
	return automaton.Minimize(r.meter, automaton.Explore(r.meter, r.system.Base, 0, next, entry))
}
