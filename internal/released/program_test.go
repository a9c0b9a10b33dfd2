package released

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	_ "example.com/takeaway" // so that a change to it is not met with a cached pass
	"example.com/takeaway/internal/testkit"
)

var (
	releasedSource  = flag.String("released-source", "", "record the program's output with the release in this folder")
	releasedCommand = flag.String("released-command", "", "record the transcripts with this build of the release")
)

// copyOf returns a copy of a folder of testdata, which the test may change.
func copyOf(t *testing.T, folder string) string {
	t.Helper()
	copied := t.TempDir()
	testkit.Check(t, os.CopyFS(copied, os.DirFS(filepath.Join("testdata", folder))))
	return copied
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	testkit.Check(t, err)
	return string(content)
}

func write(t *testing.T, path, content string) {
	t.Helper()
	testkit.Check(t, os.WriteFile(path, []byte(content), 0o600))
}

// runProgram builds the program as a module that uses the library in a checkout, and returns its output.
func runProgram(t *testing.T, checkout string) string {
	t.Helper()
	module := copyOf(t, "program")
	goTool := func(args ...string) string {
		var complaints strings.Builder
		cmd := exec.CommandContext(t.Context(), testkit.Need(t, "go"), args...)
		cmd.Dir, cmd.Stderr = module, &complaints
		cmd.Env = append(os.Environ(), "GOPROXY=off", "GOWORK=off")
		output, err := cmd.Output()
		if err != nil {
			t.Fatalf("go %s: %v\n%s", args[0], err, &complaints)
		}
		return string(output)
	}
	// With the library's own requirements, nothing needs to be fetched.
	for _, name := range []string{"go.mod", "go.sum"} {
		write(t, filepath.Join(module, name), read(t, checkout, name))
	}
	goTool("mod", "edit", "-module=example.org/user",
		"-require=example.com/takeaway@v0.0.0", "-replace=example.com/takeaway="+checkout)
	return goTool("run", ".")
}

func TestAProgramWrittenForTheReleaseDoesTheSame(t *testing.T) {
	const recording = "testdata/program/output"
	if testing.Short() {
		t.Skip("this builds a program")
	}
	if *releasedSource != "" {
		write(t, recording, runProgram(t, *releasedSource))
	}
	got := strings.Split(runProgram(t, testkit.Path(".")), "\n")
	want := strings.Split(read(t, recording), "\n")
	if len(got) != len(want) {
		t.Errorf("the program prints %d lines, and printed %d with the release", len(got), len(want))
	}
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			t.Fatalf("%s:%d:\n got %s\nwant %s", recording, i+1, got[i], want[i])
		}
	}
}
