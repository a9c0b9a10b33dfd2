package cli

import (
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/contest"
	"example.com/takeaway/internal/ui/report"
)

func (a *app) judgeCommand() *cobra.Command {
	var list bool
	cmd := &cobra.Command{
		Use:   "judge PROBLEM",
		Short: "Answer a contest problem's input with its exact output",
		Example: `  echo 2 3 4 5 1000 0 | takeaway judge fibonacci-nim
  takeaway judge examples/problem.toml < input.txt
  takeaway judge --list`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeProblems,
	}
	cmd.Flags().BoolVar(&list, "list", false, "list the problems")
	return a.longWork(cmd, func(work *budget.Work, args []string) error {
		switch {
		case list:
			return a.listProblems()
		case len(args) == 0:
			return fault.Invalid.Errorf("name a problem; `takeaway judge --list` shows them")
		case a.json:
			return fault.Invalid.Errorf("judge writes the contest's own output, so --json goes only with --list")
		}
		problem, err := a.problem(work, args[0])
		if err != nil {
			return err
		}
		debug.SetGCPercent(problem.GCPercent())
		err = problem.Run(work, a.stdin, a.Out)
		if err != nil && problem.Cases == contest.One {
			a.Discard() // part of an answer is no answer
		}
		return err
	})
}

// problem finds a problem of the catalogue, or reads a setter's file.
func (a *app) problem(work *budget.Work, id string) (*contest.Problem, error) {
	if contest.IsProblemFile(id) {
		if err := confineIfPipe(id); err != nil {
			return nil, err
		}
	}
	return contest.Find(id, a.opener(work))
}

func (a *app) listProblems() error {
	var rows [][]string
	var entries []fields
	for _, p := range contest.Catalogue() {
		played := p.Game
		if p.Misere {
			played += " --misere"
		}
		ids := append([]string{p.ID}, p.Aliases...)
		rows = append(rows, []string{strings.Join(ids, ", "), played, p.Title})
		entries = append(entries, fields{
			"id":      p.ID,
			"aliases": ids[1:],
			"game":    p.Game,
			"misere":  p.Misere,
			"about":   p.Title,
		})
	}
	if a.json {
		return report.WriteJSON(a.Out, entries, false)
	}
	return a.printTable(rows)
}
