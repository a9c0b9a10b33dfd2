package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"example.com/takeaway/internal/game/builtin"
	"example.com/takeaway/internal/ui/report"
)

func (a *app) gamesCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "games",
		Short:   "List the games, with their rules and an example each",
		Example: "  takeaway games\n  takeaway games --json",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if a.json {
				return report.WriteJSON(a.out, builtin.List(), false)
			}
			var entries []string
			for _, game := range builtin.List() {
				entries = append(entries, fmt.Sprintf("%s\n%s    $ takeaway solve %s\n", game.Name, wrap(game.Rules, "    "), game.Example))
			}
			_, err := a.out.WriteString(strings.Join(entries, "\n"))
			return err
		},
	}
}

// wrap breaks text into indented lines that fit a terminal.
func wrap(text, indent string) string {
	const width = 79
	var lines strings.Builder
	line := indent
	for _, word := range strings.Fields(text) {
		if len(line)+len(word) > width && line != indent {
			lines.WriteString(strings.TrimRight(line, " ") + "\n")
			line = indent
		}
		line += word + " "
	}
	return lines.String() + strings.TrimRight(line, " ") + "\n"
}
