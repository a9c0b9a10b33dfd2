package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/takeaway/internal/testkit"
)

// hardReach is far enough that a game with no period is still at work after its first checkpoint.
const hardReach = "2^22"

// hardGames returns a list that takes seconds. Its first two games are the first two chunks.
func hardGames(t *testing.T) string {
	if testing.Short() {
		t.Skip("these surveys take seconds")
	}
	return save(t, t.TempDir(), "games", ".6\ngrundy\n.37\nkayles\n.16\ntake:2,4,7\n")
}

var timings = regexp.MustCompile(`"microseconds":"\d+"`)

// findings returns a survey's report without its times.
func findings(t *testing.T, dir string) string {
	t.Helper()
	return timings.ReplaceAllString(mustRun(t, "survey", "report", "--dir", dir, "--json"), "")
}

// unbroken is the findings of one run through the hard games, for every test that needs them.
var unbroken struct {
	once     sync.Once
	findings string
}

func mustMatchAnUnbrokenRun(t *testing.T, dir string) {
	t.Helper()
	unbroken.once.Do(func() {
		other := t.TempDir()
		mustRun(t, "survey", "run", hardGames(t), "--to", hardReach, "--dir", other)
		unbroken.findings = findings(t, other)
	})
	got := findings(t, dir)
	if got != unbroken.findings {
		t.Errorf("got %s\nwant %s", got, unbroken.findings)
	}
}

func waitFor(t *testing.T, what string, done func() bool) {
	t.Helper()
	deadline := time.Now().Add(2 * time.Minute)
	for !done() {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for " + what)
		}
		time.Sleep(20 * time.Millisecond)
	}
}

func waitForCheckpoint(t *testing.T, dir, chunk string) {
	t.Helper()
	waitFor(t, "a checkpoint of chunk "+chunk, func() bool {
		info, err := os.Stat(filepath.Join(dir, "checkpoints", chunk+".checkpoint"))
		return err == nil && info.Size() > 1<<16
	})
}

func TestAKilledSurveyResumes(t *testing.T) {
	t.Parallel()
	list, dir := hardGames(t), t.TempDir()
	killWhen(t, func() { waitForCheckpoint(t, dir, "0") }, "survey", "run", list, "--to", hardReach, "--dir", dir)
	if !strings.Contains(findings(t, dir), `"kayles","period":"12"`) {
		t.Fatal("a finished game was lost")
	}
	for _, shard := range []string{"2/2", "1/2"} {
		mustRun(t, "survey", "run", "--to", hardReach, "--dir", dir, "--shard", shard)
	}
	mustMatchAnUnbrokenRun(t, dir)
}

func TestRulesInASurveyAreConfined(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux refuses the allocation")
	}
	if testing.Short() {
		t.Skip("the race detector, which runs the short tests, cannot live under a limit on memory")
	}
	rules := t.TempDir()
	save(t, rules, "greedy.star", "def moves(n):\n    return [0] * (1000000000 if n == 500 else min(n, 1))\n")
	list := save(t, rules, "games", "greedy.star\n")
	resume := []string{"survey", "run", "--to", "999", "--memory", "64M", "--dir", t.TempDir()}
	start := slices.Concat(resume, []string{list})
	for _, args := range [][]string{start, resume} {
		output, code := run(t, "", args...)
		if code != 3 || !strings.Contains(output, "more memory at once") {
			t.Errorf("%v: exit %d: %s", args, code, output)
		}
	}
}

// cluster is a survey of the hard games on Slurm.
type cluster struct {
	t         *testing.T
	list, dir string
}

// slurm runs one of Slurm's commands, and returns what it prints.
func (c cluster) slurm(command string, args ...string) string {
	c.t.Helper()
	output, err := exec.Command(command, args...).CombinedOutput()
	if err != nil {
		c.t.Fatalf("%s %v: %v: %s", command, args, err, output)
	}
	return strings.TrimSpace(string(output))
}

func (c cluster) submit() string {
	c.t.Helper()
	return mustRun(c.t, "survey", "run", c.list, "--to", hardReach, "--dir", c.dir,
		"--slurm", "--tasks", "5", "--partition", "test", "--time", "10", "--mem", "300M")
}

// submitArrays returns the ids of the job arrays, which must be so many.
func (c cluster) submitArrays(count int) []string {
	c.t.Helper()
	said := c.submit()
	ids, submitted := strings.CutPrefix(said, "Submitted job arrays:")
	if !submitted || len(strings.Fields(ids)) != count {
		c.t.Fatalf("want %d arrays, got %s", count, said)
	}
	return strings.Fields(ids)
}

func (c cluster) waitUntilIdle() {
	c.t.Helper()
	waitFor(c.t, "the jobs to end", func() bool {
		time.Sleep(200 * time.Millisecond) // to ask more often would slow the jobs
		return c.slurm("squeue", "--noheader") == ""
	})
}

// requeueOneAndCancelOne leaves only the second task's work unfinished.
func (c cluster) requeueOneAndCancelOne() {
	array := c.submitArrays(2)[0] // five tasks, and the cluster allows three to an array
	waitForCheckpoint(c.t, c.dir, "0")
	c.slurm("scontrol", "requeue", array+"_0")
	waitForCheckpoint(c.t, c.dir, "1")
	c.slurm("scancel", array+"_1")
	c.waitUntilIdle()
	status := mustRun(c.t, "survey", "status", "--dir", c.dir)
	if !strings.Contains(status, " 1 unfinished") {
		c.t.Errorf("after one task was cancelled: %s", status)
	}
}

// warnOfTheTimeLimit submits the unfinished task again, and stops it as Slurm does before its time is up.
func (c cluster) warnOfTheTimeLimit() {
	array := c.submitArrays(1)[0]
	tasks := c.slurm("squeue", "--noheader", "--array", "--format", "%i")
	if tasks != array+"_0" {
		c.t.Errorf("submitted again: %s", tasks)
	}
	waitFor(c.t, "the task to work", func() bool {
		private, _ := filepath.Glob(filepath.Join(c.dir, "checkpoints", "1.*.part"))
		return len(private) > 0
	})
	c.slurm("scancel", "--batch", "--signal", "USR1", array)
	c.waitUntilIdle()
	log, err := os.ReadFile(filepath.Join(c.dir, "logs", array+"_0.log"))
	if !strings.Contains(string(log), "stopped") {
		c.t.Errorf("the warned task's log: %s, %v", log, err)
	}
}

// This cancels jobs, so it runs only on the private cluster of scripts/with-slurm.
func TestSlurm(t *testing.T) {
	t.Parallel()
	c := cluster{t: t, list: hardGames(t), dir: filepath.Join(t.TempDir(), "it's a survey")}
	if os.Getenv("TAKEAWAY_TEST_SLURM") == "" {
		testkit.Missing(t, "no private Slurm is running: use scripts/with-slurm")
	}
	c.requeueOneAndCancelOne()
	c.warnOfTheTimeLimit()
	c.submitArrays(1)
	c.waitUntilIdle()
	mustMatchAnUnbrokenRun(t, c.dir)
	said := c.submit()
	if said != "Nothing is unfinished.\n" {
		t.Errorf("with nothing to do: %s", said)
	}
}
