// Package runner runs someone's program within limits, and ends all that it starts.
//
// The program is started by a launcher, a fresh copy of this process, because a
// child's peak memory is counted from its parent's size.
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

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
)

// LaunchArgument is the first argument of the launcher. Main must pass the second to Launch.
const LaunchArgument = "__launch"

// Job is a program to run, without a shell.
type Job struct {
	Command     []string
	InputFile   string
	Time        time.Duration
	Memory      int64
	OutputBytes int64
}

// The ways in which a run can fail.
const (
	Crash         = "crash"
	TimeLimit     = "time limit"
	MemoryLimit   = "memory limit"
	EndlessOutput = "endless output"
	cannotStart   = "cannot start"
)

// Result is how a run ended.
type Result struct {
	Failure string // empty if it ended well
	Detail  string
	Stderr  string // the start of it
	Time    time.Duration
	Memory  int64
	Output  []byte `json:"-"`
}

// Run runs a job.
func Run(work *budget.Work, job Job) (r Result, err error) {
	self, err := os.Executable()
	if err != nil {
		return r, err
	}
	description, _ := json.Marshal(job) // plain fields always encode
	var output, report bytes.Buffer
	cmd := exec.CommandContext(work.Context(), self, LaunchArgument, string(description))
	cmd.Args[0], cmd.Stdout, cmd.Stderr = "takeaway", &output, &report
	// The launcher ends the job when this pipe closes, even if this process is killed.
	lifeline, err := cmd.StdinPipe()
	if err != nil {
		return r, err
	}
	cmd.Cancel = lifeline.Close
	if err := cmd.Run(); work.Cancelled() {
		return r, work.Stopped("while the solution ran")
	} else if err != nil {
		return r, fault.System.Errorf("cannot run the solution: %w: %s", err, &report)
	}
	if err = json.Unmarshal(report.Bytes(), &r); r.Failure == cannotStart {
		return r, fault.Invalid.Errorf("cannot start the solution: %s", r.Detail)
	}
	r.Output = output.Bytes()
	return r, err
}

// Launch is the launcher. It passes the job's output on, and writes its Result to standard error.
func Launch(description string) int {
	var job Job
	if json.Unmarshal([]byte(description), &job) != nil || len(job.Command) == 0 {
		return 2
	}
	r, err := supervise(job)
	if err != nil {
		r = Result{Failure: cannotStart, Detail: err.Error()}
	}
	if json.NewEncoder(os.Stderr).Encode(r) != nil {
		return 4
	}
	return 0
}

// capped passes on so many bytes, and drops the rest.
type capped struct {
	to      io.Writer
	room    int64
	spilled atomic.Bool
}

func (c *capped) Write(p []byte) (int, error) {
	kept := min(int64(len(p)), c.room)
	if c.room -= kept; kept < int64(len(p)) {
		c.spilled.Store(true)
	}
	_, err := c.to.Write(p[:kept])
	return len(p), err
}

func supervise(job Job) (r Result, err error) {
	in, err := os.Open(job.InputFile)
	if err != nil {
		return r, err
	}
	var stderr bytes.Buffer
	out := &capped{to: os.Stdout, room: job.OutputBytes}
	cmd := exec.Command(job.Command[0], job.Command[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = in, out, &capped{to: &stderr, room: 2000}
	cmd.WaitDelay = 200 * time.Millisecond // for a child that outlives the program and holds its output open
	isolate(cmd)
	ctx, abandon := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE)
	defer abandon()
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		abandon()
	}()
	began := time.Now()
	if err := cmd.Start(); err != nil {
		return r, err
	}
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	for running := true; running; {
		select {
		case err = <-ended:
			running, r.Memory = false, max(r.Memory, peakMemory(cmd.ProcessState))
		case <-time.After(5 * time.Millisecond):
			r.Memory = max(r.Memory, treeMemory())
		}
		if r.Failure == "" {
			r.Time, r.Failure = time.Since(began), breach(job, r, out.spilled.Load())
		}
		if r.Failure != "" || !running || ctx.Err() != nil {
			killTree(cmd.Process)
		}
	}
	if r.Stderr = stderr.String(); r.Failure == "" && err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		r.Failure, r.Detail = Crash, err.Error()
	}
	return r, nil
}

func breach(job Job, r Result, spilled bool) string {
	switch {
	case spilled:
		return EndlessOutput
	case r.Memory > job.Memory:
		return MemoryLimit
	case r.Time > job.Time:
		return TimeLimit
	}
	return ""
}
