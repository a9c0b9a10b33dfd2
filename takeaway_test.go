package takeaway_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"example.com/takeaway"
	"example.com/takeaway/internal/testkit"
)

func gameOf(t *testing.T, name string) takeaway.Game {
	t.Helper()
	g, err := takeaway.ParseGame(name)
	testkit.Check(t, err)
	return g
}

func positionOf(t *testing.T, text string) takeaway.Position {
	t.Helper()
	p, err := takeaway.ParsePosition(text)
	testkit.Check(t, err)
	return p
}

// takes is the rules of a subtraction game, which the library can only search.
type takes []int

func (set takes) Moves(position []int) (options []takeaway.Option) {
	for _, take := range set {
		if take <= position[0] {
			options = append(options, takeaway.Option{{position[0] - take}})
		}
	}
	return options
}

func ownGame(t *testing.T, rules takeaway.Rules) takeaway.Game {
	t.Helper()
	g, err := takeaway.NewGame("own", 1, rules)
	testkit.Check(t, err)
	return g
}

func withHeaps(t *testing.T, g takeaway.Game, heaps string) takeaway.Position {
	t.Helper()
	p, err := g.ParseHeaps(heaps)
	testkit.Check(t, err)
	return p
}

func errorOf[T any](_ T, err error) error { return err }

// endOf returns the error that ends a sequence, if any does.
func endOf[T any](results iter.Seq2[T, error]) (last error) {
	for _, err := range results {
		last = err
	}
	return last
}

func TestOnePositionServesManyGoroutines(t *testing.T) {
	for _, text := range []string{"take:2,4,7 10^50 11", "times:3 1000", "fibonacci 999/7"} {
		position := positionOf(t, text)
		want, err := takeaway.Solve(t.Context(), position, takeaway.Options{Value: true})
		testkit.Check(t, err)
		var group sync.WaitGroup
		for range 8 {
			group.Go(func() {
				got, err := takeaway.Solve(t.Context(), position, takeaway.Options{Value: true, Explain: true})
				if err != nil || got.Value.Cmp(want.Value) != 0 {
					t.Errorf("%s: got %v, %v", text, got.Value, err)
				}
			})
		}
		group.Wait()
	}
}

func TestNumbersAreNotShared(t *testing.T) {
	heap := new(big.Int).Lsh(big.NewInt(1), 70) // too long for a word, which would be copied anyway
	position, err := gameOf(t, "nim").Position(heap)
	testkit.Check(t, err)
	before := position.String()
	answer, err := takeaway.Solve(t.Context(), position, takeaway.Options{})
	testkit.Check(t, err)
	exposed := []*big.Int{heap, answer.Value, answer.Moves[0].Take, position.Heaps()[0], position.States()[0][0]}
	for _, n := range exposed {
		n.SetInt64(1)
	}
	if position.String() != before || answer.Moves[0].To().String() != "nim 0" {
		t.Errorf("%s became %s", before, position)
	}
}

func TestASequenceMayBeLeftEarly(t *testing.T) {
	// To go on after the loop has ended would panic, and to reach the last heap would take for ever.
	from, to := big.NewInt(0), big.NewInt(1e9)
	for _, name := range []string{"nim", "take:1-3", "take:2,4,7", "take:powers-of-2", "kayles", "lasker"} {
		for _, err := range takeaway.Values(t.Context(), gameOf(t, name), from, to) {
			testkit.Check(t, err)
			break
		}
	}
	for _, name := range []string{"nim", "take:1-3", "take:2,4,7", "kayles", "fibonacci", "wythoff", "moore:2"} {
		for _, err := range takeaway.Losing(t.Context(), gameOf(t, name), from, to, takeaway.LosingOptions{}) {
			testkit.Check(t, err)
			break
		}
	}
	for _, err := range positionOf(t, "nim 10^100 + wythoff 10^50 3").Moves(t.Context()) {
		testkit.Check(t, err)
		break
	}
}

// askEverything calls each function that takes a context about a position or its game.
func askEverything(ctx context.Context, p takeaway.Position) map[string]error {
	g, from, to := p.Game(), big.NewInt(0), big.NewInt(9)
	return map[string]error{
		"Solve":       errorOf(takeaway.Solve(ctx, p, takeaway.Options{Value: true})),
		"Moves":       endOf(p.Moves(ctx)),
		"Values":      endOf(takeaway.Values(ctx, g, from, to)),
		"ValuesWith":  endOf(takeaway.ValuesWith(ctx, g, from, to, takeaway.ValuesOptions{})),
		"Losing":      endOf(takeaway.Losing(ctx, g, from, to, takeaway.LosingOptions{})),
		"FindPeriod":  errorOf(takeaway.FindPeriod(ctx, g, takeaway.PeriodOptions{})),
		"FindPattern": errorOf(takeaway.FindPattern(ctx, g, takeaway.PatternOptions{Conjecture: true})),
		"Guess":       errorOf(takeaway.Guess(ctx, g, takeaway.GuessOptions{})),
	}
}

func TestOtherGamesIgnoreTheCheckpoint(t *testing.T) {
	file := filepath.Join(t.TempDir(), "values")
	without := takeaway.WithLimits(t.Context(), takeaway.Limits{Reach: 50})
	with := takeaway.WithLimits(t.Context(), takeaway.Limits{Reach: 50, Checkpoint: file})
	for name, err := range askEverything(with, positionOf(t, "nim 1")) {
		if err != nil {
			t.Errorf("%s of nim 1: %v", name, err)
		}
	}
	// Some questions do not suit these games, but the checkpoint must make no difference.
	for _, p := range []takeaway.Position{
		positionOf(t, "take:1-3 5"), positionOf(t, "take:2,4,7 5"), positionOf(t, "take:squares 5"),
		positionOf(t, "fibonacci 5"), positionOf(t, "lasker 5"), positionOf(t, "wythoff 5 3"),
		positionOf(t, "ring 2 1"), withHeaps(t, ownGame(t, takes{1, 2}), "5"),
	} {
		want := askEverything(without, p)
		for name, err := range askEverything(with, p) {
			if fmt.Sprint(err) != fmt.Sprint(want[name]) {
				t.Errorf("%s of %v: %v, but without a checkpoint %v", name, p, err, want[name])
			}
		}
	}
	if errorOf(os.Stat(file)) == nil {
		t.Error("a checkpoint was written")
	}
	testkit.Check(t, errorOf(takeaway.Solve(with, positionOf(t, "grundy 9 + nim 1"), takeaway.Options{})))
	testkit.Check(t, errorOf(os.Stat(file)))
}

func TestPatternsAreEqualOnlyIfTheyAnswerAlike(t *testing.T) {
	find := func(g takeaway.Game, o takeaway.PatternOptions) takeaway.Pattern {
		o.Conjecture = true
		pattern, err := takeaway.FindPattern(takeaway.WithLimits(t.Context(), takeaway.Limits{Reach: 99}), g, o)
		testkit.Check(t, err)
		return pattern
	}
	// These two have one name and one pattern, but are not one game.
	own, twin := ownGame(t, takes{1, 2}), ownGame(t, takes{1, 2})
	first := find(own, takeaway.PatternOptions{})
	runtime.GC() // what a Pattern holds must outlive a collection
	if first != find(own, takeaway.PatternOptions{}) {
		t.Error("a pattern differs from itself")
	}
	testkit.Check(t, errorOf(find(twin, takeaway.PatternOptions{}).Winner(t.Context(), withHeaps(t, twin, "7"))))
	nim := gameOf(t, "nim")
	if find(nim, takeaway.PatternOptions{Outcomes: true}) == find(nim, takeaway.PatternOptions{Misere: true}) {
		t.Error("normal and misère play have one pattern")
	}
}

func TestStarlarkIsNotLinked(t *testing.T) {
	packages, err := exec.Command(testkit.Need(t, "go"), "list", "-deps", ".").Output()
	testkit.Check(t, err)
	if !strings.Contains(string(packages), "internal/solve") || strings.Contains(string(packages), "starlark") {
		t.Errorf("the library links:\n%s", packages)
	}
}

func TestTheNamesOfOneGameAreEqual(t *testing.T) {
	groups := [][]takeaway.Game{{{}}, {ownGame(t, takes{1})}, {ownGame(t, takes{1})}}
	for _, names := range []string{
		"kayles .77 0.770", "fibonacci times:2 times:4/2", "times:3", "take:1-3 take:3,2,1", "take:1,10^9",
		"grundy", "4.",
	} {
		var group []takeaway.Game
		for name := range strings.FieldsSeq(names) {
			group = append(group, gameOf(t, name))
		}
		groups = append(groups, group)
	}
	asKeys := map[takeaway.Game]int{} // which must not panic
	for i, group := range groups {
		for _, g := range group {
			asKeys[g] = i
		}
	}
	for a, groupOfA := range asKeys {
		for b, groupOfB := range asKeys {
			if a.Equal(b) != (groupOfA == groupOfB) {
				t.Errorf("%v.Equal(%v) is %t", a, b, a.Equal(b))
			}
		}
	}
}

func TestAPatternAnswersUnderAnyNameUntilItsContextEnds(t *testing.T) {
	found, err := takeaway.FindPattern(t.Context(), gameOf(t, "fibonacci"), takeaway.PatternOptions{})
	testkit.Check(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	p := positionOf(t, "times:2 89")
	if winner, err := found.Winner(ctx, p); winner != takeaway.Second {
		t.Errorf("got %q, %v", winner, err)
	}
	cancel()
	if _, err := found.Winner(ctx, p); !errors.Is(err, context.Canceled) {
		t.Errorf("once cancelled, got %v", err)
	}
}
