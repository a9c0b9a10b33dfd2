package cli

import (
	"github.com/spf13/cobra"

	"example.com/takeaway/internal/base/budget"
)

func (a *app) losingCommand() *cobra.Command {
	var heaps rangeFlags
	var misere bool
	cmd := &cobra.Command{
		Use:   "losing GAME --to N",
		Short: "List the heaps from which the player to move loses",
		Example: `  takeaway losing fibonacci --to 1000
  takeaway losing take:1,4 --to 30`,
		ValidArgsFunction: completeGames,
	}
	heaps.addTo(cmd)
	cmd.Flags().BoolVar(&misere, "misere", false, "whoever cannot move wins")
	a.addCheckpointFlag(cmd)
	return a.longWork(cmd, func(work *budget.Work, args []string) error {
		listing, err := a.newListing(work, args, heaps, "text")
		if err != nil {
			return err
		}
		return listing.Losing(work, misere)
	})
}
