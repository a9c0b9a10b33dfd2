package cli

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"example.com/takeaway/internal/contest"
	"example.com/takeaway/internal/contest/emit"
	"example.com/takeaway/internal/contest/stress"
	"example.com/takeaway/internal/game/builtin"
	"example.com/takeaway/internal/pattern/code"
	"example.com/takeaway/internal/sys/runner"
	"example.com/takeaway/internal/testkit"
)

// run runs the command in a scratch folder, and returns what it prints and its exit code.
func run(t *testing.T, stdin string, args ...string) (string, int) {
	t.Helper()
	cmd := exec.Command("takeaway", args...)
	cmd.Dir, cmd.Stdin = t.TempDir(), strings.NewReader(stdin)
	output, _ := cmd.CombinedOutput()
	return string(output), cmd.ProcessState.ExitCode()
}

func TestSamples(t *testing.T) {
	for _, line := range testkit.Lines(t, "testdata/samples.jsonl") {
		var sample struct{ ID, Input, Output string }
		if err := json.Unmarshal([]byte(line), &sample); err != nil {
			t.Fatal(err)
		}
		file := filepath.Join(t.TempDir(), "in")
		if err := os.WriteFile(file, []byte(sample.Input), 0o600); err != nil {
			t.Fatal(err)
		}
		got, _ := run(t, sample.Input, "judge", sample.ID)
		for _, output := range []string{got, sample.Output} {
			if verdict, code := run(t, output, "validate", sample.ID, "--input", file, "--output", "-"); code != 0 {
				t.Errorf("%s: %q: %s", sample.ID, output, verdict)
			}
		}
	}
}

// build returns the command that runs a program.
func build(t *testing.T, language, source string) []string {
	t.Helper()
	dir := t.TempDir()
	file, program := filepath.Join(dir, "main."+language), filepath.Join(dir, "main")
	if err := os.WriteFile(file, []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	var compile *exec.Cmd
	switch language {
	case "python":
		return []string{testkit.Need(t, "python3"), file}
	case "cpp":
		compile = exec.Command(testkit.Need(t, "g++"), "-std=c++11", "-pedantic-errors", "-O1", "-o", program, file)
	default:
		compile = exec.Command(testkit.Need(t, "go"), "build", "-gcflags=-lang=go1.18", "-o", program, file)
	}
	if output, err := compile.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s\n%s", err, output, source)
	}
	return []string{program}
}

func TestEmittedSolutionsAreAccepted(t *testing.T) {
	if testing.Short() {
		t.Skip("this compiles a hundred programs")
	}
	problems := map[string]*contest.Problem{}
	for _, spec := range append(contest.Catalogue(), contest.Spec{ID: testkit.Path("examples/problem.toml")}) {
		problems[filepath.Base(spec.ID)], _ = contest.Find(spec.ID, nil)
	}
	for _, name := range []string{"take:2,5,7", "take:3,1000000", "take:2-5", "kayles", "times:5/2", "moore:2", "ordered misere", "take:2,4,7 misere"} {
		game, _ := builtin.Parse(strings.TrimSuffix(name, " misere"))
		problems[name], _ = emit.ProblemOf(game, strings.HasSuffix(name, " misere"))
	}
	for name, problem := range problems {
		for _, language := range code.Languages {
			t.Run(name+"/"+language, func(t *testing.T) {
				t.Parallel()
				source, err := emit.Solution(testkit.Work(t), problem, language)
				if err != nil {
					t.Fatal(err)
				}
				// The languages share one source, so one of them meets the largest tests.
				tests := map[string]int{"cpp": 20, "python": 5, "go": 8}[language]
				if name == "moore:2" {
					tests = 4 // its losing cases are slow to build
				}
				check := stress.Check{Judge: &contest.Judge{Problem: problem}, Job: runner.Job{Command: build(t, language, source), Time: time.Minute, Memory: 1 << 30}}
				if trial, err := check.Run(testkit.Work(t), 1, tests); err != nil || trial.Verdict != stress.Accepted {
					t.Errorf("%s on %s, %v: %v %s\n%.300s", trial.Verdict, trial.Test, err, trial.Mismatch, trial.Stderr, trial.Input)
				}
			})
		}
	}
}

// For each fault, faults.cpp holds a solution with it and without it.
func TestUsualFaultsAreCaught(t *testing.T) {
	if testing.Short() {
		t.Skip("this compiles many programs")
	}
	for _, c := range [][3]string{
		{"fibonacci-nim", "SHORT_TABLE", "10946\n0\n"}, {"fibonacci-nim", "UNFILLED_SEARCH", ""}, {"fibonacci-nim", "OVERFLOW", ""},
		{"ring-of-piles", "ALL_ONES", "2\n1 1\n"}, {"ring-of-piles", "NO_WRAP", ""}, {"poj-1067", "FLOATING_POINT", ""}, {"poj-2348", "EQUAL_NUMBERS", "1 1\n0 0\n"},
		{"hdu-1907", "MISERE_END", "1\n1\n1\n"}, {"atcoder-dp-k", "PERIOD_FROM_ZERO", ""},
	} {
		t.Run(c[1], func(t *testing.T) {
			t.Parallel()
			source := strings.Join(testkit.Lines(t, "internal/ui/cli/testdata/faults.cpp"), "\n")
			for fault, want := range map[string]int{"true": 1, "false": 0} {
				solution := build(t, "cpp", "#define "+c[1]+"\nconst bool fault = "+fault+";\n"+source)
				output, code := run(t, "", append([]string{"check", c[0], "--"}, solution...)...)
				if code != want || want == 1 && (!strings.Contains(output, ".in):\n"+c[2]) || !strings.Contains(output, "Why ours is right") || !strings.HasPrefix(output, "wrong answer")) {
					t.Errorf("with fault %s: exit %d\n%s", fault, code, output)
				}
			}
		})
	}
}

func TestFailuresAreToldApart(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux shows a whole tree of processes")
	}
	python, marker := testkit.Need(t, "python3"), filepath.Join(t.TempDir(), "pid")
	for want, script := range map[string]string{
		"crash":          "raise SystemExit(3)",
		"memory limit":   "x = b'x' * (300 << 20); input()",
		"endless output": "while True: print('YES' * 9999)",
		"time limit":     "import os, time\nif os.fork() == 0:\n  os.setsid()\n  if os.fork(): os._exit(0)\n  open('" + marker + "', 'w').write(str(os.getpid()))\ntime.sleep(60)",
	} {
		limit := map[bool]string{true: "3s", false: "60s"}[want == "time limit"]
		if output, code := run(t, "", "check", "hdu-2516", "--time-limit", limit, "--memory-limit", "100MB", "--", python, "-c", script); code != 1 || !strings.HasPrefix(output, want) {
			t.Errorf("want %s, got exit %d: %s", want, code, output)
		}
	}
	pid, err := os.ReadFile(marker)
	if stat, _ := os.ReadFile("/proc/" + string(pid) + "/stat"); err != nil || len(stat) > 0 && !strings.Contains(string(stat), ") Z ") {
		t.Errorf("the solution's daemon lives on: %s %v", stat, err)
	}
}
