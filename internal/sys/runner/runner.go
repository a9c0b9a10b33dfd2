// Package runner runs someone's program within limits, and ends all that it starts.
//
// The program is started by a launcher, a fresh copy of this process, because a
// child's peak memory is counted from its parent's size. The launcher gets the Job
// as an argument. It passes the program's output on as its own, and writes the Result
// to standard error. Its standard input is a lifeline, which carries nothing: when
// that closes it ends the program, even if this process has been killed.
package runner

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"time"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
)

// Job is a program to run, without a shell.
type Job struct {
	Command     []string
	InputFile   string
	Time        time.Duration // by the clock
	Memory      int64         // resident bytes
	OutputBytes int64
}

// The ways in which a run can fail.
const (
	Crash         = "crash"
	TimeLimit     = "time limit"
	MemoryLimit   = "memory limit"
	EndlessOutput = "endless output"

	// cannotStart is no fault of the program's, so Run makes an error of it.
	cannotStart = "cannot start"
)

// Result is how a run ended.
type Result struct {
	Failure string // empty if it ended well
	Detail  string
	Stderr  string // the start of it
	Time    time.Duration
	Memory  int64  // the most bytes seen
	Output  []byte `json:"-"`
}

// Run runs a job. A program that fails gives a Result, and no error.
func Run(work *budget.Work, job Job) (Result, error) {
	self, err := os.Executable()
	if err != nil {
		return Result{}, err
	}
	description, _ := json.Marshal(job) // plain fields always encode
	var output, report bytes.Buffer
	launcher := exec.CommandContext(work.Context(), self, LaunchArgument, string(description))
	launcher.Args[0] = "takeaway"
	launcher.Stdout = &output
	launcher.Stderr = &report
	lifeline, err := launcher.StdinPipe()
	if err != nil {
		return Result{}, err
	}
	launcher.Cancel = lifeline.Close // to kill the launcher would leave the program's children running

	err = launcher.Run()
	if work.Cancelled() {
		return Result{}, work.Stopped("while the solution ran")
	}
	if err != nil {
		return Result{}, fault.System.Errorf("cannot run the solution: %w: %s", err, &report)
	}
	var result Result
	if err := json.Unmarshal(report.Bytes(), &result); err != nil {
		return Result{}, err
	}
	if result.Failure == cannotStart {
		return Result{}, fault.Invalid.Errorf("cannot start the solution: %s", result.Detail)
	}
	result.Output = output.Bytes()
	return result, nil
}
