package confine

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"example.com/takeaway/internal/base/fault"
)

// Copy is this program, to be run again.
type Copy struct {
	Args           []string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Terminal       bool // Stderr is one
	// Signals are passed on. One that ends the copy then ends this process too.
	Signals []os.Signal
}

// ErrDied is the cause of a copy that the runtime ended before its job did.
var ErrDied = errors.New("the work died, as it does when it asks for more memory at once than is allowed")

// Run returns the copy's exit code. It kills the copy when ctx ends, and then returns ctx's error.
func (c Copy) Run(ctx context.Context) (int, error) {
	cmd, err := c.command(ctx)
	if err != nil {
		return 0, err
	}
	frames, err := cmd.StderrPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return 0, err
	}
	relay := relaySignals(c.Signals, cmd.Process)
	left := unframe(frames, c.Stderr)
	err = cmd.Wait()
	interrupted := relay.stop()
	exit, failed := errors.AsType[*exec.ExitError](err)
	switch {
	case left.finished || err == nil:
		_, _ = io.WriteString(c.Stderr, left.unframed) // such as a trace that was asked of the runtime
		return max(cmd.ProcessState.ExitCode(), 0), nil
	case ctx.Err() != nil:
		return 0, ctx.Err()
	case !failed:
		return 0, err
	}
	return 0, c.explain(exit, left, interrupted)
}

func (c Copy) command(ctx context.Context) (*exec.Cmd, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	role := toPlain
	if c.Terminal {
		role = toTerminal
	}
	cmd := exec.CommandContext(ctx, self, c.Args...)
	cmd.Args[0] = "takeaway"
	cmd.Env = append(os.Environ(), variable+"="+role)
	cmd.Stdin, cmd.Stdout = c.Stdin, c.Stdout
	DieWithParent(cmd)
	return cmd, nil
}

// explain returns the error for a copy that did not finish its job.
func (c Copy) explain(exit *exec.ExitError, left remains, interrupted bool) error {
	status, _ := exit.Sys().(syscall.WaitStatus)
	switch {
	case status.Signaled() && status.Signal() == syscall.SIGPIPE:
		return nil // the reader of the output has gone, which is no fault
	case status.Signaled() && slices.Contains(c.Signals, os.Signal(status.Signal())):
		raise(status.Signal())
		return exit
	case status.Signaled() || interrupted:
		return exit
	}
	firstLine, _, _ := strings.Cut(strings.TrimSpace(left.unframed), "\n")
	rules := cmp.Or(strings.Join(left.suspects, " or "), "the rules")
	err := fault.Undecided.Advisef(fault.RaiseMemory,
		"%w (%s); look for a huge list or string in %s", ErrDied, firstLine, rules)
	if len(left.suspects) == 1 {
		return fault.At(fault.Place{File: rules}, err)
	}
	return err
}

// raise ends this process by a signal, so that its own parent sees the same end.
func raise(s os.Signal) {
	if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(s) == nil {
		time.Sleep(time.Second) // the signal arrives on another thread
	}
}

// relay passes signals on to a process.
type relay struct {
	caught chan os.Signal
	passed chan bool // whether any was, once caught is closed
}

func relaySignals(signals []os.Signal, to *os.Process) relay {
	r := relay{make(chan os.Signal, 1), make(chan bool)}
	for _, s := range signals {
		if !signal.Ignored(s) {
			signal.Notify(r.caught, s)
		}
	}
	go func() {
		passed := false
		for s := range r.caught {
			_ = to.Signal(s) // it may have ended
			passed = true
		}
		r.passed <- passed
	}()
	return r
}

func (r relay) stop() (passedAny bool) {
	signal.Stop(r.caught)
	close(r.caught)
	return <-r.passed
}
