// Package judge is the program takeaway-judge: what `takeaway judge` does for the two
// founding problems, in little enough memory for their contests.
package judge

import (
	"io"
	"runtime/debug"
	"slices"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/contest/founding"
	"example.com/takeaway/internal/ui/console"
)

const usage = `Answer a contest problem's input with its exact output, as "takeaway judge" does.

Usage:
  takeaway-judge fibonacci-nim < input.txt
  takeaway-judge ring-of-piles < input.txt
  takeaway-judge --version
`

// Main runs the program and returns its exit code.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	c := console.New(stdout, stderr)
	return c.Finish(run(c, args, stdin), false)
}

func run(c *console.Console, args []string, stdin io.Reader) (err error) {
	const problems = "fibonacci-nim or ring-of-piles"
	switch {
	case slices.Contains(args, "--help") || slices.Contains(args, "-h"):
		_, err = c.Out.WriteString(usage)
		return err
	case slices.Equal(args, []string{"--version"}):
		_, err = c.Out.WriteString("takeaway-judge version " + console.Version() + "\n")
		return err
	case len(args) != 1:
		return fault.Invalid.Errorf("name one problem, %s, and give its input on standard input", problems)
	}
	problem := founding.Find(args[0])
	if problem == nil {
		return fault.Invalid.Errorf("takeaway-judge answers %s, not %s: `takeaway judge` has the other problems",
			problems, nat.Quote(args[0]))
	}
	debug.SetGCPercent(founding.GCPercent)
	err = problem.Run(stdin, c.Out)
	if err != nil && problem.OneCase {
		c.Discard()
	}
	return err
}
