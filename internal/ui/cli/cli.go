// Package cli is the command line: flags and rendering, one file a command.
package cli

import (
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/solve"
	"example.com/takeaway/internal/sys/confine"
	"example.com/takeaway/internal/sys/runner"
	"example.com/takeaway/internal/ui/console"
)

// app is one run of the command.
type app struct {
	*console.Console
	stdin   io.Reader
	json    bool
	started bool // the arguments were accepted, so a later error is not one of usage
	limits  limitFlags
	solver  solve.Solver
}

// Main runs the command and returns its exit code.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	if len(args) == 2 && args[0] == runner.LaunchArgument {
		return runner.Launch(args[1])
	}
	return confine.Host(stderr, func(stderr io.Writer) int {
		a := &app{Console: console.New(stdout, stderr), stdin: stdin}
		return a.run(args)
	})
}

func (a *app) run(args []string) int {
	root := a.rootCommand()
	root.SetArgs(append([]string{}, args...)) // cobra takes nil to mean os.Args
	root.SetOut(a.Out)
	root.SetErr(a.Stderr)
	finishBuiltIns(root)
	cmd, err := root.ExecuteC()
	if errors.Is(err, confine.ErrOutside) {
		return a.runConfined(args)
	}
	if err != nil && !a.started {
		a.json = a.json || slices.Contains(args, "--json")
		err = usageError(cmd, err)
	}
	return a.finish(err)
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "takeaway",
		Short: "Solve two-player take-away games",
		Long: `Takeaway says who wins a take-away game, which moves win, and why.
Two players move in turn, and whoever cannot move loses.

Exit codes: 0 answered, 1 rejected by check, validate or verify, 2 bad usage or input,
3 not decided within the limits, 4 a read or write failed.`,
		Example: `  takeaway solve fibonacci 20 --explain
  takeaway solve take:1,3,4 10^100
  takeaway games`,
		Version:          console.Version(),
		SilenceErrors:    true,
		SilenceUsage:     true,
		PersistentPreRun: func(*cobra.Command, []string) { a.started = true },
	}
	root.PersistentFlags().BoolVar(&a.json, "json", false, "print the result, or the error, as JSON")
	root.AddCommand(
		a.solveCommand(), a.valuesCommand(), a.losingCommand(), a.periodCommand(), a.guessCommand(), a.gamesCommand(),
		a.proveCommand(), a.verifyCommand(),
		a.judgeCommand(), a.genCommand(), a.validateCommand(), a.checkCommand(), a.emitCommand(),
		a.playCommand(), a.plotCommand(), a.serveCommand(), a.surveyCommand())
	return root
}

// finishBuiltIns gives cobra's own commands examples, and errors for bad usage. They
// keep the output that the root has by now.
func finishBuiltIns(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Example = "  takeaway help solve"
			cmd.Args = func(_ *cobra.Command, args []string) error {
				_, _, err := root.Find(args)
				return err
			}
		case "completion":
			cmd.Example = "  source <(takeaway completion bash)"
			cmd.RunE = func(*cobra.Command, []string) error { return cmd.Help() }
			for _, shell := range cmd.Commands() {
				shell.Example = "  takeaway completion " + shell.Name() + " > takeaway." + shell.Name()
			}
		}
	}
}

// usageError words an error from the parsing of flags and arguments.
func usageError(cmd *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		if letters := unknown.GetSpecifiedShortnames(); letters != "" && letters[0] >= '0' && letters[0] <= '9' {
			return fault.Invalid.Errorf("%s is negative, and a heap cannot be", nat.Quote("-"+letters))
		}
	}
	kind := fault.Invalid
	if errors.Is(err, nat.ErrTooLong) {
		kind = fault.TooLarge
	}
	onOneLine := strings.Join(strings.Fields(err.Error()), " ")
	return kind.Errorf("%s (see `%s --help`)", onOneLine, cmd.CommandPath())
}
