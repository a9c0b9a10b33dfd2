package octal

import (
	"runtime"
	"sync"
	"sync/atomic"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/engine/period"
)

const (
	// Helpers start only if so many heaps lie ahead, and so many have passed with no new
	// tap. Just after one another is likely, and their work would be thrown away.
	worthHelping    = 4 * batchHeaps
	planesPerHelper = 3
	// When stage B is so far behind, helpers put it before marking.
	farBehind = 8 * batchHeaps
	// aheadPerHelper is how much further each helper lets the leader run before it verifies too.
	aheadPerHelper = 16 * batchHeaps
)

// pipeline runs stage A ahead on candidates while stage B follows. Nothing joins
// the engine's values until stage B has passed it.
//
// The leader settles blocks in order. Helpers mark the far taps of the next block,
// plane by plane. They verify if stage B is far behind, or if stage A is not shared.
//
// The heaps below verified are exact, and those from there to produced are candidates.
// A candidate rests on those before it, so the first wrong one refutes all the rest.
type pipeline[T period.Entry] struct {
	planes   *planes[T]
	verifier *verifier[T]

	produced, verified atomic.Int64
	refuted, finished  atomic.Bool
	verifying          sync.Mutex // guards the verifier
	job                atomic.Pointer[farJob]
	helperMarks        []helperMarks
}

// farJob is the far marks of one block. The leader takes planes from the bottom
// and helpers from the top, so that each core's cache keeps its own. The two never
// cross, because each plane is first claimed from one count.
type farJob struct {
	at      int          // the block's place in the planes
	claimed atomic.Int32 // by anyone; it runs past the number of planes
	fromTop atomic.Int32 // the planes that helpers have begun
	done    atomic.Int32 // and those that they have finished
}

// claim reports whether the caller has got one more of so many planes to do.
func (j *farJob) claim(planes int) bool { return int(j.claimed.Add(1)) <= planes }

// helperMarks is one helper's share of a job. The leader reads it only once the job is done.
type helperMarks struct {
	marks blockMarks
	used  bool
}

// speculate adds values towards end in bulk. It reports whether it is stuck at a heap
// that needs another method: a new tap, or one whose value the planes cannot hold.
func (e *engine[T]) speculate(work *budget.Work, end int) (stuck bool) {
	if !e.preparePlanes() {
		return true
	}
	e.prepareVerifier()
	start := len(e.values)
	quiet := start - e.lastTap()
	helpers := 0
	if quiet > worthHelping && end-start > worthHelping {
		helpers = min(e.threads-1, 1+e.planes.count/planesPerHelper)
	} else {
		// Go as far again as it has been quiet, and at least to the end of a batch.
		end = min(end, max(start+quiet, batchEnd(start)))
	}
	l := &pipeline[T]{planes: e.planes, verifier: e.verifier, helperMarks: make([]helperMarks, helpers)}
	verified := l.run(work, start, end)
	e.values = e.values[:verified]
	e.rewindPlanes()
	return verified < end && !work.Cancelled()
}

// run goes from heap start towards end, and returns the first heap that is not verified.
func (l *pipeline[T]) run(work *budget.Work, start, end int) int {
	l.produced.Store(int64(start))
	l.verified.Store(int64(start))
	var helpers sync.WaitGroup
	for i := range l.helperMarks {
		helpers.Go(func() { l.help(&l.helperMarks[i]) })
	}
	l.lead(work, end)
	l.finished.Store(true)
	helpers.Wait()
	for l.unverified() > 0 && !l.refuted.Load() {
		l.verifyBatch()
	}
	return int(l.verified.Load())
}

func (l *pipeline[T]) unverified() int { return int(l.produced.Load() - l.verified.Load()) }

// lead settles blocks up to end, or until a candidate is refuted or does not fit.
func (l *pipeline[T]) lead(work *budget.Work, end int) {
	p := l.planes
	defer clear(p.marks[:])
	shared := len(l.helperMarks) > 0 && p.farFrom > block
	// The leader verifies too, rather than run far ahead of a candidate that may be wrong.
	mostAhead := batchHeaps + aheadPerHelper*len(l.helperMarks)
	var job *farJob
	for p.filled < end && !l.refuted.Load() && !work.Cancelled() {
		if job == nil {
			p.makeRoom() // with no job out, no helper is reading the planes
			job = l.newJob(p.filled, shared)
		}
		l.markFar(job)
		job = nil
		if shared && p.room() > block {
			job = l.newJob(p.filled+block, true)
		}
		whole := p.settleBlock()
		l.produced.Store(int64(min(p.filled, end)))
		if !whole {
			break
		}
		if p.filled-int(l.verified.Load()) >= mostAhead {
			l.verifyWholeBatch()
		}
	}
}

// newJob returns the job of the block at a heap, and if it is shared shows it to the helpers.
func (l *pipeline[T]) newJob(heap int, shared bool) *farJob {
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
	for job.claim(p.count) {
		p.kernel.Wide(p.marks[:], p.bytes, job.at, p.far[mine])
		mine++
	}
	for spins := 0; mine+int(job.done.Load()) < p.count; spins++ {
		pause(spins)
	}
	for i := range l.helperMarks {
		h := &l.helperMarks[i]
		if h.used {
			orInto(p.marks[:], h.marks[:p.marked*block])
			h.used = false
		}
	}
}

func (l *pipeline[T]) help(h *helperMarks) {
	spins := 0
	for !l.finished.Load() {
		helped := l.helpOnce(h)
		if helped {
			spins = 0
			continue
		}
		pause(spins)
		spins++
	}
}

// helpOnce verifies a batch or marks a plane, and reports false if it could do neither.
func (l *pipeline[T]) helpOnce(h *helperMarks) bool {
	job := l.job.Load()
	if job == nil {
		return l.verifyWholeBatch()
	}
	if l.unverified() > farBehind && l.verifyWholeBatch() {
		return true
	}
	return l.markPlane(job, h)
}

// markPlane does the top plane that a job has left, and reports false if there is none.
func (l *pipeline[T]) markPlane(job *farJob, h *helperMarks) bool {
	p := l.planes
	// Looking first keeps idle helpers from writing to the count.
	if int(job.claimed.Load()) >= p.count || !job.claim(p.count) {
		return false
	}
	if !h.used {
		clear(h.marks[:p.marked*block])
	}
	h.used = true
	plane := p.count - int(job.fromTop.Add(1))
	p.kernel.Wide(h.marks[:], p.bytes, job.at, p.far[plane])
	job.done.Add(1)
	return true
}

// pause waits without sleeping at first: the next job is microseconds away.
func pause(spins int) {
	const busySpins = 2000
	if spins > busySpins {
		runtime.Gosched()
	}
}

// verifyWholeBatch is verifyBatch, but only if a whole batch is waiting.
func (l *pipeline[T]) verifyWholeBatch() bool {
	whole := int(l.produced.Load()) >= batchEnd(int(l.verified.Load()))
	return whole && l.verifyBatch()
}

// verifyBatch verifies what there is of the next batch, unless another thread is
// verifying. It reports whether it did, and found every candidate right.
func (l *pipeline[T]) verifyBatch() bool {
	if !l.verifying.TryLock() {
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
