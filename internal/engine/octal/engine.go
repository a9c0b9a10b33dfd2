package octal

import (
	"math/bits"
	"runtime"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/engine/kernel"
	"example.com/takeaway/internal/engine/period"
)

// engine computes a game's values at one width. Everything in values is exact.
//
// A heap with a rare value is a tap. Only a split that leaves a tap can have a
// common value, so the least common value that those splits miss is a candidate
// (stage A). It is the value once every rare value below it is shown to be an
// option (stage B); if one is not, that is the value, and the heap a new tap.
//
// Stage A costs a step for each tap. Stage B ends at the first split that has each
// value, so it tries them all only for a new tap. There are three methods:
//
//   - exact runs both stages for one heap;
//   - speculate runs them in bulk, while no new tap appears;
//   - denseBlock tries every split, and needs no taps.
type engine[T period.Entry] struct {
	code    Code
	splits  []int // the takes that may split
	kernel  *kernel.Kernel
	threads int
	ceiling uint32 // the largest value that may be stored
	values  []T
	bound   int // a power of two above every value, and so above every option

	space      space
	taps       []tap    // every one under the space, in rising order
	counts     [2][]int // of each value at even and odd heaps, below heap counted
	counted    int
	tapsChosen int // len(taps) when the space was chosen, or notChosen

	walk     int // a moving average of the splits that exact tries for a heap
	walkedAt int // the last heap that it did

	// The working state of each method, made when it is first needed.
	marks    []byte
	dense    *dense[T]
	planes   *planes[T]
	verifier *verifier[T]
}

// quietGap is how many heaps must pass with no new tap before it pays to go
// ahead on candidates. It also keeps taps out of reach of the near taps.
const quietGap = MaxDigits + 2*kernel.Step

// slack is the room that values needs beyond its last heap, for a block of candidates.
const slack = kernel.Block

// newEngine returns an engine that holds heap 0.
func newEngine[T period.Entry](c Code, k *kernel.Kernel, ceiling uint32) *engine[T] {
	e := &engine[T]{
		code:       c,
		kernel:     k,
		ceiling:    ceiling,
		values:     []T{0},
		bound:      2, // the least that has room for a mask
		counted:    1, // no split leaves heap 0
		tapsChosen: notChosen,
	}
	for take := range c.Largest() + 1 {
		if c.Allows(take, TwoHeaps) {
			e.splits = append(e.splits, take)
		}
	}
	return e
}

func (e *engine[T]) length() int                 { return len(e.values) }
func (e *engine[T]) at(n int) uint32             { return uint32(e.values[n]) }
func (e *engine[T]) width() int                  { return bits.Len32(uint32(^T(0))) / 8 }
func (e *engine[T]) prove() (Cycle, bool)        { return prove(e.code, e.values) }
func (e *engine[T]) tail(n int) (int, int, bool) { return period.OfTail(e.values, n) }

func (e *engine[T]) reserve(count int) {
	if cap(e.values) < count+slack {
		e.values = append(make([]T, 0, count+slack), e.values...)
	}
}

// recent returns the latest values, as a sample of those to come.
func (e *engine[T]) recent() []T {
	const sample = 8192
	return e.values[max(len(e.values)-sample, 1):]
}

// push appends an exact value, and reports false if it does not fit the width.
func (e *engine[T]) push(value uint32) bool {
	if value > e.ceiling {
		return false
	}
	if e.space.mask != 0 && !e.space.isCommon(value, len(e.values)) {
		e.taps = append(e.taps, tap{len(e.values), value})
	}
	e.values = append(e.values, T(value))
	e.bound = max(e.bound, 1<<bits.Len32(value))
	return true
}

// run computes heaps until there are end of them, which must have been reserved. It
// stops early if the work is cancelled, and reports false if the next value does not
// fit the width.
func (e *engine[T]) run(work *budget.Work, end int) bool {
	e.threads = min(work.Threads, runtime.GOMAXPROCS(0))
	for len(e.values) < end && !work.Cancelled() {
		if e.dense != nil && len(e.values) > 2*e.dense.known {
			e.dense = nil // long unused, so its copy of the values is let go
		}
		fits := e.runStretch(work, end)
		if !fits {
			return false
		}
	}
	return true
}

// runStretch computes some of the heaps below end, in the way that seems cheapest.
func (e *engine[T]) runStretch(work *budget.Work, end int) (fits bool) {
	if e.maySpeculate() {
		stuck := e.speculate(work, end)
		if !stuck {
			return true
		}
	}
	if e.prefersDense() {
		return e.denseBlock(end)
	}
	return e.exactBlock(end)
}
