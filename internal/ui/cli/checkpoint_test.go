package cli

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/takeaway/internal/testkit"
)

// grundyRecord ends the output of the command that grundyArgs gives.
const grundyRecord = "Largest value: 231, first at heap 763622\nSum of values: 134945530\n"

func grundyArgs(file string) []string {
	return []string{"values", "grundy", "--to", "2^21", "--summary", "--checkpoint", file}
}

func finishRun(t *testing.T, file string) {
	t.Helper()
	output := mustRun(t, grundyArgs(file)...)
	if !strings.HasSuffix(output, grundyRecord) {
		t.Fatalf("got %s", output)
	}
}

func checkpointFile(t *testing.T) string {
	if testing.Short() {
		t.Skip("these runs take seconds")
	}
	return filepath.Join(t.TempDir(), "grundy.checkpoint")
}

// killWhen starts the command, and kills it once wait returns. It must still be running then.
func killWhen(t *testing.T, wait func(), args ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "takeaway", args...)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	wait()
	if err := cmd.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Wait(); err == nil {
		t.Fatalf("%v ended before it was killed", args)
	}
}

func TestKilledRunsResume(t *testing.T) {
	t.Parallel()
	file, random := checkpointFile(t), rand.New(rand.NewPCG(10, 10))
	mustRun(t, "values", "grundy", "--to", "70000", "--summary", "--checkpoint", file)
	anyMoment := func() { time.Sleep(time.Duration(random.IntN(900)) * time.Millisecond) }
	for range 5 {
		killWhen(t, anyMoment, "period", "grundy", "--threads", "1", "--checkpoint", file)
	}
	// Cut it short of the last heap, in mid-record, so that the rest is computed.
	info, err := os.Stat(file)
	if err != nil {
		t.Fatal(err)
	}
	if err := os.Truncate(file, min(info.Size(), 1<<20)); err != nil {
		t.Fatal(err)
	}
	finishRun(t, file)
}

func TestTwoRunsOnOneFile(t *testing.T) {
	t.Parallel()
	file := checkpointFile(t)
	var runs sync.WaitGroup
	for range 2 {
		runs.Go(func() {
			output, _ := run(t, "", grundyArgs(file)...)
			if !strings.HasSuffix(output, grundyRecord) && !strings.Contains(output, "another run is using it") {
				t.Errorf("got %s", output)
			}
		})
	}
	runs.Wait()
	finishRun(t, file)
}

// A limit on the size of files fails a write as a full disk does.
func TestAFullDiskKeepsWhatWasSaved(t *testing.T) {
	t.Parallel()
	file := checkpointFile(t)
	limited := []string{"-c", `ulimit -f 700; exec takeaway "$@"`, "sh"}
	cmd := exec.Command(testkit.Need(t, "sh"), slices.Concat(limited, grundyArgs(file))...)
	output, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != 4 || !strings.Contains(string(output), "cannot save the checkpoint") {
		t.Fatalf("got %s, %v", output, err)
	}
	finishRun(t, file)
}
