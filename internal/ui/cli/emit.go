package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/contest"
	"example.com/takeaway/internal/contest/emit"
	"example.com/takeaway/internal/game/notation"
	"example.com/takeaway/internal/pattern/code"
)

func (a *app) emitCommand() *cobra.Command {
	language := choiceFlag{"cpp", code.Languages}
	var misere bool
	cmd := &cobra.Command{
		Use:   "emit PROBLEM|GAME",
		Short: "Write a stand-alone solution in C++11, Python 3.8 or Go 1.18",
		Example: `  takeaway emit hdu-2516 --lang cpp > solution.cpp
  takeaway emit take:2,5,7 --lang python`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeProblems,
	}
	language.addTo(cmd, "lang", "the language")
	cmd.Flags().BoolVar(&misere, "misere", false, "for a game: whoever cannot move wins")
	return a.longWork(cmd, func(work *budget.Work, args []string) error {
		problem, err := a.problemOrGame(work, args[0], misere)
		if err != nil {
			return err
		}
		source, err := emit.Solution(work, problem, language.value)
		if err != nil {
			return err
		}
		return a.printEither(fields{"lang": language.value, "source": source}, source)
	})
}

// problemOrGame reads a name as a problem, or else as a game to make a problem of.
func (a *app) problemOrGame(work *budget.Work, name string, misere bool) (*contest.Problem, error) {
	problem, notProblem := a.problem(work, name)
	if notProblem == nil && misere {
		return nil, fault.Invalid.Errorf("a problem says for itself whether it is misère")
	}
	if notProblem == nil || contest.IsProblemFile(name) {
		return problem, notProblem
	}
	g, notGame := a.parser(work).Game(name)
	if notGame == nil {
		return emit.ProblemOf(g, misere)
	}
	_, nearlyProblem := errors.AsType[fault.MisspeltError](notProblem)
	if nearlyProblem && !notation.IsRulesFile(name) {
		return nil, notProblem
	}
	return nil, notGame
}
