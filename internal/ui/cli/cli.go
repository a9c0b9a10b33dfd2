// Package cli is the command line: flags and rendering, one file a command.
package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/sys/confine"
	"example.com/takeaway/internal/sys/runner"
	"example.com/takeaway/internal/ui/report"
)

// version is set by the release script.
var version string

// app is one run of the command.
type app struct {
	stdin   io.Reader
	stdout  *output
	out     *bufio.Writer // stdout, buffered
	stderr  io.Writer
	json    bool
	started bool // the arguments were accepted, so a later error is not one of usage
	limits  limitFlags
}

func newApp(stdin io.Reader, stdout, stderr io.Writer) *app {
	a := &app{stdin: stdin, stdout: &output{to: stdout}, stderr: stderr}
	a.out = bufio.NewWriterSize(a.stdout, 128<<10)
	return a
}

// Main runs the command and returns its exit code.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	if len(args) == 2 && args[0] == runner.LaunchArgument {
		return runner.Launch(args[1])
	}
	if len(args) > 0 && args[0] == "judge" {
		shedCode()
	}
	a := newApp(stdin, stdout, stderr)
	if mayRunRules(args) && !confine.Inside() {
		return a.runConfined(args, nil)
	}
	root := a.rootCommand()
	root.SetArgs(append([]string{}, args...)) // cobra takes nil to mean os.Args
	root.SetErr(stderr)
	cmd, err := root.ExecuteC()
	if errors.Is(err, errSurveyHasRules) {
		return a.runConfined(args, stopSignals)
	}
	if err != nil && !a.started {
		a.json = a.json || slices.Contains(args, "--json")
		err = usageError(cmd, args, err)
	}
	return a.finish(err)
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "takeaway",
		Short: "Solve two-player take-away games",
		Long: `Takeaway says who wins a take-away game, which moves win, and why.
Two players move in turn, and whoever cannot move loses.

Exit codes: 0 answered, 1 rejected by check or validate, 2 bad usage or input,
3 not decided within the limits, 4 a read or write failed.`,
		Example: `  takeaway solve fibonacci 20 --explain
  takeaway solve take:1,3,4 10^100
  takeaway games`,
		Version:          versionText(),
		SilenceErrors:    true,
		SilenceUsage:     true,
		PersistentPreRun: func(*cobra.Command, []string) { a.started = true },
	}
	root.PersistentFlags().BoolVar(&a.json, "json", false, "print the result, or the error, as JSON")
	root.AddCommand(a.solveCommand(), a.valuesCommand(), a.losingCommand(), a.periodCommand(), a.guessCommand(), a.gamesCommand(), a.judgeCommand(),
		a.genCommand(), a.validateCommand(), a.checkCommand(), a.emitCommand(), a.playCommand(), a.plotCommand(), a.serveCommand(), a.surveyCommand())
	root.SetOut(a.out)
	finishBuiltIns(root)
	return root
}

// finishBuiltIns gives cobra's own commands examples, and errors for bad usage.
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

func versionText() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok && info.Main.Version != "(devel)" && info.Main.Version != "" {
		return info.Main.Version
	}
	return cmp.Or(version, "devel")
}

// usageError words an error from the parsing of flags and arguments.
func usageError(cmd *cobra.Command, args []string, err error) error {
	for _, arg := range args {
		if len(arg) > 1 && arg[0] == '-' && arg[1]-'0' <= 9 && strings.HasSuffix(err.Error(), " in "+arg) {
			return fault.Invalid.Errorf("%s is negative, and a heap cannot be", nat.Quote(arg))
		}
	}
	kind := fault.Invalid
	if errors.Is(err, nat.ErrTooLong) {
		kind = fault.TooLarge
	}
	return kind.Errorf("%s (see `%s --help`)", strings.Join(strings.Fields(err.Error()), " "), cmd.CommandPath())
}

// finish flushes the output, reports err and returns the exit code.
func (a *app) finish(err error) int {
	_, reported := errors.AsType[report.Reported](err)
	if err != nil && a.json && !reported {
		reported = report.WriteJSON(a.out, report.NewFailure(err), true) == nil
	}
	if flushErr := cmp.Or(a.out.Flush(), a.stdout.wait()); flushErr != nil {
		err, reported = flushErr, false
	}
	if err == nil || isClosedPipe(err) {
		return 0
	}
	if !reported {
		a.warn(err)
	}
	return exitCodes[fault.KindOf(err)]
}

var exitCodes = map[fault.Kind]int{fault.Rejected: 1, fault.Invalid: 2, fault.TooLarge: 2, fault.Undecided: 3, fault.System: 4}

func (a *app) warn(err error) { _, _ = fmt.Fprintln(a.stderr, "takeaway:", report.Advice.Message(err)) }

// isClosedPipe reports whether the reader of the output has gone, which is no
// fault. On Unix the signal usually ends the program first.
func isClosedPipe(err error) bool {
	const windowsBrokenPipe, windowsNoData = syscall.Errno(109), syscall.Errno(232)
	return errors.Is(err, syscall.EPIPE) ||
		runtime.GOOS == "windows" && (errors.Is(err, windowsBrokenPipe) || errors.Is(err, windowsNoData))
}

// print writes a result as text or JSON.
func (a *app) print(r report.Report) error {
	if a.json {
		return report.WriteJSON(a.out, r, false)
	}
	_, err := a.out.WriteString(r.Text())
	return err
}

// printTable writes rows in aligned columns.
func (a *app) printTable(rows [][]string) error {
	table := tabwriter.NewWriter(a.out, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		_, _ = fmt.Fprintln(table, strings.Join(row, "\t")) // Flush reports a failure
	}
	return table.Flush()
}
