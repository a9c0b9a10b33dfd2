package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"example.com/takeaway/internal/testkit"
)

func mustRun(t *testing.T, args ...string) string {
	t.Helper()
	output, code := run(t, "", args...)
	if code != 0 {
		t.Fatalf("%v: exit %d: %s", args, code, output)
	}
	return output
}

// findings returns a survey's report without its times.
func findings(t *testing.T, dir string) string {
	return regexp.MustCompile(`"microseconds":"\d+"`).ReplaceAllString(mustRun(t, "survey", "report", "--dir", dir, "--json"), "")
}

func waitFor(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for " + what)
		}
	}
}

// hardGames returns a list that takes seconds, and the findings of an unbroken run.
func hardGames(t *testing.T) (list, want string) {
	if testing.Short() {
		t.Skip("these surveys take seconds")
	}
	list, dir := filepath.Join(t.TempDir(), "games"), t.TempDir()
	if err := os.WriteFile(list, []byte(".6\ngrundy\n.37\nkayles\n.16\ntake:2,4,7\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	mustRun(t, "survey", "run", list, "--to", "2^22", "--dir", dir)
	return list, findings(t, dir)
}

func hasCheckpoint(dir, chunk string) func() bool {
	return func() bool {
		info, err := os.Stat(filepath.Join(dir, "checkpoints", chunk+".checkpoint"))
		return err == nil && info.Size() > 1<<16
	}
}

func TestAKilledSurveyResumes(t *testing.T) {
	list, want := hardGames(t)
	dir := t.TempDir()
	first := exec.Command("takeaway", "survey", "run", list, "--to", "2^22", "--dir", dir)
	if err := first.Start(); err != nil {
		t.Fatal(err)
	}
	waitFor(t, "a checkpoint", hasCheckpoint(dir, "0"))
	if first.Process.Kill() != nil || first.Wait() == nil || !strings.Contains(findings(t, dir), `"kayles","period":"12"`) {
		t.Fatal("the run was not killed, or lost a finished game")
	}
	for _, shard := range []string{"2/2", "1/2"} {
		mustRun(t, "survey", "run", "--to", "2^22", "--dir", dir, "--shard", shard)
	}
	if got := findings(t, dir); got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func TestRulesInASurveyAreConfined(t *testing.T) {
	if runtime.GOOS != "linux" || testing.Short() {
		t.Skip("only Linux refuses the allocation, and the race detector, which runs the short tests, cannot live under that limit")
	}
	list, dir := filepath.Join(t.TempDir(), "games"), t.TempDir()
	for path, text := range map[string]string{list: "greedy.star\n", filepath.Join(filepath.Dir(list), "greedy.star"): "def moves(n):\n    return [0] * (1000000000 if n == 500 else min(n, 1))\n"} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, family := range [][]string{{list}, nil} {
		cmd := exec.Command("takeaway", append([]string{"survey", "run", "--to", "999", "--memory", "64M", "--dir", dir}, family...)...)
		if output, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != 3 || !strings.Contains(string(output), "more memory at once") {
			t.Errorf("exit %d: %s", cmd.ProcessState.ExitCode(), output)
		}
	}
}

// This cancels jobs, so it runs only on the private cluster of scripts/with-slurm.
func TestSlurm(t *testing.T) {
	if os.Getenv("TAKEAWAY_TEST_SLURM") == "" && !testing.Short() {
		testkit.Missing(t, "no private Slurm is running: use scripts/with-slurm")
	}
	list, want := hardGames(t)
	dir := filepath.Join(t.TempDir(), "it's a survey")
	slurm := func(args ...string) string {
		output, err := exec.Command(args[0], args[1:]...).CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %v: %s", args, err, output)
		}
		return strings.TrimSpace(string(output))
	}
	submit := func(to string) string {
		return mustRun(t, "survey", "run", list, "--to", to, "--dir", dir, "--slurm", "--tasks", "5", "--partition", "test", "--time", "10", "--mem", "300M")
	}
	idle := func() bool { return slurm("squeue", "--noheader") == "" }

	arrays := strings.Fields(strings.TrimPrefix(submit("2^22"), "Submitted job arrays:"))
	if len(arrays) != 2 {
		t.Fatalf("five tasks, with at most three to an array, went into %v", arrays)
	}
	waitFor(t, "the first task", hasCheckpoint(dir, "0"))
	slurm("scontrol", "requeue", arrays[0]+"_0")
	waitFor(t, "the second task", hasCheckpoint(dir, "1"))
	slurm("scancel", arrays[0]+"_1")
	waitFor(t, "the jobs", idle)
	if status := mustRun(t, "survey", "status", "--dir", dir); !strings.Contains(status, " 1 unfinished") {
		t.Errorf("after one task was cancelled: %s", status)
	}

	// The warning before a time limit.
	again := strings.TrimSpace(strings.TrimPrefix(submit("2^22"), "Submitted job arrays:"))
	if tasks := slurm("squeue", "--noheader", "--array", "--format", "%i"); tasks != again+"_0" {
		t.Errorf("submitted again: %s", tasks)
	}
	waitFor(t, "the task to work", func() bool {
		private, _ := filepath.Glob(filepath.Join(dir, "checkpoints", "1.*.part"))
		return len(private) > 0
	})
	slurm("scancel", "--batch", "--signal", "USR1", again)
	waitFor(t, "the warned job", idle)
	if log, _ := os.ReadFile(filepath.Join(dir, "logs", again+"_0.log")); !strings.Contains(string(log), "stopped") {
		t.Errorf("the warned task's log: %s", log)
	}

	submit("2^22")
	waitFor(t, "the last job", idle)
	if got := findings(t, dir); got != want || submit("2^22") != "Nothing is unfinished.\n" {
		t.Errorf("got %s\nwant %s", got, want)
	}
}
