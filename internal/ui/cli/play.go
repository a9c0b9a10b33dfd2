package cli

import (
	"github.com/spf13/cobra"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/text"
	"example.com/takeaway/internal/ui/play"
)

func (a *app) playCommand() *cobra.Command {
	var misere, second bool
	cmd := &cobra.Command{
		Use:               "play POSITION",
		Short:             "Play against the solver",
		Long:              "Play against the solver. Type hint, undo or quit, or a move:\n\n" + play.Help,
		Example:           "  takeaway play fibonacci 20\n  takeaway play nim 3 5 7 --misere --second",
		ValidArgsFunction: completeGames,
	}
	cmd.Flags().BoolVar(&misere, "misere", false, "whoever cannot move wins")
	cmd.Flags().BoolVar(&second, "second", false, "let the solver move first")
	return a.longWork(cmd, func(work *budget.Work, args []string) error {
		position, err := a.parser(work).Position(args...)
		if err != nil {
			return err
		}
		session := play.Session{Position: position, Misere: misere, In: text.NewReader(a.stdin), Out: a.Out}
		session.In.BeforeWait = a.Out.Flush
		return session.Run(work, second)
	})
}
