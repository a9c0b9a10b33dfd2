package cli

import (
	"github.com/spf13/cobra"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/ui/report"
)

func (a *app) guessCommand() *cobra.Command {
	var misere bool
	cmd := &cobra.Command{
		Use:   "guess GAME",
		Short: "Find the pattern of a game's losing positions and nim values",
		Example: `  takeaway guess examples/fibonacci.star
  takeaway guess take:1,3,4 --misere`,
		ValidArgsFunction: completeGames,
	}
	cmd.Flags().Var(&a.limits.reach, "to", "the largest heap to compute")
	cmd.Flags().BoolVar(&misere, "misere", false, "whoever cannot move wins")
	return a.longWork(cmd, func(work *budget.Work, args []string) error {
		g, err := a.game(work, args)
		if err != nil {
			return err
		}
		findings, err := a.solver.Guess(work, g, misere)
		if err != nil {
			return err
		}
		return a.print(report.NewGuess(g, misere, findings))
	})
}
