package solve_test

import (
	"fmt"
	"testing"

	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/script"
	"example.com/takeaway/internal/solve"
	"example.com/takeaway/internal/testkit"
)

func everythingAbout(t *testing.T, s *solve.Solver, g game.Game, heaps string, o solve.Options) string {
	t.Helper()
	a, err := s.Solve(testkit.Work(t), withHeaps(t, g, heaps), o)
	if err != nil {
		return err.Error()
	}
	length := -1
	if a.Length != nil {
		length = *a.Length
	}
	return fmt.Sprint(a.FirstWins, a.Value, a.Basis, a.Reason, a.Plays, length)
}

func TestCompiledRulesAreSolvedAsInterpretedOnesAre(t *testing.T) {
	const line = "def moves(n):\n  return "
	for source, positions := range map[string][]string{
		exampleSource(t, "matches"):   {"0", "15", "300", "7 9"},
		exampleSource(t, "fibonacci"): {"21", "30", "40/3", "9 10"},
		exampleSource(t, "wythoff"):   {"0 0", "3 5", "20 60"},
		exampleSource(t, "staircase"): {"4", "1 2 3", "1 0 2 1 1"},
		exampleSource(t, "lasker"):    {"3", "12"},

		line + "range(n // 2, n)":                                       {"255", "300"},
		line + "[n + 1, 2 * n] if n < 50 else []":                       {"1", "24", "0"},
		line + "[n // 2, n // 3] if n else []":                          {"10^18", "10^30", "2^63"},
		line + "[parts(copies(3, n // 2)), n - 1] if n else []":         {"2", "7"},
		line + "[parts(copies(999, n // 2)), n - 1] if n else []":       {"2", "7", "40"},
		line + "[n - t for t in (1, 2) if t <= n or n == 1]":            {"1", "9"},
		line + "[n - 1 + 0 // (n - 3), n - 2 + 0 // (n - 6)][:n - 1]":   {"2", "4", "9"},
		line + "[n - 1, n - 2][:n] if n != 3 else [n - 1, n + 2]":       {"2", "9"},
		line + "[n - int(d) for d in str(n).elems() if d > '0']":        {"10", "345"},
		line + "[parts()] * (n % 2) + [n - t for t in (2, 3) if t < n]": {"8", "13"},
	} {
		interpreted, err := script.Host{Interpret: true}.Load(testkit.Work(t), "test.star", source)
		testkit.Check(t, err)
		compiled, fast, slow := load(t, source), new(solve.Solver), new(solve.Solver)
		for _, heaps := range positions {
			for _, o := range []solve.Options{
				{All: true}, {All: true, Misere: true}, {All: true, Length: true}, {Length: true, Misere: true},
			} {
				got := everythingAbout(t, fast, compiled, heaps, o)
				want := everythingAbout(t, slow, interpreted, heaps, o)
				if got != want {
					t.Errorf("%s\nat %s, %+v:\n got %s\nwant %s", source, heaps, o, got, want)
				}
			}
		}
	}
}

func TestLargeRulesAgreeWithTheirTheorems(t *testing.T) {
	const half = "def moves(n):\n  return [n - t for t in range(1, n // 2 + 1)]"
	a := answerOf(t, new(solve.Solver), withHeaps(t, load(t, half), "100000"), solve.Options{Value: true})
	if !a.Value.Is(50000) {
		t.Errorf("an even heap is worth its half, and 100000 is given %v", a.Value)
	}
	for name, heaps := range map[string]string{"wythoff": "230 371", "fibonacci": "400"} {
		for _, misere := range conventions {
			o := solve.Options{All: true, Misere: misere}
			got := answerOf(t, new(solve.Solver), withHeaps(t, load(t, exampleSource(t, name)), heaps), o)
			want := answerOf(t, new(solve.Solver), positionOf(t, name+" "+heaps), o)
			if got.FirstWins != want.FirstWins || len(got.Plays) != len(want.Plays) {
				t.Errorf("%s, misère %t: got %v, want %v", name, misere, got.Plays, want.Plays)
			}
		}
	}
}
