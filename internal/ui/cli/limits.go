package cli

import (
	"context"
	"errors"
	"runtime/debug"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/game"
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
		limits := budget.Limits{
			Memory:     int64(a.limits.memory),
			Threads:    int(a.limits.threads),
			Reach:      int(a.limits.reach),
			Checkpoint: a.limits.checkpoint,
			Warn:       func(message string) { a.Warn(errors.New(message)) },
		}
		if isTerminal(a.Stderr) || confine.OnTerminal() {
			meter := &progressMeter{out: a.Stderr}
			defer meter.clear()
			limits.Progress = meter.update
		}
		// Left alone, the collector lets garbage double the size of a table.
		debug.SetMemoryLimit(max(limits.Memory, budget.DefaultMemory) / 4 * 5)
		ctx := cmd.Context()
		if timeout := time.Duration(a.limits.timeout); timeout > 0 {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, timeout)
			defer cancel()
			defer a.enforce(timeout).Stop()
		}
		return run(budget.Start(ctx, limits), args)
	}
	return cmd
}

// enforce ends the process if work cannot notice its deadline: one long
// multiplication, or a read that waits, cannot be interrupted.
func (a *app) enforce(timeout time.Duration) *time.Timer {
	grace := max(time.Second, timeout/10)
	if confine.Require() == nil && a.limits.checkpoint == "" { // a user's rules, with nothing to save
		grace = 700 * time.Millisecond
	}
	return time.AfterFunc(timeout+grace, func() {
		a.abort(fault.Undecided.Advisef(fault.RaiseTime, "time ran out in the midst of one long step"))
	})
}

// addCheckpointFlag lets a command save the values of an octal game.
func (a *app) addCheckpointFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&a.limits.checkpoint, "checkpoint", "",
		"for an octal game or grundy, save the values in `FILE` and resume from it")
}

// checkCheckpoint refuses a --checkpoint that would save nothing.
func (a *app) checkCheckpoint(p game.Position) error {
	isSaved := func(part game.Part) bool {
		_, coded := part.Game.(game.Coded)
		return coded
	}
	if a.limits.checkpoint != "" && !slices.ContainsFunc(p, isSaved) {
		return fault.Invalid.Errorf(
			"a checkpoint holds the values of an octal game or of grundy, and there is none here")
	}
	return nil
}

// game reads the game that a command is about.
func (a *app) game(work *budget.Work, args []string) (game.Game, error) {
	g, err := a.parser(work).Game(args...)
	if err != nil {
		return nil, err
	}
	return g, a.checkCheckpoint(game.Position{{Game: g}})
}
