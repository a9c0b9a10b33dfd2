package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/solve"
	"example.com/takeaway/internal/ui/console"
	"example.com/takeaway/internal/ui/report"
)

// rangeFlags choose the single heaps that a command lists.
type rangeFlags struct{ from, to natFlag }

func (f *rangeFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().Var(&f.to, "to", "the last heap (required)")
	cmd.Flags().Var(&f.from, "from", "the first heap (default 0, or 1 if 0 can move to itself)")
}

var errNoEnd = fault.Invalid.Errorf("say how far to go with --to, such as --to 100")

func (a *app) newListing(work *budget.Work, args []string, f rangeFlags, format string) (*report.Listing, error) {
	g, err := a.game(work, args)
	if err != nil {
		return nil, err
	}
	if !f.to.given {
		return nil, errNoEnd
	}
	if a.json {
		format = "json"
	}
	heaps := solve.Range{From: f.from.Nat, To: f.to.Nat}
	if !f.from.given {
		heaps = solve.HeapsUpTo(work, g, f.to.Nat)
	}
	return &report.Listing{
		Out:    a.Out,
		Solver: &a.solver,
		Game:   g,
		Range:  heaps,
		Format: format,
		Advice: console.Advice,
	}, nil
}

func (a *app) valuesCommand() *cobra.Command {
	var heaps rangeFlags
	var limit string
	var summary bool
	format := choiceFlag{"text", report.Formats}
	cmd := &cobra.Command{
		Use:   "values GAME --to N",
		Short: "List the nim values of single heaps",
		Example: `  takeaway values take:1,3,4 --to 20
  takeaway values fibonacci --to 100 --limit none --format bfile
  takeaway values take:2,4,7 --from 10^30 --to 10^30+5
  takeaway values times:3 --to 1e5 --summary`,
		ValidArgsFunction: completeGames,
	}
	heaps.addTo(cmd)
	format.addTo(cmd, "format", "how to list them; bfile is the OEIS's")
	cmd.Flags().StringVar(&limit, "limit", "",
		"for times:K, the most that may be taken, as `L` or none (default: heaps are openings)")
	cmd.Flags().BoolVar(&summary, "summary", false, "print only the largest value and the sum")
	a.addCheckpointFlag(cmd)
	return a.longWork(cmd, func(work *budget.Work, args []string) error {
		a.json = a.json || format.value == "json"
		l, err := a.newListing(work, args, heaps, format.value)
		if err != nil {
			return err
		}
		if strings.EqualFold(limit, "none") {
			l.Range.Limit = &l.Range.To
		} else if cmd.Flags().Changed("limit") {
			most, err := nat.Parse(limit)
			if err != nil {
				return fault.BadNumberIn("--limit", err)
			}
			l.Range.Limit = &most
		}
		if !summary {
			return l.Values(work)
		}
		totals, err := a.solver.Totals(work, l.Game, l.Range)
		if err != nil {
			return err
		}
		return a.print(report.NewSummary(l.Game, l.Range, totals))
	})
}
