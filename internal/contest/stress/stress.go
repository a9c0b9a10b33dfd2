// Package stress runs a solution on generated tests, and shrinks an input that it fails.
package stress

import (
	"bytes"
	"cmp"
	"os"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/contest"
	"example.com/takeaway/internal/contest/gen"
	"example.com/takeaway/internal/sys/runner"
)

// The verdicts, beside the failures of a runner.Result.
const (
	Accepted    = "accepted"
	WrongAnswer = "wrong answer"
)

// An output counts as endless once it passes so many times our answer, and so much more.
const (
	outputFactor = 4
	outputSlack  = 8 << 20
)

// Check is a solution under test.
type Check struct {
	Judge *contest.Judge
	Job   runner.Job // but for its input and its limit on output
}

// Trial is one run of the solution.
type Trial struct {
	Verdict       string
	Test          string
	Cases         []contest.Case
	Input, Answer []byte
	Mismatch      *contest.Mismatch
	runner.Result
}

// Run tries so many tests. It returns the first failure, or else an accepted Trial
// with the greatest time and memory of all.
//
// A wrong answer or a crash is shrunk. To pass a limit on time or memory usually takes
// a large input, and each try would be slow, so those failures are left as they are.
func (c Check) Run(work *budget.Work, seed uint64, tests int) (Trial, error) {
	generator := gen.New(c.Judge.Problem, seed)
	worst := Trial{Verdict: Accepted}
	for index := range tests {
		test, err := generator.Make(work, index, gen.KindOf(index))
		if err != nil {
			return worst, err
		}
		t, err := c.Try(work, test.Cases)
		if err == nil && (t.Verdict == WrongAnswer || t.Verdict == runner.Crash) {
			t, err = c.shrink(work, t)
		}
		t.Test = test.Name
		if err != nil || t.Verdict != Accepted {
			return t, err
		}
		worst.Time = max(worst.Time, t.Time)
		worst.Memory = max(worst.Memory, t.Memory)
	}
	return worst, nil
}

// Try runs the solution on one input.
func (c Check) Try(work *budget.Work, cases []contest.Case) (t Trial, err error) {
	t = Trial{Cases: cases, Input: c.Judge.Write(cases)}
	t.Answer, err = c.Judge.Output(work, cases)
	if err != nil {
		return t, err
	}
	mostOutput := outputFactor*int64(len(t.Answer)) + outputSlack
	t.Result, err = c.runOn(work, t.Input, mostOutput)
	if err != nil {
		return t, err
	}
	if t.Failure != "" {
		t.Verdict = t.Failure
		return t, nil
	}
	if !bytes.Equal(t.Output, t.Answer) { // to compare is to answer every case again
		t.Mismatch, err = c.Judge.Compare(work, cases, t.Output)
		if err != nil {
			return t, err
		}
	}
	t.Verdict = Accepted
	if t.Mismatch != nil {
		t.Verdict = WrongAnswer
	}
	return t, nil
}

// runOn runs the solution with the input in a temporary file.
func (c Check) runOn(work *budget.Work, input []byte, mostOutput int64) (runner.Result, error) {
	file, err := os.CreateTemp("", "takeaway-*.in")
	if err != nil {
		return runner.Result{}, err
	}
	defer func() { _ = os.Remove(file.Name()) }()
	_, writeErr := file.Write(input)
	closeErr := file.Close()
	if err := cmp.Or(writeErr, closeErr); err != nil {
		return runner.Result{}, err
	}
	job := c.Job
	job.InputFile = file.Name()
	job.OutputBytes = mostOutput
	return runner.Run(work, job)
}
