package cli

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/ui/plot"
)

func (a *app) plotCommand() *cobra.Command {
	var to countFlag
	var file string
	var values bool
	cmd := &cobra.Command{
		Use:   "plot GAME --to N",
		Short: "Draw a game's nim values or losing positions",
		Example: `  takeaway plot kayles --to 150
  takeaway plot wythoff --to 100 --out wythoff.svg
  takeaway plot grundy --to 1e6 --out grundy.png`,
		ValidArgsFunction: completeGames,
	}
	cmd.Flags().Var(&to, "to", "the last heap (required)")
	cmd.Flags().StringVar(&file, "out", "", "write a `FILE` that ends in .svg or .png (default: draw in the terminal)")
	cmd.Flags().BoolVar(&values, "values", false,
		"for times:K, draw the openings' nim values rather than heap against limit")
	a.addCheckpointFlag(cmd)
	return a.longWork(cmd, func(work *budget.Work, args []string) error {
		g, err := a.parser(work).Game(args...)
		if err != nil {
			return err
		}
		if to == 0 {
			return errNoEnd
		}
		if _, drawsLimits := g.(game.Limiter); values || !drawsLimits {
			if err := a.checkCheckpoint(game.Position{{Game: g}}); err != nil {
				return err
			}
		}
		if file != "" {
			return a.plotToFile(work, g, int(to), values, file)
		}
		chart, err := plot.Draw(work, g, int(to), plot.Terminal, values)
		if err != nil {
			return err
		}
		picture := chart.Text()
		return a.printEither(fields{"picture": picture}, picture)
	})
}

func (a *app) plotToFile(work *budget.Work, g game.Game, last int, values bool, file string) error {
	var render func(*plot.Chart) []byte
	switch strings.ToLower(filepath.Ext(file)) {
	case ".svg":
		render = (*plot.Chart).SVG
	case ".png":
		render = (*plot.Chart).PNG
	default:
		return fault.Invalid.Errorf("--out must end in .svg or .png")
	}
	chart, err := plot.Draw(work, g, last, plot.Picture, values)
	if err != nil {
		return err
	}
	if err := os.WriteFile(file, render(chart), 0o666); err != nil {
		return err
	}
	return a.printEither(fields{"file": file}, "Wrote "+file+"\n")
}
