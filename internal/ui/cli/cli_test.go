package cli

import (
	"errors"
	"os"
	"os/exec"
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
	testscript.Main(m, map[string]func(){"takeaway": func() { os.Exit(Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }})
}

func TestTranscripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("GORACE", os.Getenv("GORACE"))
			env.Setenv("ROOT", testkit.Path("."))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// exits CODE ARGS… runs takeaway and requires that exit code.
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				code := 0
				if exit, ok := errors.AsType[*exec.ExitError](ts.Exec("takeaway", args[1:]...)); ok {
					code = exit.ExitCode()
				}
				if strconv.Itoa(code) != args[0] {
					ts.Fatalf("exit code %d, want %s", code, args[0])
				}
			},
		},
	})
}

type failingWriter struct{ err error }

func (w failingWriter) Write([]byte) (int, error) { return 0, w.err }

func TestAClosedPipeIsQuietAndAFullDiskIsNot(t *testing.T) {
	for _, line := range []string{"solve nim 1 --json", "values nim --to 1e9", "losing take:1,4 --to 1e30", "judge fibonacci-nim", "games", "--help"} {
		for cause, want := range map[error]int{syscall.EPIPE: 0, syscall.ENOSPC: 4} {
			var stderr strings.Builder
			code := Main(strings.Fields(line), strings.NewReader("4\n"), failingWriter{cause}, &stderr)
			if code != want || strings.Contains(stderr.String(), "cannot write") != (want != 0) {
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
