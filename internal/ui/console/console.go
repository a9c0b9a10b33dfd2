// Package console is what takeaway and takeaway-judge share: their output, the wording
// of their errors, and their exit codes. It stays small, for the sake of the second.
package console

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"syscall"

	"example.com/takeaway/internal/base/fault"
)

// Console is the output and the messages of one run of a program.
type Console struct {
	// Out is buffered. It keeps its first error, which Finish reports.
	Out    *bufio.Writer
	Stderr io.Writer
	stdout *output
}

// New returns a Console.
func New(stdout, stderr io.Writer) *Console {
	const bufferSize = 128 << 10
	unbuffered := &output{to: stdout}
	return &Console{Out: bufio.NewWriterSize(unbuffered, bufferSize), Stderr: stderr, stdout: unbuffered}
}

// Stdout returns standard output itself, for another process to write to.
func (c *Console) Stdout() io.Writer { return c.stdout.to }

// Discard drops the output that is still in the buffer.
func (c *Console) Discard() { c.Out.Reset(c.stdout) }

// Advice words each remedy for the command line.
var Advice = fault.Wording{
	fault.RaiseTime:   "raise --timeout",
	fault.RaiseMemory: "raise --memory",
	fault.RaiseSteps:  "raise --memory, which also allows more steps, unless the heaps are far too large",
	fault.RaiseReach:  "raise --to",
	fault.SeeGames:    "`takeaway games` lists them",
	fault.GiveHeaps:   "put them after the game, or give - and supply them on standard input",
	fault.NarrowRange: "narrow the range with --from, or ask solve --value about one heap",
	fault.ListLosing:  "`takeaway losing GAME --to 1000` lists the losing positions",
	fault.CountHeaps:  "say how many, as in --heaps 3, or with heaps = 3 in the file",
	fault.TryGuess:    "`takeaway guess` states that as a conjecture",
	fault.SolveStarts: "try `takeaway solve ring 2 1 3`",
}

// Warn writes an error to standard error.
func (c *Console) Warn(err error) { fmt.Fprintln(c.Stderr, "takeaway:", Advice.Message(err)) }

// Finish flushes the output, tells of err unless that has been done, and returns the exit code.
func (c *Console) Finish(err error, told bool) int {
	if lost := cmp.Or(c.Out.Flush(), c.stdout.wait()); lost != nil {
		err, told = lost, false
	}
	if err == nil || isClosedPipe(err) {
		return 0
	}
	if !told {
		c.Warn(err)
	}
	return ExitCode(fault.KindOf(err))
}

// ExitCode returns the exit code for a kind of failure.
func ExitCode(kind fault.Kind) int {
	switch kind {
	case fault.Rejected:
		return 1
	case fault.Invalid, fault.TooLarge:
		return 2
	case fault.Undecided:
		return 3
	}
	return 4
}

// isClosedPipe reports whether the reader of the output has gone, which is no
// fault. On Unix the signal usually ends the program first.
func isClosedPipe(err error) bool {
	const windowsBrokenPipe, windowsNoData = syscall.Errno(109), syscall.Errno(232)
	if runtime.GOOS == "windows" && (errors.Is(err, windowsBrokenPipe) || errors.Is(err, windowsNoData)) {
		return true
	}
	return errors.Is(err, syscall.EPIPE)
}

// version is set by the release script.
var version string

// Version returns the release, or else the version of the module that was installed.
func Version() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "(devel)" && info.Main.Version != "" {
		return info.Main.Version
	}
	return "devel"
}
