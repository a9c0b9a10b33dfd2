package cli

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/game/script"
	"example.com/takeaway/internal/solve"
	"example.com/takeaway/internal/sys/wholefile"
	"example.com/takeaway/internal/ui/report"
)

type proveFlags struct {
	misere, values bool
	heaps          countFlag
	out            string
	format         choiceFlag
}

func (a *app) proveCommand() *cobra.Command {
	flags := &proveFlags{format: choiceFlag{"text", []string{"text", "dot", "walnut"}}}
	cmd := &cobra.Command{
		Use:   "prove GAME",
		Short: "Find who wins every position of a game from its rules, and prove it",
		Example: `  takeaway prove examples/fibonacci.star
  takeaway prove wythoff --misere --out wythoff.json
  takeaway prove examples/staircase.star --heaps 3 --format dot`,
		ValidArgsFunction: completeGames,
	}
	cmd.Flags().BoolVar(&flags.misere, "misere", false, "whoever cannot move wins")
	cmd.Flags().BoolVar(&flags.values, "values", false, "prove every nim value, if they are bounded")
	cmd.Flags().Var(&flags.heaps, "heaps", "how many heaps, in a game that takes any number")
	cmd.Flags().StringVar(&flags.out, "out", "", "write the proof to this `FILE`, or with --format the automaton")
	flags.format.addTo(cmd, "format", "give the rule in words, or the automaton for Graphviz or Walnut")
	return a.longWork(cmd, func(work *budget.Work, args []string) error { return a.prove(work, args, flags) })
}

func (a *app) prove(work *budget.Work, args []string, flags *proveFlags) error {
	if flags.values && flags.misere {
		return solve.ErrMisereValues
	}
	if strings.EqualFold(filepath.Ext(flags.out), ".star") {
		return fault.Invalid.Errorf("--out %s would put a proof in the place of rules: name it .json", flags.out)
	}
	g, err := a.game(work, args)
	if err != nil {
		return err
	}
	rules, err := script.Host{}.ForProof(work, g, int(flags.heaps))
	if err != nil {
		return err
	}
	proven, err := a.solver.Prove(work, rules, claim.SubjectOf(!flags.values, flags.misere), int(flags.heaps))
	if err != nil {
		return err
	}
	answer := report.NewProof(g.Name(), proven)
	switch flags.format.value {
	case "dot":
		answer.Automaton = proven.Dot()
	case "walnut":
		answer.Automaton, err = proven.Walnut(work)
	}
	if err != nil {
		return err
	}
	if flags.out == "" {
		return a.print(answer)
	}
	return a.writeProof(flags.out, proven, answer)
}

// writeProof prints the answer too, unless the file itself goes to standard output.
func (a *app) writeProof(path string, proven *solve.Proven, answer report.Proof) (err error) {
	content := []byte(answer.Automaton)
	if answer.Automaton == "" {
		if content, err = proven.Marshal(answer.Game, proven.Whole()); err != nil {
			return err
		}
	}
	if path == "-" {
		_, err = a.Out.Write(content)
		return err
	}
	if err := wholefile.Write(path, content); err != nil {
		return err
	}
	answer.Automaton = ""
	if err := a.print(answer); err != nil || a.json {
		return err
	}
	_, err = fmt.Fprintln(a.Out, "Wrote", path)
	return err
}
