package stress

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/takeaway/internal/contest"
	"example.com/takeaway/internal/contest/gen"
	"example.com/takeaway/internal/sys/runner"
	"example.com/takeaway/internal/testkit"
	"example.com/takeaway/internal/testkit/programs"
)

// solveArgument makes the test binary a solution, and the next says with what fault.
const solveArgument = "solve"

func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == runner.LaunchArgument {
		os.Exit(runner.Launch(os.Args[2]))
	}
	if len(os.Args) == 3 && os.Args[1] == solveArgument {
		os.Exit(solve(os.Args[2]))
	}
	// The race detector otherwise sleeps for a second as each run exits.
	_ = os.Setenv("GORACE", "atexit_sleep_ms=0")
	debug.SetGCPercent(400) // a large test is many small numbers, soon garbage
	os.Exit(m.Run())
}

// solve answers hdu-1846, but on a heap of 20 or more it makes a fault.
func solve(fault string) (exitCode int) {
	input, _ := io.ReadAll(os.Stdin)
	numbers := bytes.NewReader(input)
	var cases, heap, most int
	_, _ = fmt.Fscan(numbers, &cases)
	for range cases {
		_, _ = fmt.Fscan(numbers, &heap, &most)
		switch {
		case heap >= 20 && fault == runner.Crash:
			return 7
		case heap >= 20 && fault == runner.EndlessOutput:
			fmt.Print(strings.Repeat("first\n", outputSlack))
		case heap%(most+1) == 0:
			fmt.Println("second")
		default:
			fmt.Println("first")
		}
	}
	return 0
}

func checkOf(t *testing.T, id string, command ...string) Check {
	t.Helper()
	problem, err := contest.Find(id, nil)
	if err != nil {
		t.Fatal(err)
	}
	job := runner.Job{Command: command, Time: time.Minute, Memory: 1 << 30}
	return Check{Judge: &contest.Judge{Problem: problem}, Job: job}
}

// trialOf runs solve on a few tests.
func trialOf(t *testing.T, fault string) Trial {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	trial, err := checkOf(t, "hdu-1846", self, solveArgument, fault).Run(testkit.Work(t), 1, 4)
	if err != nil {
		t.Fatal(err)
	}
	return trial
}

func TestARightSolutionIsAccepted(t *testing.T) {
	t.Parallel()
	trial := trialOf(t, "none")
	if trial.Verdict != Accepted || trial.Time == 0 {
		t.Errorf("%s in %v on\n%s", trial.Verdict, trial.Time, trial.Input)
	}
}

func TestACrashIsShrunk(t *testing.T) {
	t.Parallel()
	trial := trialOf(t, runner.Crash)
	if trial.Verdict != runner.Crash || string(trial.Input) != "1\n20 1\n" || trial.Test != "002-nasty" {
		t.Errorf("%s on %s:\n%s", trial.Verdict, trial.Test, trial.Input)
	}
}

func TestABreachOfALimitIsNotShrunk(t *testing.T) {
	t.Parallel()
	trial := trialOf(t, runner.EndlessOutput)
	if trial.Verdict != runner.EndlessOutput || len(trial.Cases) < 2 {
		t.Errorf("%s on\n%s", trial.Verdict, trial.Input)
	}
}

// usualFaults holds the faults of testdata/faults.cpp by their problem, each with the
// input to which it must be shrunk, where only one is the least.
var usualFaults = map[string]map[string]string{
	"fibonacci-nim": {"SHORT_TABLE": "10946\n0\n", "UNFILLED_SEARCH": "", "OVERFLOW": ""},
	"ring-of-piles": {"ALL_ONES": "2\n1 1\n", "NO_WRAP": ""},
	"poj-1067":      {"FLOATING_POINT": ""},
	"poj-2348":      {"EQUAL_NUMBERS": "1 1\n0 0\n"},
	"hdu-1907":      {"MISERE_END": "1\n1\n1\n"},
	"atcoder-dp-k":  {"PERIOD_FROM_ZERO": ""},
}

func TestUsualFaultsAreCaught(t *testing.T) {
	if testing.Short() {
		t.Skip("this runs solutions a thousand times")
	}
	t.Parallel()
	source := strings.Join(testkit.Lines(t, "internal/contest/stress/testdata/faults.cpp"), "\n")
	solutions := programs.Build(t, "cpp", source)[0].Command
	for id, faults := range usualFaults {
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			var mended []Check
			for fault, least := range faults {
				mustCatch(t, checkOf(t, id, slices.Concat(solutions, []string{fault, "with"})...), least)
				mended = append(mended, checkOf(t, id, slices.Concat(solutions, []string{fault, "without"})...))
			}
			mustAccept(t, mended)
		})
	}
}

func mustCatch(t *testing.T, faulty Check, least string) {
	t.Helper()
	work, fault := testkit.Work(t), faulty.Job.Command[1]
	trial, err := faulty.Run(work, 1, gen.DefaultTests)
	if err != nil || trial.Verdict != WrongAnswer {
		t.Fatalf("%s: %s, %v", fault, trial.Verdict, err)
	}
	if least != "" && string(trial.Input) != least {
		t.Errorf("%s is shrunk to %q, want %q", fault, trial.Input, least)
	}
	reasons, err := faulty.Judge.Explain(work, trial.Cases[trial.Mismatch.Case], 1)
	if err != nil || len(reasons) == 0 {
		t.Errorf("%s: our answer to %q has no reason: %v", fault, trial.Input, err)
	}
}

// mustAccept runs solutions of one problem on the default tests, which it makes once for them all.
func mustAccept(t *testing.T, solutions []Check) {
	t.Helper()
	work, generator := testkit.Work(t), gen.New(solutions[0].Judge.Problem, 1)
	for index := range gen.DefaultTests {
		test, err := generator.Make(work, index, gen.KindOf(index))
		if err != nil {
			t.Fatal(err)
		}
		for _, solution := range solutions {
			trial, err := solution.Try(work, test.Cases)
			if err != nil || trial.Verdict != Accepted {
				fault := solution.Job.Command[1]
				t.Fatalf("without %s, on %s: %s, %v, %v", fault, test.Name, trial.Verdict, trial.Mismatch, err)
			}
		}
	}
}
