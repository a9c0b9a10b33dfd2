package emit

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/contest"
	"example.com/takeaway/internal/contest/gen"
	"example.com/takeaway/internal/game/builtin"
	"example.com/takeaway/internal/game/script"
	"example.com/takeaway/internal/testkit"
	"example.com/takeaway/internal/testkit/programs"
)

func TestMain(m *testing.M) {
	debug.SetGCPercent(400) // a large test is a million small numbers, soon garbage
	os.Exit(m.Run())
}

// solutionsOf returns, for each problem, its solution in each language.
func solutionsOf(t *testing.T, problems []*contest.Problem) [][]programs.Program {
	t.Helper()
	solutions := make([][]programs.Program, len(problems))
	for _, language := range programs.Languages() {
		var sources []string
		for _, p := range problems {
			source, err := Solution(testkit.Work(t), p, language)
			if err != nil {
				t.Fatalf("%s in %s: %v", p.ID, language, err)
			}
			sources = append(sources, source)
		}
		for i, program := range programs.Build(t, language, sources...) {
			solutions[i] = append(solutions[i], program)
		}
	}
	return solutions
}

// mustAccept holds some solutions to the judge on one test, which it answers once for them all.
func mustAccept(t *testing.T, judge *contest.Judge, test gen.Test, solutions []programs.Program) {
	t.Helper()
	work, input := testkit.Work(t), judge.Write(test.Cases)
	answer, err := judge.Output(work, test.Cases)
	if err != nil {
		t.Fatal(err)
	}
	for _, solution := range solutions {
		output := solution.Output(t, input)
		if bytes.Equal(output, answer) {
			continue
		}
		mismatch, err := judge.Compare(work, test.Cases, output) // it may be another winning move
		if mismatch != nil || err != nil {
			t.Fatalf("%s on %s: %v, %v\ninput:\n%.300s", solution.Language, test.Name, mismatch, err, input)
		}
	}
}

func problemOf(t *testing.T, name string, misere bool) *contest.Problem {
	t.Helper()
	g, err := builtin.Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	p, err := ProblemOf(g, misere)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// knownProblems returns the catalogue, the manual's example, a game of each family, and some that need a proof.
func knownProblems(t *testing.T) (problems []*contest.Problem) {
	t.Helper()
	ids := []string{testkit.Path("examples/problem.toml")}
	for _, spec := range contest.Catalogue() {
		ids = append(ids, spec.ID)
	}
	for _, id := range ids {
		p, err := contest.Find(id, nil)
		if err != nil {
			t.Fatal(err)
		}
		problems = append(problems, p)
	}
	for _, name := range []string{"take:2,5,7", "take:3,1000000", "take:2-5", "kayles", "times:5/2", "moore:2"} {
		problems = append(problems, problemOf(t, name, false))
	}
	for _, file := range []string{
		"examples/fibonacci.star", "bench/rules/half.star", "bench/rules/transfer.star",
		"internal/contest/emit/testdata/three.star",
	} {
		g, err := script.Host{}.Open(testkit.Work(t), testkit.Path(file))
		testkit.Check(t, err)
		p, err := ProblemOf(g, false)
		testkit.Check(t, err)
		problems = append(problems, p)
	}
	return append(problems, problemOf(t, "ordered", true), problemOf(t, "take:2,4,7", true))
}

// testsFor says how many tests a language meets. The languages share one source, so
// only one of them needs the largest, which are the 19th and the 20th.
func testsFor(p *contest.Problem, language string) int {
	switch {
	case testing.Short():
		return 1
	case p.ID == "moore:2":
		return 4 // its losing cases are slow to build
	}
	return map[string]int{"cpp": 20, "go": 8, "python": 5}[language]
}

func TestEmittedSolutionsAreAccepted(t *testing.T) {
	t.Parallel()
	problems := knownProblems(t)
	solutions := solutionsOf(t, problems)
	for i, p := range problems {
		t.Run(filepath.Base(p.ID), func(t *testing.T) {
			t.Parallel()
			judge, generator := &contest.Judge{Problem: p}, gen.New(p, 1)
			for index := range testsFor(p, "cpp") {
				test, err := generator.Make(testkit.Work(t), index, gen.KindOf(index))
				if err != nil {
					t.Fatal(err)
				}
				var due []programs.Program
				for _, solution := range solutions[i] {
					if index < testsFor(p, solution.Language) {
						due = append(due, solution)
					}
				}
				mustAccept(t, judge, test, due)
			}
		})
	}
}

// oneHeap returns a problem that asks about one heap, up to a limit.
func oneHeap(t *testing.T, game, largest, first string) *contest.Problem {
	t.Helper()
	p, err := contest.Compile(contest.Spec{
		ID: game, Game: game, Heaps: "n", Input: []string{"n"},
		Limits: map[string]string{"n": "1.." + largest},
		First:  first, Second: "lose",
	}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestWhatCannotBeWrittenIsRefused(t *testing.T) {
	for _, c := range []struct {
		why, game, largest, first string
		want                      error
	}{
		{"no period, and too long for a table", "take:squares", "10^18", "win", errNoPattern},
		{"a move may split the heap", "kayles", "100", "{take}", errNoMoves},
		{"a heap may have two winning takes", "take:1,3,4", "100", "{count}", errNoMoves},
		{"the theorem gives no values", "fibonacci", "10^9", "{value}", errNoPattern},
		{"one more than a program holds", "nim", "2000000000000000001", "win", fault.TooLarge},
		{"the answer needs more than the remainder", "take:1-3", "10^30", "{heaps}", fault.TooLarge},
		{"longer than a word of the input", "take:1-3", "10^100000", "win", fault.TooLarge},
	} {
		_, err := Solution(testkit.Work(t), oneHeap(t, c.game, c.largest, c.first), "cpp")
		if !errors.Is(err, c.want) {
			t.Errorf("%s (%s): got %v, want %v", c.game, c.why, err, c.want)
		}
	}
}

// The judge gives heap 0 for a win with no move, and who wins does not tell that from the others.
func TestTheHeapOfAMisereWinIsRefused(t *testing.T) {
	p := oneHeap(t, "take:3-7", "100", "{heap}")
	p.Misere = true
	_, err := Solution(testkit.Work(t), p, "cpp")
	if !errors.Is(err, errNoMoves) {
		t.Errorf("got %v", err)
	}
}

// Who wins each heap does not say who wins a sum, so that is neither searched for nor blamed.
func TestASumIsRefusedWithNoSearchForWinners(t *testing.T) {
	for _, c := range []struct {
		game, largest, first string
		misere               bool
		want                 error
	}{
		{"kayles", "1000", "win", true, errNoPattern},
		{"halves.star", "10^8", "win", false, errNoPattern},
		{"kayles", "1000", "{take}", false, errNoMoves},
	} {
		p, err := compile(t, contest.Spec{
			Game: c.game, Misere: c.misere, Heaps: "a b", Input: []string{"a b"},
			Limits: map[string]string{"a": "1.." + c.largest, "b": "1..9"},
			First:  c.first, Second: "lose",
		})
		if err != nil {
			t.Fatal(err)
		}
		tooSmallToSearch := budget.Start(t.Context(), budget.Limits{Memory: 1 << 20})
		_, err = Solution(tooSmallToSearch, p, "cpp")
		if !errors.Is(err, c.want) {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

func TestASolutionSaysWhatItRestsOn(t *testing.T) {
	for game, basis := range map[string]string{"take:1-3": "proven", "take:squares": "computed"} {
		source, err := Solution(testkit.Work(t), oneHeap(t, game, "1000", "win"), "cpp")
		if err != nil || !strings.Contains(source, "// Written by takeaway emit. Its answers are "+basis+".\n") {
			t.Errorf("%s: %v\n%.200s", game, err, source)
		}
	}
}

func TestASolutionFromAProofAnswersEveryHeapThatItCanHold(t *testing.T) {
	g, err := script.Host{}.Open(testkit.Work(t), testkit.Path("examples/fibonacci.star"))
	testkit.Check(t, err)
	p, err := ProblemOf(g, false)
	testkit.Check(t, err)
	const aroundFibonacciNumbers = "2111485077978050 1779979416004714189 1779979416004714188\n"
	for _, solution := range solutionsOf(t, []*contest.Problem{p})[0] {
		if got := solution.Output(t, []byte(aroundFibonacciNumbers)); string(got) != "second\nsecond\nfirst\n" {
			t.Errorf("%s: %q", solution.Language, got)
		}
	}
}
