package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"sync"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/sys/confine"
)

// limitFlags bound long work.
type limitFlags struct {
	timeout        durationFlag
	memory         sizeFlag
	threads, reach countFlag
	checkpoint     string
}

// longWork gives a command the flags that bound long work, and runs it within them.
func (a *app) longWork(cmd *cobra.Command, run func(work *budget.Work, args []string) error) *cobra.Command {
	cmd.Flags().Var(&a.limits.timeout, "timeout", "give up after this long, such as 30s")
	cmd.Flags().Var(&a.limits.memory, "memory", "the most memory for tables, such as 8GiB (default 2GiB)")
	cmd.Flags().Var(&a.limits.threads, "threads", "the most cores to use (default all)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		limits := budget.Limits{Memory: int64(a.limits.memory), Threads: int(a.limits.threads), Reach: int(a.limits.reach), Checkpoint: a.limits.checkpoint}
		limits.Warn = func(message string) { a.warn(errors.New(message)) }
		if isTerminal(a.stderr) || confine.OnTerminal() {
			meter := &progressMeter{out: a.stderr}
			defer meter.clear()
			limits.Progress = meter.update
		}
		ctx := cmd.Context()
		// Left alone, the collector lets garbage double the size of a table.
		debug.SetMemoryLimit(max(limits.Memory, budget.DefaultMemory) / 4 * 5)
		if a.limits.timeout > 0 {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, time.Duration(a.limits.timeout))
			defer cancel()
			defer a.enforce(time.Duration(a.limits.timeout)).Stop()
		}
		return run(budget.Start(ctx, limits), args)
	}
	return cmd
}

// addCheckpointFlag lets a command save the values of an octal game.
func (a *app) addCheckpointFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&a.limits.checkpoint, "checkpoint", "", "for an octal game or grundy, save the values in `FILE` and resume from it")
}

// enforce ends the process if work cannot notice its deadline: one long
// multiplication, or a read that waits, cannot be interrupted.
func (a *app) enforce(timeout time.Duration) *time.Timer {
	return time.AfterFunc(timeout+max(time.Second, timeout/10), func() {
		a.abort(fault.Undecided.Errorf("time ran out in the midst of one long step: raise --timeout"))
	})
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// progressMeter keeps one line of a terminal up to date.
type progressMeter struct {
	out          io.Writer
	mutex        sync.Mutex
	began, shown time.Time
	first, last  int
	visible      bool
}

func (m *progressMeter) update(done, total int) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	now := time.Now()
	if m.began.IsZero() || done < m.last {
		m.began, m.shown, m.first = now, now, done
	}
	if m.last = done; now.Sub(m.shown) < time.Second/2 || done == m.first {
		return
	}
	rate := float64(done-m.first) / now.Sub(m.began).Seconds()
	left := time.Duration(min(float64(total-done)/rate, 1e9)) * time.Second
	// The cursor goes back to the start, so a result overwrites the line.
	_, _ = fmt.Fprintf(m.out, "\x1b[Kheap %d of %d, %.0f a second, %s left at this rate\r", done, total, rate, left)
	m.shown, m.visible = now, true
}

func (m *progressMeter) clear() {
	if m.visible {
		_, _ = fmt.Fprint(m.out, "\x1b[K")
	}
}
