// Package budget bounds long work. Whatever may take long is given a Work, which
// says how much it may use and whether it has been cancelled.
package budget

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/words"
)

// DefaultMemory is the memory that one table may take unless the user says otherwise.
const DefaultMemory = 2 << 30

// Limits is what the user allows. A zero field means the default.
type Limits struct {
	Memory     int64 // bytes
	Threads    int
	Reach      int    // the last heap at which a search for a period may look
	Listed     int    // the user has asked for every heap up to this, so no default refuses it
	Checkpoint string // the file in which an octal game keeps its values
	Warn       func(message string)
	// Progress is told, now and then, how many of the heaps are done. The total
	// is an upper bound. A search has none, and gives its positions and 0.
	Progress func(done, total int)
}

// Work is a job under way. It never changes, so goroutines may share it.
//
// Its Limits have their defaults filled in, but for Reach, whose default depends on the game.
type Work struct {
	Limits
	ctx context.Context
}

// Start returns a job that keeps to the limits and ends when ctx does.
func Start(ctx context.Context, limits Limits) *Work {
	if limits.Memory <= 0 {
		limits.Memory = DefaultMemory
	}
	if limits.Threads <= 0 {
		limits.Threads = runtime.GOMAXPROCS(0)
	}
	if limits.Warn == nil {
		limits.Warn = func(string) {}
	}
	if limits.Progress == nil {
		limits.Progress = func(int, int) {}
	}
	return &Work{limits, ctx}
}

// With returns the same job under changed limits.
func (w *Work) With(change func(*Limits)) *Work {
	limits := w.Limits
	change(&limits)
	return Start(w.ctx, limits)
}

// Context returns the context that cancels the job.
func (w *Work) Context() context.Context { return w.ctx }

// Cancelled reports whether the job must stop. Then Stopped gives its error.
func (w *Work) Cancelled() bool { return w.ctx.Err() != nil }

// Stopped returns the error for a cancelled job, which matches the context's own.
// The format says how far the job got, as in "at heap 12".
func (w *Work) Stopped(format string, args ...any) error {
	where := fmt.Sprintf(format, args...)
	cause := w.ctx.Err() // %.0w wraps it, and prints none of it
	if errors.Is(cause, context.DeadlineExceeded) {
		return fault.Undecided.Advisef(fault.RaiseTime, "time ran out %s%.0w", where, cause)
	}
	return fault.Undecided.Errorf("stopped %s%.0w", where, cause)
}

// ReachOr returns the last heap that may be computed, given the game's default.
// It leaves room to count the bytes of a table that long in an int.
func (l Limits) ReachOr(fallback int) int {
	reach := fallback
	if l.Reach > 0 {
		reach = l.Reach
	}
	return min(max(reach, l.Listed), math.MaxInt/8)
}

const (
	beyondAnyMachine = 1 << 50
	// Below this many bytes it is not worth asking the system what it has.
	withinAnyMachine = 1 << 28
)

// Afford returns an error if what is named needs more memory than is allowed.
func (l Limits) Afford(bytes float64, what string) error {
	switch {
	case bytes > beyondAnyMachine:
		return fault.Undecided.Errorf("%s would need more memory than any machine has", what)
	case bytes > withinAnyMachine && bytes > machineMemory():
		return fault.Undecided.Errorf("%s would need about %s of memory, and this machine has %s",
			what, words.ByteSize(bytes), words.ByteSize(machineMemory()))
	case bytes > float64(l.Memory):
		return fault.Undecided.Advisef(fault.RaiseMemory, "%s would need about %s of memory and %s is allowed",
			what, words.ByteSize(bytes), words.ByteSize(float64(l.Memory)))
	}
	return nil
}
