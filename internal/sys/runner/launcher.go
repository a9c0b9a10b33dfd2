package runner

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"

	"example.com/takeaway/internal/sys/confine"
)

// LaunchArgument is the first argument of the launcher. Main must pass the second to Launch.
const LaunchArgument = "__launch"

// The launcher's exit codes. They say nothing of how the program ended.
const (
	exitReported     = 0
	exitBadJob       = 2
	exitCannotReport = 4
)

const (
	// pollInterval is how often a running program is held to its limits.
	pollInterval = 5 * time.Millisecond
	// outputGrace is how long to wait for a child that outlives the program and holds its output open.
	outputGrace = 200 * time.Millisecond
	// mostStderrBytes is how much of the program's standard error is kept.
	mostStderrBytes = 2000
)

// Launch is the launcher. It passes the job's output on, writes its Result to standard
// error, and returns an exit code.
func Launch(description string) int {
	var job Job
	if err := json.Unmarshal([]byte(description), &job); err != nil || len(job.Command) == 0 {
		return exitBadJob
	}
	result, err := supervise(job)
	if err != nil {
		result = Result{Failure: cannotStart, Detail: err.Error()}
	}
	if err := json.NewEncoder(os.Stderr).Encode(result); err != nil {
		return exitCannotReport
	}
	return exitReported
}

// supervise runs a job to its end. It fails only if the program cannot be started.
func supervise(job Job) (Result, error) {
	input, err := os.Open(job.InputFile)
	if err != nil {
		return Result{}, err
	}
	var stderr bytes.Buffer
	output := &cappedWriter{to: os.Stdout, room: job.OutputBytes}
	program := exec.Command(job.Command[0], job.Command[1:]...)
	program.Stdin = input
	program.Stdout = output
	program.Stderr = &cappedWriter{to: &stderr, room: mostStderrBytes}
	program.WaitDelay = outputGrace
	isolate(program)
	confine.Release() // what holds a user's rules is not meant for the solution

	wanted, release := whileWanted()
	defer release()
	began := time.Now()
	if err := program.Start(); err != nil {
		return Result{}, err
	}
	result := watch(wanted, job, program, output, began)
	result.Stderr = stderr.String()
	return result, nil
}

// whileWanted returns a context that ends when the lifeline closes, or on a signal
// that would otherwise end the launcher before it could end the program.
func whileWanted() (context.Context, context.CancelFunc) {
	ctx, abandon := signal.NotifyContext(context.Background(),
		os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE)
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		abandon()
	}()
	return ctx, abandon
}

// watch holds a started program to its limits until it ends. It kills the whole tree
// at the first breach, and in any case at the end, so that nothing is left running.
func watch(wanted context.Context, job Job, program *exec.Cmd, output *cappedWriter, began time.Time) (r Result) {
	ended := make(chan error, 1)
	go func() { ended <- program.Wait() }()
	var waitErr error
	for running := true; running; {
		select {
		case waitErr = <-ended:
			running = false
			r.Memory = max(r.Memory, peakMemory(program.ProcessState))
		case <-time.After(pollInterval):
			r.Memory = max(r.Memory, treeMemory())
		}
		if r.Failure == "" {
			r.Failure = job.breachedBy(r, output.spilled.Load()) // by the time of the poll before
			r.Time = time.Since(began)
		}
		if r.Failure != "" || !running || wanted.Err() != nil {
			killTree(program.Process)
		}
	}
	crashed := waitErr != nil && !errors.Is(waitErr, exec.ErrWaitDelay)
	if r.Failure == "" && crashed {
		r.Failure = Crash
		r.Detail = waitErr.Error()
	}
	return r
}

// breachedBy returns the limit that a run has passed so far, or "".
func (job Job) breachedBy(r Result, outputSpilled bool) string {
	switch {
	case outputSpilled:
		return EndlessOutput
	case r.Memory > job.Memory:
		return MemoryLimit
	case r.Time > job.Time:
		return TimeLimit
	}
	return ""
}

// cappedWriter passes on so many bytes. It drops the rest with no error, so that the
// program is not broken by a closed pipe.
type cappedWriter struct {
	to      io.Writer
	room    int64
	spilled atomic.Bool // read by watch while another goroutine writes
}

func (c *cappedWriter) Write(p []byte) (int, error) {
	kept := min(int64(len(p)), c.room)
	c.room -= kept
	if kept < int64(len(p)) {
		c.spilled.Store(true)
	}
	_, err := c.to.Write(p[:kept])
	return len(p), err
}
