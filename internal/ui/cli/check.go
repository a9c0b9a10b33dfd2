package cli

import (
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/contest"
	"example.com/takeaway/internal/contest/gen"
	"example.com/takeaway/internal/contest/stress"
	"example.com/takeaway/internal/sys/runner"
	"example.com/takeaway/internal/sys/shell"
)

func (a *app) checkCommand() *cobra.Command {
	var seed uint64
	var inputFile string
	tests := countFlag(gen.DefaultTests)
	timeLimit, memoryLimit := durationFlag(10*time.Second), sizeFlag(1<<30)
	cmd := &cobra.Command{
		Use:   "check PROBLEM -- COMMAND…",
		Short: "Test a solution, and shrink an input that it fails",
		Example: `  takeaway check hdu-2516 -- ./a.out
  takeaway check poj-1067 --time-limit 2s --memory-limit 64MB -- python3 solution.py`,
		ValidArgsFunction: completeProblems,
		Args: func(cmd *cobra.Command, args []string) error {
			if cmd.ArgsLenAtDash() != 1 || len(args) < 2 {
				return errors.New("give one problem, then --, then the solution's command")
			}
			return nil
		},
	}
	cmd.Flags().Uint64Var(&seed, "seed", 1, "the same seed gives the same tests")
	cmd.Flags().Var(&tests, "tests", "how many tests to run")
	cmd.Flags().Var(&timeLimit, "time-limit", "for each run, by the clock")
	cmd.Flags().Var(&memoryLimit, "memory-limit", "resident memory for each run")
	cmd.Flags().StringVar(&inputFile, "input", "", "run only the input in `FILE`")
	return a.longWork(cmd, func(work *budget.Work, args []string) error {
		problem, err := a.problem(work, args[0])
		if err != nil {
			return err
		}
		check := stress.Check{
			Judge: &contest.Judge{Problem: problem},
			Job:   runner.Job{Command: args[1:], Time: time.Duration(timeLimit), Memory: int64(memoryLimit)},
		}
		var trial stress.Trial
		if inputFile == "" {
			trial, err = check.Run(work, seed, int(tests))
		} else {
			tests = 1
			trial, err = a.checkOneInput(work, check, inputFile)
		}
		if err != nil {
			return err
		}
		if trial.Verdict == stress.Accepted {
			return a.printAccepted(trial, int(tests))
		}
		if inputFile == "" {
			inputFile = a.saveInput(problem, trial.Input)
		}
		return a.printRejected(work, check.Judge, trial, inputFile, replayCommand(cmd, args, inputFile))
	})
}

func (a *app) checkOneInput(work *budget.Work, check stress.Check, path string) (stress.Trial, error) {
	cases, err := a.readCases(check.Judge.Problem, path)
	if err != nil {
		return stress.Trial{}, err
	}
	trial, err := check.Try(work, cases)
	trial.Test = path
	return trial, err
}

// saveInput returns the file's name. That follows from the content, so no other input is overwritten.
func (a *app) saveInput(problem *contest.Problem, input []byte) string {
	stem := strings.TrimSuffix(filepath.Base(problem.ID), ".toml")
	name := fmt.Sprintf("%s-failed-%08x.in", stem, crc32.ChecksumIEEE(input))
	if err := os.WriteFile(name, input, 0o666); err != nil {
		a.Warn(fmt.Errorf("cannot save the input: %w", err))
	}
	return name
}

// replayCommand returns the command line that runs the solution on one input, under the same limits.
func replayCommand(cmd *cobra.Command, args []string, inputFile string) string {
	replay := []string{"takeaway", "check", args[0]}
	for _, name := range []string{"time-limit", "memory-limit"} {
		if cmd.Flags().Changed(name) {
			replay = append(replay, "--"+name, cmd.Flag(name).Value.String())
		}
	}
	return shell.Join(slices.Concat(replay, []string{"--input", inputFile, "--"}, args[1:])...)
}
