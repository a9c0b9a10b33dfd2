package cli

import (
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
				return report.WriteJSON(a.Out, builtin.List(), false)
			}
			var entries []string
			for _, entry := range builtin.List() {
				example := indent + "$ takeaway solve " + entry.Example + "\n"
				entries = append(entries, entry.Name+"\n"+wrap(entry.Rules)+example)
			}
			_, err := a.Out.WriteString(strings.Join(entries, "\n"))
			return err
		},
	}
}

const indent = "    "

// wrap breaks a paragraph into indented lines that fit a terminal.
func wrap(paragraph string) string {
	const width = 79
	var lines strings.Builder
	line := indent
	for _, word := range strings.Fields(paragraph) {
		if len(line)+len(word) > width && line != indent {
			lines.WriteString(strings.TrimRight(line, " ") + "\n")
			line = indent
		}
		line += word + " "
	}
	return lines.String() + strings.TrimRight(line, " ") + "\n"
}
