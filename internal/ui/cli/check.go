package cli

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/spf13/cobra"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/words"
	"example.com/takeaway/internal/contest"
	"example.com/takeaway/internal/contest/gen"
	"example.com/takeaway/internal/contest/stress"
	"example.com/takeaway/internal/sys/runner"
	"example.com/takeaway/internal/sys/shell"
	"example.com/takeaway/internal/ui/report"
)

func (a *app) checkCommand() *cobra.Command {
	var seed uint64
	var inputFile string
	tests, timeLimit, memoryLimit := countFlag(gen.DefaultTests), durationFlag(10*time.Second), sizeFlag(1<<30)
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
		check := stress.Check{Judge: &contest.Judge{Problem: problem}, Job: runner.Job{Command: args[1:], Time: time.Duration(timeLimit), Memory: int64(memoryLimit)}}
		var trial stress.Trial
		if inputFile == "" {
			trial, err = check.Run(work, seed, int(tests))
		} else if trial.Cases, err = a.readCases(problem, inputFile); err == nil {
			trial, err = check.Try(work, trial.Cases)
			tests, trial.Test = 1, inputFile
		}
		if err != nil {
			return err
		}
		if trial.Verdict == stress.Accepted {
			return a.say(map[string]any{"verdict": trial.Verdict, "tests": tests, "seconds": trial.Time.Seconds(), "memory": trial.Memory},
				fmt.Sprintf("accepted on %d tests (slowest %.2f s, most memory seen %s)\n", tests, trial.Time.Seconds(), words.ByteSize(float64(trial.Memory))))
		}
		replay := []string{"takeaway", "check", args[0]}
		for _, name := range []string{"time-limit", "memory-limit"} {
			if cmd.Flags().Changed(name) {
				replay = append(replay, "--"+name, cmd.Flag(name).Value.String())
			}
		}
		return a.reportFailure(work, check, trial, inputFile, replay)
	})
}

func (a *app) reportFailure(work *budget.Work, check stress.Check, t stress.Trial, saved string, replay []string) (err error) {
	if saved == "" {
		// The name follows from the content, so no other input is overwritten.
		saved = fmt.Sprintf("%s-failed-%08x.in", strings.TrimSuffix(filepath.Base(check.Judge.ID), ".toml"), crc32.ChecksumIEEE(t.Input))
		if err := os.WriteFile(saved, t.Input, 0o666); err != nil {
			a.warn(fmt.Errorf("cannot save the input: %w", err))
		}
	}
	detail, why := t.Detail, []string{}
	if t.Mismatch != nil {
		detail = t.Mismatch.Error()
		if why, err = check.Judge.Why(work, t.Cases[min(t.Mismatch.Case, len(t.Cases)-1)]); err != nil {
			return err
		}
	}
	command := shell.Join(slices.Concat(replay, []string{"--input", saved, "--"}, check.Job.Command)...)
	text := strings.TrimSuffix(fmt.Sprintf("%s on test %s: %s", t.Verdict, t.Test, detail), ": ") + "\n"
	for _, section := range [][2]string{{"Input (saved in " + saved + ")", string(t.Input)}, {"Our answer", string(t.Answer)},
		{"Your answer", cmp.Or(string(t.Output), "(nothing)")}, {"Your standard error", t.Stderr}, {"Why ours is right", strings.Join(why, "\n")}} {
		if section[1] != "" {
			text += "\n" + section[0] + ":\n" + excerpt(section[1])
		}
	}
	err = a.say(map[string]any{"verdict": t.Verdict, "test": t.Test, "detail": detail, "saved": saved, "replay": command, "why": why,
		"input": excerpt(string(t.Input)), "expected": excerpt(string(t.Answer)), "output": excerpt(string(t.Output))}, text+"\nReplay: "+command+"\n")
	return cmp.Or[error](err, report.Reported{Err: fault.Rejected.Errorf("%s", t.Verdict)})
}

// excerpt returns the start of a program's text, with nothing in it that a terminal would obey.
func excerpt(text string) string {
	const mostLines, mostBytes = 32, 4000
	lines := strings.SplitN(text[:min(len(text), mostBytes)], "\n", mostLines+1)
	kept := strings.TrimSuffix(strings.Join(lines[:min(len(lines), mostLines)], "\n"), "\n")
	if len(kept)+1 < len(text) {
		kept += "\n…"
	}
	return strings.Map(func(c rune) rune {
		if unicode.IsControl(c) && c != '\n' && c != '\t' {
			return -1
		}
		return c
	}, kept) + "\n"
}
