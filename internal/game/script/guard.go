package script

import (
	"errors"
	"fmt"
	"runtime/metrics"
	"sync/atomic"
	"time"

	"go.starlark.net/starlark"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/words"
)

const (
	// timePerCall catches a loop inside one built-in, which counts as one step.
	timePerCall = 20 * time.Second
	watchEvery  = 10 * time.Millisecond
	abortAfter  = 300 * time.Millisecond
)

// guarded runs some of the file's code within the limits on steps, time and memory.
func (g *program) guarded(work *budget.Work, steps uint64, position starlark.Value, run func() error) (err error) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	var stopped, finished atomic.Bool
	stop := func(why string) {
		stopped.Store(true)
		g.thread.Cancel(why)
	}
	g.thread.Uncancel()
	g.thread.SetMaxExecutionSteps(g.thread.ExecutionSteps() + steps)
	g.thread.OnMaxSteps = func(*starlark.Thread) {
		stop(fmt.Sprintf("the rules are still running after %d steps, as in an endless loop", steps))
	}
	watched := make(chan struct{})
	watch := time.AfterFunc(watchEvery, func() {
		defer close(watched)
		why := waitForExcess(work, &finished)
		if why == "" {
			return
		}
		stop(why)
		for began := time.Now(); !finished.Load(); time.Sleep(time.Millisecond) {
			if g.host.Abort != nil && time.Since(began) > abortAfter {
				g.host.Abort(g.failure(fault.Undecided, position, errors.New(why)))
			}
		}
	})
	defer func() {
		if finished.Store(true); !watch.Stop() {
			<-watched
		}
		if cause := recover(); cause != nil { // a size that Go cannot even ask for
			err = g.failure(fault.Undecided, position, fmt.Errorf("the rules ask for more memory than can exist (%v)", cause))
		}
	}()
	switch err = run(); {
	case err == nil:
		return nil
	case stopped.Load() || errors.Is(err, fault.Undecided):
		return g.failure(fault.Undecided, position, err)
	}
	return g.failure(fault.Invalid, position, err)
}

// waitForExcess says which limit a running call has passed, or "" if it finishes first.
func waitForExcess(work *budget.Work, finished *atomic.Bool) string {
	allowed, heap := work.Memory, []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	for began := time.Now(); !finished.Load(); time.Sleep(time.Millisecond) {
		switch metrics.Read(heap); {
		case heap[0].Value.Uint64() > uint64(allowed):
			return fmt.Sprintf("the rules use more than %s of memory (--memory raises that)", words.ByteSize(float64(allowed)))
		case work.Cancelled():
			return work.Stopped("inside the rules").Error()
		case time.Since(began) > timePerCall:
			return fmt.Sprintf("the rules are still running after %s, as in an endless loop", timePerCall)
		}
	}
	return ""
}
