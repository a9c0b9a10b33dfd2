package confine

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"strings"
	"syscall"
	"testing"
)

// askForTooMuch asks twice. Linux may grant the request that first passes the limit,
// because the runtime has reserved its addresses beforehand.
func askForTooMuch() {
	runtime.KeepAlive([][]byte{make([]byte, 512<<20), make([]byte, 512<<20)})
}

func init() {
	const allowed = 256 << 20
	jobs["allocate"] = func(io.Writer) int {
		LimitMemory(allowed)
		askForTooMuch()
		return 0
	}
	jobs["release"] = func(io.Writer) int {
		LimitMemory(allowed)
		Release()
		askForTooMuch()
		fmt.Print(inside())
		return 0
	}
	jobs["stop-in-good-order"] = func(stderr io.Writer) int {
		caught := make(chan os.Signal, 1)
		signal.Notify(caught, relayed...)
		fmt.Println("ready")
		fmt.Fprint(stderr, <-caught)
		return 3
	}
}

func skipUnderALimit(t *testing.T) {
	if testing.Short() {
		t.Skip("the race detector, which runs the short tests, cannot live under a limit on memory")
	}
}

func TestACopyThatAsksForTooMuchHasDied(t *testing.T) {
	skipUnderALimit(t)
	mustHaveDied(t, runJob(t, "allocate"), "")
}

func TestReleaseLiftsTheRoleAndTheLimit(t *testing.T) {
	skipUnderALimit(t)
	got := runJob(t, "release")
	if got != (ending{stdout: "false"}) {
		t.Errorf("got %#v", got)
	}
}

// signalFirst sends a signal to a first process whose copy is at a job. The two share
// their output, so it returns only once both have ended.
func signalFirst(t *testing.T, job string, s os.Signal) (status syscall.WaitStatus, messages string) {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	var stderr strings.Builder
	first := exec.CommandContext(t.Context(), self, firstArgument, job)
	first.Stderr = &stderr
	stdout, err := first.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := first.Start(); err != nil {
		t.Fatal(err)
	}
	if _, err := bufio.NewReader(stdout).ReadString('\n'); err != nil {
		t.Fatal(err)
	}
	if err := first.Process.Signal(s); err != nil {
		t.Fatal(err)
	}
	_, _ = io.Copy(io.Discard, stdout)
	_ = first.Wait() // the status says how it ended
	return first.ProcessState.Sys().(syscall.WaitStatus), stderr.String()
}

func TestASignalIsPassedOn(t *testing.T) {
	status, messages := signalFirst(t, "stop-in-good-order", syscall.SIGTERM)
	if status.ExitStatus() != 3 || messages != "terminated" {
		t.Errorf("exit %d, %q", status.ExitStatus(), messages)
	}
}

// SIGTERM ends the copy and so the first. SIGKILL ends the first and so the copy.
func TestASignalThatEndsOneProcessEndsBoth(t *testing.T) {
	for _, s := range []syscall.Signal{syscall.SIGTERM, syscall.SIGKILL} {
		status, messages := signalFirst(t, "wait", s)
		if status.Signal() != s || messages != "" {
			t.Errorf("after %v: signal %v, exit %d, %q", s, status.Signal(), status.ExitStatus(), messages)
		}
	}
}
