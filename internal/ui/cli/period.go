package cli

import (
	"github.com/spf13/cobra"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/ui/report"
)

func (a *app) periodCommand() *cobra.Command {
	var outcomes, misere bool
	cmd := &cobra.Command{
		Use:   "period GAME",
		Short: "Find and prove the least period of a game's nim values",
		Example: `  takeaway period take:2,4,7
  takeaway period take:4,6,11,14 --outcomes`,
		ValidArgsFunction: completeGames,
	}
	cmd.Flags().Var(&a.limits.reach, "to", "the last heap at which to look")
	cmd.Flags().BoolVar(&outcomes, "outcomes", false, "the period of who wins one heap, which may be shorter")
	cmd.Flags().BoolVar(&misere, "misere", false, "the period of who wins one heap when whoever cannot move wins")
	a.addCheckpointFlag(cmd)
	return a.longWork(cmd, func(work *budget.Work, args []string) error {
		g, err := a.game(work, args)
		if err != nil {
			return err
		}
		of := claim.SubjectOf(outcomes, misere)
		proven, err := a.solver.Period(work, g, of)
		if err != nil {
			return err
		}
		return a.print(report.NewPeriod(g, of, proven))
	})
}
