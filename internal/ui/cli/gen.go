package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/contest/gen"
)

func (a *app) genCommand() *cobra.Command {
	var seed uint64
	var folder string
	var force bool
	tests := countFlag(gen.DefaultTests)
	kind := choiceFlag{choices: gen.Kinds}
	format := choiceFlag{"pairs", []string{"pairs", "kattis"}}
	cmd := &cobra.Command{
		Use:   "gen PROBLEM",
		Short: "Make seeded tests for a problem",
		Long:  "Make seeded tests for a problem. Without --out, one input goes to standard output.",
		Example: `  takeaway gen hdu-2516 --kind nasty
  takeaway gen poj-1067 --out test
  takeaway gen examples/problem.toml --out package --format kattis`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeProblems,
	}
	cmd.Flags().Uint64Var(&seed, "seed", 1, "the same seed gives the same tests")
	cmd.Flags().Var(&tests, "tests", "how many tests --out writes")
	cmd.Flags().StringVar(&folder, "out", "", "write inputs and answers into `DIR`")
	cmd.Flags().BoolVar(&force, "force", false, "overwrite files")
	kind.addTo(cmd, "kind", "only tests of this kind (default: random, or with --out a mix)")
	format.addTo(cmd, "format", "NAME.in and NAME.out pairs, or a Kattis problem package")
	return a.longWork(cmd, func(work *budget.Work, args []string) error {
		problem, err := a.problem(work, args[0])
		if err != nil {
			return err
		}
		generator := gen.New(problem, seed)
		if folder == "" {
			if cmd.Flags().Changed("tests") || cmd.Flags().Changed("format") || a.json {
				return fault.Invalid.Errorf("--tests, --format and --json go with --out DIR")
			}
			index := 1 + int(seed%1000) // a test's place in a set chooses which nasty cases it gets
			test, err := generator.Make(work, index, cmp.Or(kind.value, "random"))
			if err == nil {
				_, err = a.Out.Write(problem.Write(test.Cases))
			}
			return err
		}
		files := generator.Pairs(int(tests), kind.value, "", ".out")
		if format.value == "kattis" {
			files, err = generator.Kattis(int(tests), kind.value)
			if err != nil {
				return err
			}
		}
		if err := gen.Save(work, folder, files, force); err != nil {
			return err
		}
		return a.printEither(fields{"tests": tests, "dir": folder},
			fmt.Sprintf("Wrote %d tests to %s\n", tests, folder))
	})
}
