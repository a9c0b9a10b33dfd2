package cli

import (
	"github.com/spf13/cobra"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/text"
	"example.com/takeaway/internal/game/notation"
	"example.com/takeaway/internal/solve"
	"example.com/takeaway/internal/ui/report"
)

func (a *app) solveCommand() *cobra.Command {
	var options solve.Options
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
  takeaway solve examples/target.star:TARGET=100 18 --length
  takeaway solve ring 2 1 3
  takeaway solve --batch < positions.txt`,
		ValidArgsFunction: completeGames,
	}
	flags := cmd.Flags()
	flags.BoolVar(&options.All, "all", false, "list every winning move")
	flags.BoolVar(&options.Explain, "explain", false, "show the reasoning")
	flags.BoolVar(&options.Misere, "misere", false, "whoever cannot move wins")
	flags.BoolVar(&options.Value, "value", false, "give the nim value even if that takes extra work")
	flags.BoolVar(&options.Length, "length", false,
		"also say how many moves the game lasts, when the winner hurries and the loser delays")
	flags.BoolVar(&options.Conjecture, "conjecture", false,
		"if no exact answer is in reach, apply the pattern that guess finds")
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
		solved, err := a.solve(work, parser, args, options)
		if err != nil {
			return err
		}
		return a.print(solved)
	})
}

func (a *app) solve(work *budget.Work, parser *notation.Parser, args []string, o solve.Options) (report.Solved, error) {
	position, err := parser.Position(args...)
	if err != nil {
		return nil, err
	}
	// That a ring passes over --checkpoint is released behaviour.
	if _, hasStarts := solve.FirstStart(position); !hasStarts {
		if err := a.checkCheckpoint(position); err != nil {
			return nil, err
		}
	}
	answer, err := a.solver.Solve(work, position, o)
	if err != nil {
		return nil, err
	}
	return report.NewSolved(answer, a.json), nil
}
