package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/contest/emit"
)

func (a *app) emitCommand() *cobra.Command {
	language := choiceFlag{"cpp", emit.Languages}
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
		problem, err := a.problem(work, args[0])
		if err == nil && misere {
			err = fault.Invalid.Errorf("a problem says for itself whether it is misère")
		} else if err != nil && !strings.HasSuffix(args[0], ".toml") {
			game, notGame := a.parser(work).Game(args[0])
			if notGame == nil {
				problem, err = emit.ProblemOf(game, misere)
			} else if !strings.Contains(err.Error(), "did you mean") {
				err = notGame
			}
		}
		if err != nil {
			return err
		}
		source, err := emit.Solution(work, problem, language.value)
		if err != nil {
			return err
		}
		return a.say(map[string]any{"lang": language.value, "source": source}, source)
	})
}
