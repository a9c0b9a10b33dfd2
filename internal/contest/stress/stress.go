// Package stress runs a solution on generated tests, and shrinks an input that it fails.
package stress

import (
	"cmp"
	"os"
	"time"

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

// Try runs the solution on one input.
func (c Check) Try(work *budget.Work, cases []contest.Case) (t Trial, err error) {
	t = Trial{Cases: cases, Input: c.Judge.Write(cases)}
	if t.Answer, err = c.Judge.Output(work, cases); err != nil {
		return t, err
	}
	file, err := os.CreateTemp("", "takeaway-*.in")
	if err != nil {
		return t, err
	}
	defer func() { _ = os.Remove(file.Name()) }()
	_, err = file.Write(t.Input)
	if err = cmp.Or(err, file.Close()); err != nil {
		return t, err
	}
	c.Job.InputFile, c.Job.OutputBytes = file.Name(), 4*int64(len(t.Answer))+8<<20
	if t.Result, err = runner.Run(work, c.Job); err != nil || t.Failure != "" {
		t.Verdict = t.Failure
		return t, err
	}
	if t.Mismatch, err = c.Judge.Compare(work, cases, t.Output); t.Mismatch != nil {
		t.Verdict = WrongAnswer
	} else {
		t.Verdict = Accepted
	}
	return t, err
}

// Run tries so many tests. It returns the first failure, shrunk, or else an
// accepted Trial with the greatest time and memory of all.
func (c Check) Run(work *budget.Work, seed uint64, tests int) (Trial, error) {
	generator, worst := gen.New(c.Judge.Problem, seed), Trial{Verdict: Accepted}
	for index := range tests {
		test, err := generator.Make(work, index, gen.KindOf(index))
		if err != nil {
			return worst, err
		}
		t, err := c.Try(work, test.Cases)
		if err == nil && (t.Verdict == WrongAnswer || t.Verdict == runner.Crash) {
			t, err = c.shrink(work, t)
		}
		if t.Test = test.Name; err != nil || t.Verdict != Accepted {
			return t, err
		}
		worst.Time, worst.Memory = max(worst.Time, t.Time), max(worst.Memory, t.Memory)
	}
	return worst, nil
}

// shrinkTime bounds shrinking, which a slow solution could draw out.
const shrinkTime = 30 * time.Second
