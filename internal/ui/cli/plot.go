package cli

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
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
	cmd.Flags().BoolVar(&values, "values", false, "for times:K, draw the openings' nim values rather than heap against limit")
	a.addCheckpointFlag(cmd)
	return a.longWork(cmd, func(work *budget.Work, args []string) error {
		game, err := a.parser(work).Game(args...)
		render := map[string]func(*plot.Chart) []byte{".svg": (*plot.Chart).SVG, ".png": (*plot.Chart).PNG}[strings.ToLower(filepath.Ext(file))]
		switch {
		case err != nil:
			return err
		case to == 0:
			return fault.Invalid.Errorf("say how far to go with --to, such as --to 100")
		case file != "" && render == nil:
			return fault.Invalid.Errorf("--out must end in .svg or .png")
		}
		size := plot.Picture
		if file == "" {
			size = plot.Terminal
		}
		chart, err := plot.Draw(work, game, int(to), size, values)
		if err != nil {
			return err
		}
		if file == "" {
			text := chart.Text()
			return a.say(map[string]any{"picture": text}, text)
		}
		if err := os.WriteFile(file, render(chart), 0o666); err != nil {
			return err
		}
		return a.say(map[string]any{"file": file}, "Wrote "+file+"\n")
	})
}
