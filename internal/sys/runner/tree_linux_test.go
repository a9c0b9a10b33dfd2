package runner

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/takeaway/internal/base/budget"
)

// A daemon has a session of its own, and its parent has gone. It is started through a middleman.
func init() {
	acts["middleman"] = func(marker []string) {
		daemon := exec.Command(os.Args[0], actArgument, "sleep")
		daemon.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
		if daemon.Start() == nil {
			_ = os.WriteFile(marker[0], fmt.Append(nil, daemon.Process.Pid), 0o600) // the test misses it if not
		}
	}
	// The arguments are the file for the daemon's process id, and what to do next.
	acts["leave-daemon"] = func(args []string) {
		_ = exec.Command(os.Args[0], actArgument, "middleman", args[0]).Run()
		acts[args[1]](nil)
	}
	acts["grow-in-child"] = func([]string) {
		_ = exec.Command(os.Args[0], actArgument, "grow-and-sleep").Run()
	}
	acts["grow-and-sleep"] = func([]string) {
		acts["grow"](nil)
		acts["sleep"](nil)
	}
}

// daemonIn returns the process id in a file, or 0 if it is not there yet.
func daemonIn(marker string) int {
	text, _ := os.ReadFile(marker)
	pid, _ := strconv.Atoi(string(text))
	return pid
}

func mustBeDead(t *testing.T, marker string) {
	t.Helper()
	pid := daemonIn(marker)
	if pid == 0 {
		t.Fatal("no daemon was started")
	}
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err == nil && !strings.Contains(string(stat), ") Z ") {
		t.Errorf("the daemon lives on: %s", stat)
		_ = syscall.Kill(pid, syscall.SIGKILL)
	}
}

func TestADaemonEndsWithTheProgram(t *testing.T) {
	for then, want := range map[string]string{"echo": "", "crash": Crash, "sleep": TimeLimit} {
		t.Run(then, func(t *testing.T) {
			marker := filepath.Join(t.TempDir(), "pid")
			job := jobOf(t, "leave-daemon", marker, then)
			job.Memory = 1 << 30
			if want == TimeLimit {
				job.Time = 100 * time.Millisecond
			}
			result := mustRun(t, job)
			for result.Failure == TimeLimit && daemonIn(marker) == 0 && job.Time < time.Minute {
				job.Time *= 2 // the time ran out before there was a daemon
				result = mustRun(t, job)
			}
			if result.Failure != want {
				t.Errorf("got %q, want %q", result.Failure, want)
			}
			mustBeDead(t, marker)
		})
	}
}

func TestADaemonEndsWithTheWork(t *testing.T) {
	marker := filepath.Join(t.TempDir(), "pid")
	job := jobOf(t, "leave-daemon", marker, "sleep")
	job.Memory = 1 << 30
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		for daemonIn(marker) == 0 && ctx.Err() == nil {
			time.Sleep(pollInterval)
		}
		cancel()
	}()
	_, err := Run(budget.Start(ctx, budget.Limits{}), job)
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	mustBeDead(t, marker)
}

func TestTheMemoryOfAChildCounts(t *testing.T) {
	job := jobOf(t, "grow-in-child")
	result := mustRun(t, job)
	if result.Failure != MemoryLimit || result.Memory <= job.Memory {
		t.Errorf("%q, with %d bytes", result.Failure, result.Memory)
	}
}
