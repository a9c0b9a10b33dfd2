package subtract

import (
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
)

// Cycle is the least period of a sequence and the first heap from which it
// holds. Its proof is that the Largest entries from heap Preperiod come again
// Period heaps later.
type Cycle struct{ Preperiod, Period int }

const (
	hashFactor = 0x9e3779b97f4a7c15 // 2^64 over the golden ratio
	// searchStretch is short, because a search never looks back beyond its window.
	searchStretch = 512
	// leastDistance is how far a saved window is tried, at the least.
	leastDistance = 64
)

// findCycle looks at heaps below end, and returns the zero Cycle if it finds
// none. Brent's method can need three times the heaps that a proof needs; if
// thorough, a second pass finds any proof that lies within the range.
func findCycle(work *budget.Work, set Set, of claim.Subject, end int, thorough bool) (Cycle, error) {
	if end <= set.Largest() {
		return Cycle{}, nil
	}
	f := newFinder(set, of)
	period, err := f.byDoubling(work, end)
	if err == nil && period == 0 && thorough {
		period, err = f.byLastWindow(work, end)
	}
	if err != nil || period == 0 {
		return Cycle{}, err
	}
	preperiod, err := findPreperiod(work, f.walker, period)
	return Cycle{preperiod, period}, err
}

// finder is a walker that compares each window with one that it has saved.
//
// A window's hash has its entries as the digits of a number in base hashFactor,
// modulo 2^64, so it slides in constant time. It only spares comparisons.
type finder struct {
	*walker
	saved     []uint32
	savedHash uint64
	savedAt   int    // the value of next when the window was saved
	hash      uint64 // of the current window
	outFactor uint64 // hashFactor to the power reach
}

func newFinder(set Set, of claim.Subject) *finder {
	f := &finder{walker: newWalker(set, of, searchStretch), outFactor: 1}
	for range f.reach {
		f.outFactor *= hashFactor
	}
	return f
}

func hashOf(window []uint32) (hash uint64) {
	for _, entry := range window {
		hash = hash*hashFactor + uint64(entry)
	}
	return hash
}

func (f *finder) save() {
	f.saved = append(f.saved[:0], f.window()...)
	f.hash = hashOf(f.saved)
	f.savedHash = f.hash
	f.savedAt = f.next
}

// byDoubling returns the least period, or 0 if it walks to end without one.
//
// It is Brent's method: save a new window at distances that double. In time one lies
// in the cycle and is tried for a whole period, and its first return is the least period.
func (f *finder) byDoubling(work *budget.Work, end int) (period int, err error) {
	if err := f.skipTo(work, f.reach); err != nil {
		return 0, err
	}
	for distance := max(leastDistance, 2*f.reach); period == 0 && f.next < end; distance *= 2 {
		f.save()
		stop := f.next + min(distance, end-f.next)
		err := f.scan(work, stop, end, func(at int) bool {
			period = at - f.savedAt
			return false
		})
		if err != nil {
			return 0, err
		}
	}
	return period, nil
}

// byLastWindow returns the least period, or 0, for a finder that has walked to end.
//
// If any window below end comes twice, then so does the last. So it walks again from
// heap 0, and takes the latest earlier copy of that one.
func (f *finder) byLastWindow(work *budget.Work, end int) (period int, err error) {
	f.save()
	f.restart()
	f.hash = hashOf(f.window())
	err = f.scan(work, end-1, end, func(at int) bool {
		period = end - at
		return true
	})
	return period, err
}

// scan advances to heap end, and reports each value of next at which the window
// is the saved one, until found returns false.
func (f *finder) scan(work *budget.Work, end, total int, found func(at int) bool) error {
	for f.next < end {
		if err := f.pause(work, total); err != nil {
			return err
		}
		from := f.next
		hash := f.hash
		entries := f.advance(end - from)
		for i, entry := range entries[f.reach:] {
			in, out := uint64(entry), uint64(entries[i])
			hash = hash*hashFactor + (in - out*f.outFactor)
			if hash != f.savedHash {
				continue
			}
			window := entries[i+1:][:f.reach]
			if slices.Equal(window, f.saved) && !found(from+i+1) {
				return nil
			}
		}
		f.hash = hash
	}
	return nil
}

// findPreperiod runs two walkers a period apart until a whole window agrees. They can
// never differ after that, so the preperiod is the heap after their last difference.
func findPreperiod(work *budget.Work, ahead *walker, period int) (int, error) {
	ahead.restart()
	if err := ahead.skipTo(work, period); err != nil {
		return 0, err
	}
	behind := newWalker(ahead.set, ahead.of, searchStretch)
	preperiod := 0
	for behind.next < preperiod+behind.reach {
		if work.Cancelled() {
			return 0, work.Stopped("at heap %d, looking for the start of period %d", behind.next, period)
		}
		heap := behind.next
		early := behind.advance(preperiod + behind.reach - heap)[behind.reach:]
		for len(early) > 0 {
			late := ahead.advance(len(early))[ahead.reach:]
			for i, entry := range late {
				heap++
				if entry != early[i] {
					preperiod = heap
				}
			}
			early = early[len(late):]
		}
	}
	return preperiod, nil
}
