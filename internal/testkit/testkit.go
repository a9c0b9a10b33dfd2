// Package testkit holds what the tests of several packages share.
package testkit

import (
	"context"
	"iter"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/nat"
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
	Check(t, err)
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
	terminal, err := os.OpenFile("/dev/tty", os.O_WRONLY, 0)
	if err == nil {
		_, _ = terminal.WriteString("SKIP " + t.Name() + ": " + why + "\n")
		_ = terminal.Close()
	}
	t.Skip(why)
}

// Work returns a job with the default limits that ends with the test.
func Work(t testing.TB) *budget.Work { return budget.Start(t.Context(), budget.Limits{}) }

// Check ends the test if a step that it relies on has failed.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// CancelledAfter returns a context that is cancelled once it has been asked so many times
// whether it is. Unlike a deadline, that stops work at the same point on every machine.
func CancelledAfter(t testing.TB, looks int) context.Context {
	ctx, cancel := context.WithCancel(t.Context())
	c := &countdown{Context: ctx, cancel: cancel}
	c.looksLeft.Store(int64(looks))
	return c
}

type countdown struct {
	context.Context
	cancel    context.CancelFunc
	looksLeft atomic.Int64
}

func (c *countdown) Err() error {
	if c.looksLeft.Add(-1) < 0 {
		c.cancel()
	}
	return c.Context.Err()
}

// Tuple returns some small numbers as a state.
func Tuple(numbers ...int) nat.Tuple {
	tuple := make(nat.Tuple, len(numbers))
	for i, n := range numbers {
		tuple[i] = nat.FromInt(n)
	}
	return tuple
}

// Tuples yields every state of so many numbers from 0 to largest, in rising order.
func Tuples(length, largest int) iter.Seq[nat.Tuple] {
	return func(yield func(nat.Tuple) bool) {
		tuple := make(nat.Tuple, length)
		for more := true; more; more = tuple.Advance(nat.Zero, nat.FromInt(largest)) {
			if !yield(slices.Clone(tuple)) {
				return
			}
		}
	}
}
