package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/text"
	"example.com/takeaway/internal/game/notation"
	"example.com/takeaway/internal/solve"
	"example.com/takeaway/internal/ui/report"
)

func (a *app) solveCommand() *cobra.Command {
	var options report.Question
	var batch bool
	cmd := &cobra.Command{
		Use:   "solve POSITION",
		Short: "Say who wins a position, and a winning move",
		Long: `Say who wins a position, and a winning move.

A position is a game followed by its heaps. A number may be written 1000000,
1_000_000, 1e6, 10^6 or 10^18+7. A - in place of the heaps reads them from
standard input. A + that stands alone joins positions into a sum, in which each
move is made in one part. "First" is the player to move.`,
		Example: `  takeaway solve fibonacci 20 --explain
  takeaway solve fibonacci 11/4
  takeaway solve take:2,4,7 10^1000
  takeaway solve nim 3 5 7 --all --json
  takeaway solve nim 3 4 + kayles 17 + fibonacci 20/4
  takeaway solve examples/matches.star 10^30 --conjecture
  takeaway solve ring 2 1 3
  takeaway solve --batch < positions.txt`,
		ValidArgsFunction: completeGames,
	}
	flags := cmd.Flags()
	flags.BoolVar(&options.All, "all", false, "list every winning move")
	flags.BoolVar(&options.Explain, "explain", false, "show the reasoning")
	flags.BoolVar(&options.Misere, "misere", false, "whoever cannot move wins")
	flags.BoolVar(&options.Value, "value", false, "give the nim value even if that takes extra work")
	flags.BoolVar(&options.Conjecture, "conjecture", false, "if no exact answer is in reach, apply the pattern that guess finds")
	flags.BoolVar(&batch, "batch", false, "answer one position a line from standard input")
	flags.Var((*countFlag)(&options.MaxMoves), "max-moves", "where --all cuts its list (default 10000)")
	flags.Var(&a.limits.reach, "to", "the last heap to compute in a table or a search for a period")
	a.addCheckpointFlag(cmd)
	return a.longWork(cmd, func(work *budget.Work, args []string) error {
		if batch {
			return a.solveBatch(work, args, options)
		}
		parser := a.parser(work)
		parser.Stdin = text.NewReader(a.stdin)
		position, err := parser.Position(args...)
		if err != nil {
			return err
		}
		solved, err := report.Solve(work, &solve.Solver{}, position, options, a.json)
		if err != nil {
			return err
		}
		return a.print(solved)
	})
}

// solveBatch writes one line for each position. A bad line gets its error and
// the rest are still answered; the first error sets the exit code.
func (a *app) solveBatch(work *budget.Work, args []string, options report.Question) error {
	if len(args) > 0 {
		return fault.Invalid.Errorf("--batch reads whole positions from standard input, so give none as an argument")
	}
	in := text.NewReader(a.stdin)
	in.BeforeWait = a.out.Flush
	parser := a.parser(work)
	var s solve.Solver
	var failure error
	for number := 1; ; number++ {
		line, err := in.ReadLine()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return err
		}
		if words := text.Fields(line); len(words) == 0 || words[0][0] == '#' {
			continue
		}
		if err := a.solveLine(work, parser, &s, line, options); err != nil {
			err = fmt.Errorf("line %d: %w", number, err)
			failure = cmp.Or[error](failure, report.Reported{Err: err})
			// A failed write shows at the next flush.
			if a.json {
				_ = report.WriteJSON(a.out, report.NewFailure(err), true)
			} else {
				_, _ = fmt.Fprintf(a.out, "error on line %d\n", number)
				a.warn(err)
			}
			if work.Cancelled() {
				break
			}
		}
		s.Trim()
	}
	return failure
}

func (a *app) solveLine(work *budget.Work, parser *notation.Parser, s *solve.Solver, line string, options report.Question) error {
	position, err := parser.Position(line)
	if err != nil {
		return err
	}
	solved, err := report.Solve(work, s, position, options, a.json)
	switch {
	case err != nil:
		return err
	case a.json:
		return report.WriteJSON(a.out, solved, true)
	case options.Explain:
		_, err = a.out.WriteString(solved.Text() + "\n")
	default:
		_, err = a.out.WriteString(solved.Line())
	}
	return err
}
