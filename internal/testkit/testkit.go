// Package testkit holds what the tests of several packages share.
package testkit

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"example.com/takeaway/internal/base/budget"
)

// Path returns the place of a file named from the root of the repository.
func Path(name string) string {
	_, here, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(here), "..", "..", filepath.FromSlash(name))
}

// Lines returns the lines of a file named from the root of the repository.
func Lines(t testing.TB, name string) []string {
	t.Helper()
	data, err := os.ReadFile(Path(name))
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(strings.ReplaceAll(string(data), "\r\n", "\n")), "\n")
}

// Table returns the rows under the header of a tab-separated file in testdata.
func Table(t testing.TB, name string) (rows [][]string) {
	t.Helper()
	for _, line := range Lines(t, "testdata/"+name)[1:] {
		rows = append(rows, strings.Split(line, "\t"))
	}
	return rows
}

// Need returns the path of a program. Without it the test is skipped, or in CI fails.
func Need(t testing.TB, program string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	if err != nil {
		Missing(t, program+" is not installed")
	}
	return path
}

// Missing skips a test aloud for want of something, or in CI fails it.
func Missing(t testing.TB, why string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatal(why)
	}
	// go test hides a passing package's output, but not the terminal.
	if terminal, err := os.OpenFile("/dev/tty", os.O_WRONLY, 0); err == nil {
		_, _ = terminal.WriteString("SKIP " + t.Name() + ": " + why + "\n")
		_ = terminal.Close()
	}
	t.Skip(why)
}

// Work returns a job with the default limits that ends with the test.
func Work(t testing.TB) *budget.Work { return budget.Start(t.Context(), budget.Limits{}) }
