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
type engine[T period.Entry] struct {
	code    Code
	splits  []int // the takes that may split
	kernel  *kernel.Kernel
	threads int
	ceiling uint32 // the largest value that may be stored
	values  []T
	bound   int // a power of two above every value, and so above every option

	space      space
	taps       []tap
	counts     [2][]int // of each value at even and odd heaps, below heap counted
	counted    int
	tapsChosen int // len(taps) when the space was chosen

	walk, walkedAt int // the splits that exact has tried for a heap lately, and its last heap

	marks    []byte
	dense    *dense[T]
	planes   *planes[T]
	verifier *verifier[T]
}

type tap struct {
	heap  int
	value uint32
}

// quietGap is how many heaps must pass with no new tap before it pays to go
// ahead on candidates. It also keeps taps out of reach of the near taps.
const quietGap = MaxDigits + 2*kernel.Step

// slack is the room that values needs beyond its last heap, for a block of candidates.
const slack = kernel.Block

func newEngine[T period.Entry](c Code, k *kernel.Kernel, ceiling uint32) *engine[T] {
	e := &engine[T]{code: c, kernel: k, ceiling: ceiling, bound: 2, counted: 1, tapsChosen: -1, values: []T{0}}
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

// push appends an exact value, and reports false if it does not fit the width.
func (e *engine[T]) push(value uint32) bool {
	if value > e.ceiling {
		return false
	}
	if e.space.mask != 0 && !e.space.isCommon(value, len(e.values)) {
		e.taps = append(e.taps, tap{len(e.values), value})
	}
	e.values, e.bound = append(e.values, T(value)), max(e.bound, 1<<bits.Len32(value))
	return true
}

// chooseSpace picks the mask again from all the values so far, if it could have changed.
func (e *engine[T]) chooseSpace() {
	if len(e.taps) == e.tapsChosen && e.space.mask != 0 {
		return
	}
	for i := range e.counts {
		e.counts[i] = append(e.counts[i], make([]int, e.bound-len(e.counts[i]))...)
	}
	for ; e.counted < len(e.values); e.counted++ {
		e.counts[e.counted&1][e.values[e.counted]]++
	}
	if best := bestSpace(e.counts, e.splits); best != e.space {
		e.space, e.taps, e.planes, e.verifier = best, e.taps[:0], nil, nil
		for heap := 1; heap < len(e.values); heap++ {
			if !best.isCommon(e.at(heap), heap) {
				e.taps = append(e.taps, tap{heap, e.at(heap)})
			}
		}
	}
	e.tapsChosen = len(e.taps)
}

func (e *engine[T]) lastTap() int {
	if len(e.taps) == 0 {
		return 0
	}
	return e.taps[len(e.taps)-1].heap
}

func (e *engine[T]) rarity(last int) (r Rarity) {
	e.tapsChosen = -1 // choose afresh, so that ties fall the same way in every run
	e.chooseSpace()
	for ; r.Count < len(e.taps) && e.taps[r.Count].heap <= last; r.Count++ {
		r.Last = e.taps[r.Count].heap
	}
	return r
}

// run computes heaps until there are end of them, each stretch in the way that
// seems cheapest. It stops early if the work is cancelled, and reports false if the next
// value does not fit the width.
func (e *engine[T]) run(work *budget.Work, end int) bool {
	e.threads = min(work.Threads, runtime.GOMAXPROCS(0))
	for fits := true; len(e.values) < end && !work.Cancelled(); {
		if e.dense != nil && len(e.values) > 2*e.dense.known {
			e.dense = nil
		}
		switch {
		case e.maySpeculate() && e.speculate(work, end):
		case e.prefersDense():
			fits = e.denseBlock(end)
		default:
			for stop := min(end, len(e.values)+groupHeaps); fits && len(e.values) < stop; {
				if fits = e.push(e.exact(len(e.values))); e.denseCost() < e.exactCost() {
					break
				}
			}
		}
		if !fits {
			return false
		}
	}
	return true
}
