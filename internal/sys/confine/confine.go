// Package confine runs a job in a second copy of this program. Go cannot recover
// from an allocation that the system refuses, so when a user's rules ask for too
// much at once, only the copy dies and the first can say why.
package confine

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"strings"

	"example.com/takeaway/internal/base/fault"
)

const variable = "TAKEAWAY_CONFINED"

// Inside reports whether this process is the copy.
func Inside() bool { return os.Getenv(variable) != "" }

// OnTerminal reports whether the copy's errors are passed on to a terminal.
func OnTerminal() bool { return os.Getenv(variable) == "terminal" }

// Release frees the programs that the copy starts from now on: they inherit neither its role nor its memory limit.
func Release() {
	if Inside() {
		liftMemoryLimit()
		_ = os.Unsetenv(variable) // the name is valid
	}
}

// Run runs this program again with the arguments, passes some signals on to it, and returns its exit code.
func Run(args []string, stdin io.Reader, stdout, stderr io.Writer, terminal bool, passed []os.Signal) (int, error) {
	self, err := os.Executable()
	if err != nil {
		return 0, err
	}
	cmd := exec.Command(self, args...)
	cmd.Args[0], cmd.Stdin, cmd.Stdout = "takeaway", stdin, stdout
	if cmd.Env = append(os.Environ(), variable+"=plain"); terminal {
		cmd.Env = append(cmd.Env, variable+"=terminal")
	}
	DieWithParent(cmd)
	messages, err := cmd.StderrPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return 0, err
	}
	defer passOn(passed, cmd.Process)()
	outOfMemory := forward(messages, stderr)
	exit, failed := errors.AsType[*exec.ExitError](cmd.Wait())
	switch {
	case !failed || strings.Contains(exit.String(), "broken pipe"):
		return 0, nil
	case outOfMemory:
		return 0, fault.Undecided.Errorf("the rules, or their search, asked for more memory at once than is allowed: look for a huge list or string, or raise --memory")
	case exit.ExitCode() < 0:
		return 0, exit
	}
	return exit.ExitCode(), nil
}

func passOn(signals []os.Signal, to *os.Process) (stop func()) {
	caught := make(chan os.Signal, 1)
	for _, s := range signals {
		signal.Notify(caught, s)
	}
	go func() {
		for s := range caught {
			_ = to.Signal(s) // it may have ended
		}
	}()
	return func() {
		signal.Stop(caught)
		close(caught)
	}
}

// forward copies the messages until the runtime's report of a failed allocation, which it drops.
func forward(messages io.Reader, stderr io.Writer) (outOfMemory bool) {
	chunk := make([]byte, 4096)
	for {
		n, err := messages.Read(chunk)
		text := string(chunk[:n])
		if strings.HasPrefix(text, "fatal error: ") || strings.HasPrefix(text, "runtime: ") {
			report, _ := io.ReadAll(messages)
			text += string(report)
			if strings.Contains(text, "out of memory") || strings.Contains(text, "cannot allocate memory") {
				return true
			}
		}
		if _, _ = io.WriteString(stderr, text); err != nil {
			return false
		}
	}
}
