package runner

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/testkit"
)

// actArgument makes the test binary the program under test. The next names one of the acts.
const actArgument = "act"

// acts are given the arguments after their name.
var acts = map[string]func(args []string){
	"echo": func([]string) {
		_, _ = io.Copy(os.Stdout, os.Stdin)
		fmt.Fprint(os.Stderr, strings.Repeat("!", 2*mostStderrBytes))
	},
	"crash": func([]string) { os.Exit(3) },
	"grow":  func([]string) { runtime.KeepAlive(bytes.Repeat([]byte("x"), 300<<20)) },
	"sleep": func([]string) { time.Sleep(time.Hour) },
	"babble": func([]string) {
		for {
			fmt.Println(strings.Repeat("YES", 9999))
		}
	},
}

func TestMain(m *testing.M) {
	switch {
	case len(os.Args) == 3 && os.Args[1] == LaunchArgument:
		os.Exit(Launch(os.Args[2]))
	case len(os.Args) >= 3 && os.Args[1] == actArgument:
		acts[os.Args[2]](os.Args[3:])
	default:
		// The race detector otherwise sleeps for a second as each run exits.
		_ = os.Setenv("GORACE", "atexit_sleep_ms=0")
		m.Run()
	}
}

// jobOf returns a job that performs an act, within limits that only its fault can pass.
func jobOf(t *testing.T, act ...string) Job {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	input := filepath.Join(t.TempDir(), "in")
	if err := os.WriteFile(input, []byte("2 3\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	return Job{
		Command:     append([]string{self, actArgument}, act...),
		InputFile:   input,
		Time:        time.Minute,
		Memory:      100 << 20,
		OutputBytes: 1 << 20,
	}
}

func mustRun(t *testing.T, job Job) Result {
	t.Helper()
	result, err := Run(testkit.Work(t), job)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestAProgramThatEndsWell(t *testing.T) {
	job := jobOf(t, "echo")
	job.OutputBytes = 4 // to reach the limit is not to pass it
	result := mustRun(t, job)
	if result.Failure != "" || string(result.Output) != "2 3\n" || len(result.Stderr) != mostStderrBytes {
		t.Errorf("%q: output %q, and %d bytes of messages", result.Failure, result.Output, len(result.Stderr))
	}
}

func TestFailuresAreToldApart(t *testing.T) {
	for act, want := range map[string]string{
		"crash":  Crash,
		"grow":   MemoryLimit,
		"babble": EndlessOutput,
		"sleep":  TimeLimit,
	} {
		t.Run(act, func(t *testing.T) {
			if want == MemoryLimit && runtime.GOOS != "linux" && runtime.GOOS != "darwin" {
				t.Skip("memory is not measured on this system")
			}
			job := jobOf(t, act)
			if want == TimeLimit {
				job.Time = 50 * time.Millisecond
			}
			result := mustRun(t, job)
			if result.Failure != want || int64(len(result.Output)) > job.OutputBytes {
				t.Errorf("%q (%s) after %d bytes, want %s", result.Failure, result.Detail, len(result.Output), want)
			}
			if want == Crash && !strings.Contains(result.Detail, "3") {
				t.Errorf("%q does not give the exit code", result.Detail)
			}
		})
	}
}

func TestAProgramThatCannotStartIsTheUsersMistake(t *testing.T) {
	job := jobOf(t)
	job.Command = []string{filepath.Join(t.TempDir(), "missing")}
	_, err := Run(testkit.Work(t), job)
	if !errors.Is(err, fault.Invalid) || !strings.Contains(err.Error(), "cannot start the solution") {
		t.Errorf("got %v", err)
	}
}

func TestARunEndsWithItsWork(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	_, err := Run(budget.Start(ctx, budget.Limits{}), jobOf(t, "sleep"))
	if !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}
