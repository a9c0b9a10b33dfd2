package cli

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/spf13/cobra"

	"example.com/takeaway/internal/testkit"
)

func TestMain(m *testing.M) {
	// The race detector otherwise sleeps for a second as each command exits.
	_ = os.Setenv("GORACE", "atexit_sleep_ms=0")
	takeaway := func() { os.Exit(Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }
	testscript.Main(m, map[string]func(){"takeaway": takeaway})
}

// run runs the command as a process, and returns what it prints and its exit code.
func run(t *testing.T, stdin string, args ...string) (output string, code int) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "takeaway", args...)
	cmd.Dir, cmd.Stdin = t.TempDir(), strings.NewReader(stdin)
	printed, _ := cmd.CombinedOutput() // the exit code tells of a failure
	return string(printed), cmd.ProcessState.ExitCode()
}

func mustRun(t *testing.T, args ...string) string {
	t.Helper()
	output, code := run(t, "", args...)
	if code != 0 {
		t.Fatalf("%v: exit %d: %s", args, code, output)
	}
	return output
}

// save writes a file into a folder, and returns its path.
func save(t *testing.T, dir, name, content string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestTranscripts(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("GORACE", os.Getenv("GORACE"))
			env.Setenv("ROOT", testkit.Path("."))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits is the transcripts' command "exits CODE ARGS…", which runs takeaway and requires that exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	err := ts.Exec("takeaway", args[1:]...)
	code := 0
	if exit, failed := errors.AsType[*exec.ExitError](err); failed {
		code = exit.ExitCode()
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

func TestSamples(t *testing.T) {
	t.Parallel()
	for _, line := range testkit.Lines(t, "testdata/samples.jsonl") {
		var sample struct{ ID, Input, Output string }
		if err := json.Unmarshal([]byte(line), &sample); err != nil {
			t.Fatal(err)
		}
		input := save(t, t.TempDir(), "in", sample.Input)
		ours, _ := run(t, sample.Input, "judge", sample.ID)
		for _, output := range []string{ours, sample.Output} {
			verdict, code := run(t, output, "validate", sample.ID, "--input", input, "--output", "-")
			if code != 0 {
				t.Errorf("%s: %q: %s", sample.ID, output, verdict)
			}
		}
	}
}

type failingWriter struct{ err error }

func (w failingWriter) Write([]byte) (int, error) { return 0, w.err }

func TestAClosedPipeIsQuietAndAFullDiskIsNot(t *testing.T) {
	for _, line := range []string{
		"solve nim 1 --json",
		"values nim --to 1e9",
		"losing take:1,4 --to 1e30",
		"judge fibonacci-nim",
		"games",
		"--help",
	} {
		for cause, want := range map[error]int{syscall.EPIPE: 0, syscall.ENOSPC: 4} {
			var stderr strings.Builder
			code := Main(strings.Fields(line), strings.NewReader("4\n"), failingWriter{cause}, &stderr)
			complains := strings.Contains(stderr.String(), "cannot write")
			if code != want || complains != (want != 0) {
				t.Errorf("%s with %v: exit %d, %q", line, cause, code, stderr.String())
			}
		}
	}
}

func TestEveryCommandHasAnExample(t *testing.T) {
	var visit func(*cobra.Command)
	visit = func(cmd *cobra.Command) {
		if !cmd.Hidden && cmd.Example == "" {
			t.Errorf("%s has no example", cmd.CommandPath())
		}
		for _, child := range cmd.Commands() {
			visit(child)
		}
	}
	root := new(app).rootCommand()
	finishBuiltIns(root)
	visit(root)
}
