package octal

import (
	"runtime"
	"sync"
	"sync/atomic"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/engine/period"
)

// pipeline runs stage A ahead on candidates while stage B follows. Nothing joins
// the engine's values until stage B has passed it.
//
// The leader settles blocks in order. Helpers mark the far taps of the next
// block, plane by plane, and verify when there is nothing to mark.
type pipeline[T period.Entry] struct {
	planes   *planes[T]
	verifier *verifier[T]

	produced, verified atomic.Int64
	refuted, finished  atomic.Bool
	verifying          sync.Mutex
	job                atomic.Pointer[farJob]
	helperMarks        []helperMarks
}

// farJob is the far marks of one block. The leader takes planes from the bottom
// and helpers from the top, so that each core's cache keeps its own.
type farJob struct {
	at                     int
	claimed, fromTop, done atomic.Int32
}

type helperMarks struct {
	marks [maxIndexes / 8 * block]byte
	used  bool
}

// speculate adds values up to end in bulk. It reports false if the next heap
// needs the scalar path: it is a new tap, or has a value larger than any before.
func (e *engine[T]) speculate(work *budget.Work, end int) bool {
	if !e.preparePlanes() {
		return false
	}
	start := len(e.values)
	if v := e.verifier; v == nil || v.limit < e.bound || start >= 4*v.builtAt && v.builtAt < 4*mostPool {
		e.verifier = newVerifier(e)
	}
	e.verifier.all = e.values[:cap(e.values)]
	l := &pipeline[T]{planes: e.planes, verifier: e.verifier}
	l.produced.Store(int64(start))
	l.verified.Store(int64(start))
	var helpers sync.WaitGroup
	// Just after a new tap another is likely, and helpers would only be thrown away.
	if start-e.lastTap() > 4*batchHeaps && end-start > 4*batchHeaps {
		l.helperMarks = make([]helperMarks, min(e.threads-1, 1+e.planes.count/3))
	} else {
		end = min(end, max(batchEnd(start), start+(start-e.lastTap())))
	}
	for i := range l.helperMarks {
		helpers.Go(func() { l.help(&l.helperMarks[i]) })
	}
	l.lead(work, end)
	l.finished.Store(true)
	helpers.Wait()
	for more := true; more; {
		more = l.verifyBatch(true)
	}
	e.values = e.values[:l.verified.Load()]
	e.planes.rewind(len(e.values))
	return len(e.values) == end || work.Cancelled()
}

func (l *pipeline[T]) lead(work *budget.Work, end int) {
	p := l.planes
	defer clear(p.marks[:])
	shared := len(l.helperMarks) > 0 && p.farFrom > block
	// The leader verifies too, rather than run far ahead of a candidate that may be wrong.
	mostAhead := batchHeaps + 16*batchHeaps*len(l.helperMarks)
	var job *farJob
	for p.filled < end && !l.refuted.Load() && !work.Cancelled() {
		if job == nil {
			p.makeRoom()
			job = l.publish(p.filled, shared)
		}
		l.markFar(job)
		if job = nil; shared && p.room() > block {
			job = l.publish(p.filled+block, true)
		}
		whole := p.settleBlock() == block
		l.produced.Store(int64(min(p.filled, end)))
		if !whole {
			break
		}
		if p.filled-int(l.verified.Load()) >= mostAhead {
			l.verifyBatch(false)
		}
	}
}

func (l *pipeline[T]) publish(heap int, shared bool) *farJob {
	job := &farJob{at: heap - l.planes.origin}
	if shared {
		l.job.Store(job)
	}
	return job
}

// markFar finishes a job and gathers its marks.
func (l *pipeline[T]) markFar(job *farJob) {
	p := l.planes
	mine := 0
	for ; int(job.claimed.Add(1)) <= p.count; mine++ {
		p.kernel.Wide(p.marks[:], p.bytes, job.at, p.far[mine])
	}
	for spins := 0; mine+int(job.done.Load()) < p.count; spins++ {
		pause(spins)
	}
	for i := range l.helperMarks {
		if h := &l.helperMarks[i]; h.used {
			orInto(p.marks[:], h.marks[:p.marked*block])
			h.used = false
		}
	}
}

func (l *pipeline[T]) help(h *helperMarks) {
	p := l.planes
	for spins := 0; !l.finished.Load(); spins++ {
		job := l.job.Load()
		behind := l.produced.Load()-l.verified.Load() > 8*batchHeaps
		switch {
		case behind && l.verifyBatch(false):
		case job != nil && int(job.claimed.Load()) < p.count && int(job.claimed.Add(1)) <= p.count:
			if !h.used {
				clear(h.marks[:p.marked*block])
			}
			h.used = true
			p.kernel.Wide(h.marks[:], p.bytes, job.at, p.far[p.count-int(job.fromTop.Add(1))])
			job.done.Add(1)
		case job == nil && l.verifyBatch(false):
		default:
			pause(spins)
			continue
		}
		spins = 0
	}
}

// pause waits without sleeping at first: the next job is microseconds away.
func pause(spins int) {
	if spins > 2000 {
		runtime.Gosched()
	}
}

// verifyBatch verifies the next whole batch, or with last whatever remains. It
// reports whether it did, and found every candidate right.
func (l *pipeline[T]) verifyBatch(last bool) bool {
	if !last && l.produced.Load() < int64(batchEnd(int(l.verified.Load()))) || !l.verifying.TryLock() {
		return false
	}
	defer l.verifying.Unlock()
	from := int(l.verified.Load())
	to := min(batchEnd(from), int(l.produced.Load()))
	if from == to || l.refuted.Load() {
		return false
	}
	good := l.verifier.verify(from, to)
	l.verified.Store(int64(good))
	l.refuted.Store(good < to)
	return good == to
}
