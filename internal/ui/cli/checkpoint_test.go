package cli

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/takeaway/internal/testkit"
)

const grundyRecord = "Largest value: 231, first at heap 763622\nSum of values: 134945530\n"

func grundyRun(file string) *exec.Cmd {
	return exec.Command("takeaway", "values", "grundy", "--to", "2^21", "--summary", "--checkpoint", file)
}

func finishRun(t *testing.T, file string) {
	t.Helper()
	if output, err := grundyRun(file).CombinedOutput(); err != nil || !strings.HasSuffix(string(output), grundyRecord) {
		t.Fatalf("got %s, %v", output, err)
	}
}

func checkpointFile(t *testing.T) string {
	if testing.Short() {
		t.Skip("these runs take seconds")
	}
	return filepath.Join(t.TempDir(), "grundy.checkpoint")
}

func TestKilledRunsResume(t *testing.T) {
	file, random := checkpointFile(t), rand.New(rand.NewPCG(10, 10))
	if err := exec.Command("takeaway", "values", "grundy", "--to", "70000", "--summary", "--checkpoint", file).Run(); err != nil {
		t.Fatal(err)
	}
	for range 5 {
		run := exec.Command("takeaway", "period", "grundy", "--threads", "1", "--checkpoint", file)
		if err := run.Start(); err != nil {
			t.Fatal(err)
		}
		time.Sleep(time.Duration(random.IntN(900)) * time.Millisecond)
		if err := run.Process.Kill(); err != nil || run.Wait() == nil {
			t.Fatalf("the run was not killed: %v", err)
		}
	}
	// Cut it short of the last heap, in mid-record, so that the rest is computed.
	if info, err := os.Stat(file); err != nil || os.Truncate(file, min(info.Size(), 1<<20)) != nil {
		t.Fatal("cannot cut the file")
	}
	finishRun(t, file)
}

func TestTwoRunsOnOneFile(t *testing.T) {
	file := checkpointFile(t)
	var runs sync.WaitGroup
	for range 2 {
		runs.Go(func() {
			if output, _ := grundyRun(file).CombinedOutput(); !strings.HasSuffix(string(output), grundyRecord) && !strings.Contains(string(output), "another run is using it") {
				t.Errorf("got %s", output)
			}
		})
	}
	runs.Wait()
	finishRun(t, file)
}

// A limit on the size of files fails a write as a full disk does.
func TestAFullDiskKeepsWhatWasSaved(t *testing.T) {
	file := checkpointFile(t)
	run := exec.Command(testkit.Need(t, "sh"), append([]string{"-c", `ulimit -f 700; exec "$@"`, "sh"}, grundyRun(file).Args...)...)
	if output, _ := run.CombinedOutput(); run.ProcessState.ExitCode() != 4 || !strings.Contains(string(output), "cannot save the checkpoint") {
		t.Fatalf("got %s, %v", output, run.ProcessState)
	}
	finishRun(t, file)
}
