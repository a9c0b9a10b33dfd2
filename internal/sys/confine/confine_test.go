package confine

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"example.com/takeaway/internal/base/fault"
)

// jobs are what a copy of the test binary can do. Its argument names one.
var jobs = map[string]func(stderr io.Writer) int{
	"echo": func(stderr io.Writer) int {
		input, _ := io.ReadAll(os.Stdin)
		fmt.Printf("%s, %v, %t", input, Require(), OnTerminal())
		fmt.Fprint(stderr, "a message, ")
		fmt.Fprint(stderr, "") // which must not pass for the end of the job
		fmt.Fprint(stderr, "with a \x00 in it")
		return 3
	},
	"exit": func(stderr io.Writer) int {
		fmt.Fprint(stderr, "stopping")
		go Exit(2) // the code with which the runtime dies
		return wait()
	},
	"chatter": func(stderr io.Writer) int {
		var speakers sync.WaitGroup
		for range 100 {
			speakers.Go(func() { fmt.Fprintln(stderr, "one whole line") })
		}
		speakers.Wait()
		return 0
	},
	"panic": func(io.Writer) int { panic("a defect") },
	"overflow": func(stderr io.Writer) int {
		fmt.Fprint(stderr, "so far, so good")
		fmt.Fprint(stderr, "")
		debug.SetMaxStack(1 << 20)
		return depth(1 << 40)
	},
	"wait": func(io.Writer) int {
		fmt.Println("ready")
		return wait()
	},
}

func wait() int {
	time.Sleep(time.Hour)
	return 0
}

func depth(n int64) int {
	if n == 0 {
		return 0
	}
	return 1 + depth(n-1)
}

// firstArgument makes the test binary a first process. The next names the job of its copy.
const firstArgument = "first"

var relayed = []os.Signal{syscall.SIGTERM}

func TestMain(m *testing.M) {
	switch {
	case inside():
		os.Exit(Host(os.Stderr, jobs[os.Args[1]]))
	case len(os.Args) == 3 && os.Args[1] == firstArgument:
		second := Copy{Args: os.Args[2:], Stdout: os.Stdout, Stderr: os.Stderr, Signals: relayed}
		code, _ := second.Run(context.Background())
		os.Exit(code)
	}
	// The race detector otherwise sleeps for a second as each copy exits.
	_ = os.Setenv("GORACE", "atexit_sleep_ms=0")
	m.Run()
}

// ending is all that the first process learns of a copy.
type ending struct {
	code           int
	stdout, stderr string
	err            error
}

func runCopy(t *testing.T, c Copy) ending {
	var stdout, stderr strings.Builder
	c.Stdout, c.Stderr = &stdout, &stderr
	code, err := c.Run(t.Context())
	return ending{code, stdout.String(), stderr.String(), err}
}

func runJob(t *testing.T, job string) ending { return runCopy(t, Copy{Args: []string{job}}) }

func TestTheFirstProcessIsOutside(t *testing.T) {
	var stderr strings.Builder
	code := Host(&stderr, func(stderr io.Writer) int {
		fmt.Fprint(stderr, "unframed")
		return 5
	})
	if code != 5 || stderr.String() != "unframed" || !errors.Is(Require(), ErrOutside) {
		t.Errorf("exit %d, %q, %v", code, &stderr, Require())
	}
}

func TestEverythingPassesThrough(t *testing.T) {
	for _, terminal := range []bool{false, true} {
		got := runCopy(t, Copy{Args: []string{"echo"}, Stdin: strings.NewReader("input"), Terminal: terminal})
		want := ending{3, fmt.Sprint("input, <nil>, ", terminal), "a message, with a \x00 in it", nil}
		if got != want {
			t.Errorf("got %#v, want %#v", got, want)
		}
	}
}

func TestAnExitFromAnyGoroutineIsNoDeath(t *testing.T) {
	got := runJob(t, "exit")
	if got != (ending{code: 2, stderr: "stopping"}) {
		t.Errorf("got %#v", got)
	}
}

func TestMessagesOfGoroutinesDoNotMix(t *testing.T) {
	got := runJob(t, "chatter")
	if got != (ending{stderr: strings.Repeat("one whole line\n", 100)}) {
		t.Errorf("got %#v", got)
	}
}

type brokenWriter struct{}

func (brokenWriter) Write([]byte) (int, error) { return 0, io.ErrClosedPipe }

func TestAJobGoesOnWithoutItsMessages(t *testing.T) {
	code, err := Copy{Args: []string{"echo"}, Stderr: brokenWriter{}}.Run(t.Context())
	if code != 3 || err != nil {
		t.Errorf("exit %d, %v", code, err)
	}
}

func TestAPanicIsShownAsOne(t *testing.T) {
	got := runJob(t, "panic")
	isShown := strings.HasPrefix(got.stderr, "panic: a defect\n") && strings.Contains(got.stderr, "confine_test.go")
	if got.code != 2 || got.err != nil || !isShown {
		t.Errorf("got %#v", got)
	}
}

// mustHaveDied wants one line that says what to do, after the job's own messages and with no dump of goroutines.
func mustHaveDied(t *testing.T, got ending, messages string) {
	t.Helper()
	if !errors.Is(got.err, ErrDied) || got.stderr != messages {
		t.Fatalf("got %#v", got)
	}
	isAdvised := fault.KindOf(got.err) == fault.Undecided && fault.RemedyOf(got.err) == fault.RaiseMemory
	if !isAdvised || strings.Contains(got.err.Error(), "\n") {
		t.Errorf("got %v", got.err)
	}
}

func TestACopyThatTheRuntimeEndsHasDied(t *testing.T) {
	got := runJob(t, "overflow")
	mustHaveDied(t, got, "so far, so good")
	if !strings.Contains(got.err.Error(), "stack") {
		t.Errorf("%q does not quote the runtime", got.err)
	}
}

// cancelOnWrite cancels as soon as the copy has written something.
type cancelOnWrite context.CancelFunc

func (cancel cancelOnWrite) Write(p []byte) (int, error) {
	cancel()
	return len(p), nil
}

func TestCancellingEndsTheCopy(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := Copy{Args: []string{"wait"}, Stdout: cancelOnWrite(cancel), Stderr: io.Discard}.Run(ctx)
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
