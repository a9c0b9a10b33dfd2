package rulesfile_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"example.com/takeaway"
	"example.com/takeaway/internal/testkit"
	"example.com/takeaway/rulesfile"
)

func solve(ctx context.Context, g takeaway.Game, heaps string) (takeaway.Answer, error) {
	p, err := g.ParseHeaps(heaps)
	if err != nil {
		return takeaway.Answer{}, err
	}
	return takeaway.Solve(ctx, p, takeaway.Options{})
}

func TestBothReadTheTextOfWindows(t *testing.T) {
	const source = "def moves(n):\r\n\treturn [n - t for t in (1, 2) if t <= n]\r\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(source)
	testkit.Check(t, err)
	path := filepath.Join(t.TempDir(), "my rules.txt")
	testkit.Check(t, os.WriteFile(path, []byte(utf16), 0o600))
	loaded, err := rulesfile.Load(t.Context(), path)
	testkit.Check(t, err)
	parsed, err := rulesfile.Parse(t.Context(), "mine", utf16)
	testkit.Check(t, err)
	for name, g := range map[string]takeaway.Game{path: loaded, "mine": parsed} {
		answer, err := solve(t.Context(), g, "8")
		if err != nil || g.String() != name || answer.Value.Int64() != 2 {
			t.Errorf("%s is called %v, and gives %v, %v", name, g, answer, err)
		}
	}
}

func TestFailuresAreErrorsOfTheLibrary(t *testing.T) {
	try := func(source string) error {
		g, err := rulesfile.Parse(t.Context(), "mine", source)
		if err != nil && g != (takeaway.Game{}) {
			t.Errorf("%v came with a game", err)
		}
		if err == nil {
			_, err = solve(t.Context(), g, "9")
		}
		return err
	}
	_, missing := rulesfile.Load(t.Context(), filepath.Join(t.TempDir(), "missing.star"))
	_, folder := rulesfile.Load(t.Context(), t.TempDir())
	for name, c := range map[string]struct {
		err, kind error
		line      int
	}{
		"missing file":  {missing, takeaway.ErrInvalid, 0},
		"a folder":      {folder, takeaway.ErrSystem, 0},
		"long text":     {try(strings.Repeat("#", 1<<20+1)), takeaway.ErrTooLarge, 0},
		"no moves":      {try(""), takeaway.ErrInvalid, 0},
		"bad syntax":    {try("\n\ndef moves(n)"), takeaway.ErrInvalid, 3},
		"later mistake": {try("def moves(n):\n  x = 1 // (n - 9)\n  return []"), takeaway.ErrInvalid, 2},
	} {
		failure, ok := errors.AsType[*takeaway.Error](c.err)
		if !ok || !errors.Is(c.err, c.kind) || failure.Line != c.line || c.line > 0 && failure.File != "mine" {
			t.Errorf("%s: got %v, want the kind %v at line %d", name, c.err, c.kind, c.line)
		}
	}
}

func TestEachQuestionBringsItsOwnContextAndLimits(t *testing.T) {
	loading, cancel := context.WithCancel(t.Context())
	g, err := rulesfile.Parse(loading, "mine", "def moves(n):\n  return range(n) if n == 50000 else []")
	cancel()
	testkit.Check(t, err)
	_, err = solve(t.Context(), g, "50000")
	testkit.Check(t, err)
	_, err = solve(takeaway.WithLimits(t.Context(), takeaway.Limits{Memory: 1 << 16}), g, "50000")
	failure, ok := errors.AsType[*takeaway.Error](err)
	if !ok || failure.Limit != "Memory" {
		t.Errorf("got %v", err)
	}
}
