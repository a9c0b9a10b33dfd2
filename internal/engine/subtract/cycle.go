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

// finder looks for a repeated window, by Brent's method: compare each window
// with one saved window, and save a new one at distances that double.
type finder struct {
	*walker
	saved     []uint32
	savedHash uint64
	savedAt   int    // the value of next when the window was saved
	hash      uint64 // of the current window; it only spares comparisons
	outFactor uint64 // hashFactor to the power reach
}

const (
	hashFactor    = 0x9e3779b97f4a7c15
	searchStretch = 512
)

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
	f.savedHash, f.savedAt = f.hash, f.next
}

// scan advances to heap end, and reports each value of next at which the window
// is the saved one, until found returns false.
func (f *finder) scan(work *budget.Work, end, total int, found func(at int) bool) error {
	for f.next < end {
		if err := f.pause(work, total); err != nil {
			return err
		}
		from, hash := f.next, f.hash
		entries := f.advance(end - from)
		for i, entry := range entries[f.reach:] {
			hash = hash*hashFactor + (uint64(entry) - uint64(entries[i])*f.outFactor)
			if hash == f.savedHash && slices.Equal(entries[i+1:][:f.reach], f.saved) && !found(from+i+1) {
				return nil
			}
		}
		f.hash = hash
	}
	return nil
}

// pause checks for cancellation and reports progress, once in a while.
func (w *walker) pause(work *budget.Work, total int) error {
	if w.next < w.pauseAt {
		return nil
	}
	w.pauseAt = w.next + max(1<<20/len(w.set), 1)
	if work.Cancelled() {
		return work.Stopped("at heap %d", w.next)
	}
	if w.next > 0 {
		work.Progress(w.next, total)
	}
	return nil
}

// skipTo advances until next is end.
func (w *walker) skipTo(work *budget.Work, end int) error {
	for w.next < end {
		if err := w.pause(work, end); err != nil {
			return err
		}
		w.advance(end - w.next)
	}
	return nil
}

// findCycle looks at heaps below end, and returns the zero Cycle if it finds
// none. Brent's method can need three times the heaps that a proof needs; if
// thorough, a second pass finds any proof that lies within the range.
func findCycle(work *budget.Work, set Set, of claim.Subject, end int, thorough bool) (Cycle, error) {
	if end <= set.Largest() {
		return Cycle{}, nil
	}
	f := newFinder(set, of)
	if err := f.skipTo(work, f.reach); err != nil {
		return Cycle{}, err
	}
	period := 0
	for distance := max(64, 2*f.reach); period == 0 && f.next < end; distance *= 2 {
		f.save()
		err := f.scan(work, f.next+min(distance, end-f.next), end, func(at int) bool {
			period = at - f.savedAt
			return false
		})
		if err != nil {
			return Cycle{}, err
		}
	}
	if period == 0 && thorough {
		f.save()
		f.restart()
		f.hash = hashOf(f.window())
		err := f.scan(work, end-1, end, func(at int) bool {
			period = end - at
			return true
		})
		if err != nil {
			return Cycle{}, err
		}
	}
	if period == 0 {
		return Cycle{}, nil
	}
	preperiod, err := findPreperiod(work, f.walker, period)
	return Cycle{preperiod, period}, err
}

// findPreperiod runs two walkers a period apart until a whole window agrees.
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
		for early := behind.advance(preperiod + behind.reach - heap)[behind.reach:]; len(early) > 0; {
			late := ahead.advance(len(early))[ahead.reach:]
			for i, entry := range late {
				if heap++; entry != early[i] {
					preperiod = heap
				}
			}
			early = early[len(late):]
		}
	}
	return preperiod, nil
}
