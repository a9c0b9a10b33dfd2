package cli

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/contest"
)

func (a *app) validateCommand() *cobra.Command {
	var inputFile, outputFile string
	cmd := &cobra.Command{
		Use:   "validate PROBLEM",
		Short: "Check an input strictly: limits, exact spacing, nothing left over",
		Example: `  takeaway validate hdu-2516 < test/001-smallest.in
  takeaway validate cf-277c --input 1.in --output 1.out`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeProblems,
	}
	cmd.Flags().StringVar(&inputFile, "input", "-", "read the input from `FILE`")
	cmd.Flags().StringVar(&outputFile, "output", "", "also check the answer in `FILE`, or - for standard input")
	return a.longWork(cmd, func(work *budget.Work, args []string) error {
		problem, err := a.problem(work, args[0])
		if err != nil {
			return err
		}
		cases, err := a.readCases(problem, inputFile)
		if err != nil {
			return err
		}
		if outputFile != "" {
			if err := a.checkOutput(work, problem, cases, outputFile); err != nil {
				return err
			}
		}
		return a.printEither(fields{"valid": true, "cases": len(cases)},
			fmt.Sprintf("valid (cases: %d)\n", len(cases)))
	})
}

func (a *app) checkOutput(work *budget.Work, problem *contest.Problem, cases []contest.Case, path string) error {
	output, err := a.readAll(path)
	if err != nil {
		return err
	}
	mismatch, err := (&contest.Judge{Problem: problem}).Compare(work, cases, output)
	if mismatch != nil {
		return fault.Rejected.Errorf("wrong answer: %w", mismatch)
	}
	return err
}

func (a *app) readCases(problem *contest.Problem, path string) ([]contest.Case, error) {
	input, err := a.readAll(path)
	if err != nil {
		return nil, err
	}
	return problem.Validate(input)
}

// readAll returns the exact bytes of a file, or for "-" of standard input.
func (a *app) readAll(path string) ([]byte, error) {
	if path == "-" {
		return io.ReadAll(a.stdin)
	}
	return os.ReadFile(path)
}
