package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"example.com/takeaway/internal/contest"
	"example.com/takeaway/internal/game/builtin"
)

// completeGames offers the games' names where a game may stand.
func completeGames(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	var names []string
	if len(args) == 0 || args[len(args)-1] == "+" {
		for _, entry := range builtin.List() {
			name, _, hasParameter := strings.Cut(entry.Name, ":")
			if hasParameter {
				name += ":"
			}
			if name == strings.ToLower(name) { // not a pattern, such as .CODE
				names = append(names, name)
			}
		}
	}
	return names, cobra.ShellCompDirectiveNoSpace
}

// completeProblems offers the ids of the catalogue.
func completeProblems(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	var ids []string
	if len(args) == 0 {
		for _, p := range contest.Catalogue() {
			ids = append(ids, p.ID)
			ids = append(ids, p.Aliases...)
		}
	}
	return ids, cobra.ShellCompDirectiveDefault
}
