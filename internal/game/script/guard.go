package script

import (
	"fmt"
	"runtime/metrics"
	"sync"
	"sync/atomic"
	"time"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/words"
)

const (
	// timePerCall catches a loop inside one built-in, which counts as one step.
	timePerCall = 20 * time.Second
	// watchAfter spares the many short calls the cost of being watched.
	watchAfter = 10 * time.Millisecond
	// abortAfter is how long a call may take to notice that it has been stopped.
	abortAfter = 300 * time.Millisecond
)

// guard holds one call to the limits.
type guard struct {
	*program
	work      *budget.Work
	position  starlark.Value // or nil
	stoppedBy atomic.Pointer[error]
	finished  atomic.Bool
	watching  sync.WaitGroup

	// Once the steps have run out: the shallowest call since, and the places in it.
	extraSteps, depth int
	function          syntax.Position
	places            []syntax.Position
}

// guarded runs some of the file's code within the limits on steps, time and memory.
func (p *program) guarded(work *budget.Work, steps uint64, position starlark.Value, run func() error) (err error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	g := &guard{program: p, work: work, position: position}
	p.thread.Uncancel()
	p.thread.SetMaxExecutionSteps(p.thread.ExecutionSteps() + steps)
	p.thread.OnMaxSteps = func(*starlark.Thread) { g.overrun(fmt.Sprint(steps, " steps")) }
	g.watching.Add(1)
	watcher := time.AfterFunc(watchAfter, g.watch)
	defer func() {
		g.finished.Store(true)
		if !watcher.Stop() {
			g.watching.Wait()
		}
		if cause := recover(); cause != nil { // a size that Go cannot even ask for
			tooLarge := fault.Undecided.Errorf("the rules ask for more memory than can exist (%v)", cause)
			err = p.failure(tooLarge, nil, position)
		}
	}()
	if err := run(); err != nil {
		return p.failure(err, g.reason(), position)
	}
	return nil
}

// overrun is called at each step past the limit. It lets the call go on a little, to see which loop it stays in.
func (g *guard) overrun(after string) {
	const stepsWatched = 20_000
	if depth := g.thread.CallStackDepth(); g.extraSteps == 0 || depth < g.depth {
		g.depth, g.places = depth, nil
		if function, isOwn := g.thread.DebugFrame(0).Callable().(*starlark.Function); isOwn {
			g.function = function.Position()
		}
	}
	if g.thread.CallStackDepth() == g.depth {
		g.places = append(g.places, g.thread.CallFrame(0).Pos)
	}
	g.extraSteps++
	if g.extraSteps == stepsWatched {
		g.stop(longLoop(after, g.loopAround(g.function, g.places)))
	}
}

// stop asks the interpreter to end the call at its next step. The first reason stands.
func (g *guard) stop(reason error) {
	g.stoppedBy.CompareAndSwap(nil, &reason)
	g.thread.Cancel("stopped")
}

func (g *guard) reason() error {
	if reason := g.stoppedBy.Load(); reason != nil {
		return *reason
	}
	return nil
}

// watch runs beside a long call until that finishes.
func (g *guard) watch() {
	defer g.watching.Done()
	excess := g.waitForExcess()
	if excess == nil {
		return
	}
	g.stop(excess)
	for began := time.Now(); !g.finished.Load(); time.Sleep(time.Millisecond) {
		if g.host.Abort != nil && time.Since(began) > abortAfter {
			g.host.Abort(g.failure(excess, nil, g.position))
		}
	}
}

// waitForExcess says which limit the call has passed, or nil if it finishes first.
func (g *guard) waitForExcess() error {
	allowed := uint64(g.work.Memory)
	if g.host.Abort == nil {
		allowed += heapBytes()
	}
	for began := time.Now(); !g.finished.Load(); time.Sleep(time.Millisecond) {
		switch {
		case heapBytes() > allowed:
			return fault.Undecided.Advisef(fault.RaiseMemory,
				"the rules use more than %s of memory", words.ByteSize(float64(g.work.Memory)))
		case g.work.Cancelled():
			return g.work.Stopped("inside the rules")
		case time.Since(began) > timePerCall:
			return longLoop(timePerCall.String(), nil)
		}
	}
	return nil
}

func heapBytes() uint64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
