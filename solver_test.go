package takeaway_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"sync"
	"testing"

	"example.com/takeaway"
	"example.com/takeaway/internal/testkit"
)

// verdict returns what must not depend on a Solver's earlier questions. The basis may,
// since one of them may have proven a period.
func verdict(ctx context.Context, s *takeaway.Solver, p takeaway.Position, misere bool) (string, error) {
	answer, err := s.Solve(ctx, p, takeaway.Options{Misere: misere, Value: !misere, All: true, MaxMoves: 5})
	return fmt.Sprintf("%s %v %v", answer.Winner, answer.Value, answer.Moves), err
}

func freshVerdict(t *testing.T, p takeaway.Position, misere bool) string {
	t.Helper()
	want, err := verdict(t.Context(), new(takeaway.Solver), p, misere)
	testkit.Check(t, err)
	return want
}

func checkVerdict(t *testing.T, s *takeaway.Solver, p takeaway.Position, misere bool, want string) {
	t.Helper()
	got, err := verdict(t.Context(), s, p, misere)
	if err != nil || got != want {
		t.Errorf("%v, misère %t: got %s, %v; want %s", p, misere, got, err, want)
	}
}

func TestASolverKeepsItsTables(t *testing.T) {
	calls := 0
	g := ownGame(t, takeaway.RulesFunc(func(position []int) []takeaway.Option {
		calls++
		return takes{1, 3, 4}.Moves(position)
	}))
	const last = 500
	ctx := takeaway.WithLimits(t.Context(), takeaway.Limits{Reach: last})
	p, from, to := withHeaps(t, g, fmt.Sprint(last)), big.NewInt(0), big.NewInt(last)
	for name, ask := range map[string]func(s *takeaway.Solver) error{
		"Solve":  func(s *takeaway.Solver) error { return errorOf(s.Solve(ctx, p, takeaway.Options{})) },
		"misère": func(s *takeaway.Solver) error { return errorOf(s.Solve(ctx, p, takeaway.Options{Misere: true})) },
		"Values": func(s *takeaway.Solver) error { return endOf(s.Values(ctx, g, from, to, takeaway.ValuesOptions{})) },
		"Losing": func(s *takeaway.Solver) error { return endOf(s.Losing(ctx, g, from, to, takeaway.LosingOptions{})) },
		"Guess":  func(s *takeaway.Solver) error { return errorOf(s.Guess(ctx, g, takeaway.GuessOptions{})) },
		"FindPattern": func(s *takeaway.Solver) error {
			return errorOf(s.FindPattern(ctx, g, takeaway.PatternOptions{Conjecture: true}))
		},
	} {
		var solver takeaway.Solver
		callsOfAsking := func() int {
			calls = 0
			testkit.Check(t, ask(&solver))
			return calls
		}
		// The position's own moves are asked for each time, to see that it has any and to list them.
		first, again := callsOfAsking(), callsOfAsking()
		if first < last || again > 2 {
			t.Errorf("%s called the rules %d times, and then %d times", name, first, again)
		}
	}
}

// tablesOfEachKind returns a position for each thing that a Solver keeps.
func tablesOfEachKind(t *testing.T) []takeaway.Position {
	positions := []takeaway.Position{withHeaps(t, ownGame(t, takes{2, 5, 6}), "1500")}
	for _, text := range []string{
		"take:6,24,73,97 10^20", "take:1,3,5,5000 6000", "take:squares 5000", "fibonacci 2500", "times:50 3000",
		"wythoff 9 12", "moore:2 3 4 5", "kayles 9 8",
	} {
		positions = append(positions, positionOf(t, text))
	}
	return positions
}

func TestASolverServesManyGoroutines(t *testing.T) {
	var solver takeaway.Solver
	var group sync.WaitGroup
	for _, p := range tablesOfEachKind(t) {
		for _, misere := range []bool{false, true} {
			want := freshVerdict(t, p, misere)
			for range 3 {
				group.Go(func() { checkVerdict(t, &solver, p, misere, want) })
			}
		}
	}
	group.Wait()
}

func TestASolverMayBeAskedWithinItsOwnLoop(t *testing.T) {
	ctx, from, to := t.Context(), big.NewInt(0), big.NewInt(30)
	for _, g := range []takeaway.Game{
		gameOf(t, "take:2,4,7"), gameOf(t, "take:squares"), gameOf(t, "fibonacci"), ownGame(t, takes{1, 4}),
	} {
		var solver takeaway.Solver
		var zeros, losing []int64
		for v, err := range solver.Values(ctx, g, from, to, takeaway.ValuesOptions{}) {
			testkit.Check(t, err)
			// A larger heap would rebuild the table that the loop is reading, if the two shared it.
			larger := withHeaps(t, g, fmt.Sprint(40+9*v.Heap.Int64()))
			checkVerdict(t, &solver, larger, false, freshVerdict(t, larger, false))
			if v.Value.Sign() == 0 {
				zeros = append(zeros, v.Heap.Int64())
			}
		}
		for heaps, err := range solver.Losing(ctx, g, from, to, takeaway.LosingOptions{}) {
			testkit.Check(t, err)
			testkit.Check(t, endOf(solver.Losing(ctx, g, from, big.NewInt(99), takeaway.LosingOptions{Misere: true})))
			losing = append(losing, heaps[0].Int64())
		}
		if len(losing) == 0 || !slices.Equal(zeros, losing) {
			t.Errorf("%v: heaps %v have the value 0, but %v lose", g, zeros, losing)
		}
	}
}

func TestASolverIsRightAfterACancelledQuestion(t *testing.T) {
	for _, p := range append(tablesOfEachKind(t), positionOf(t, "take:squares 70 + kayles 3")) {
		for _, misere := range []bool{false, true} {
			want := freshVerdict(t, p, misere)
			// Stop the question ever later, until it finishes.
			for looks, finished := 0, false; !finished; looks += 1 + looks {
				var solver takeaway.Solver
				got, err := verdict(testkit.CancelledAfter(t, looks), &solver, p, misere)
				finished = err == nil
				if finished && got != want || !finished && !errors.Is(err, context.Canceled) {
					t.Fatalf("%v, misère %t, stopped at look %d: got %s, %v", p, misere, looks, got, err)
				}
				checkVerdict(t, &solver, p, misere, want)
			}
		}
	}
}

func TestSlowRulesAreNotCalledOnceTheContextHasEnded(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	lateCalls := 0
	g := ownGame(t, takeaway.RulesFunc(func(position []int) []takeaway.Option {
		if ctx.Err() != nil {
			lateCalls++
		}
		if position[0] == 9990 {
			cancel()
		}
		return takes{1}.Moves(position)
	}))
	_, err := takeaway.Solve(ctx, withHeaps(t, g, "10000"), takeaway.Options{})
	if !errors.Is(err, context.Canceled) || lateCalls > 0 {
		t.Errorf("got %v after %d more calls", err, lateCalls)
	}
}

func TestASolverIsRightAfterItsRulesPanic(t *testing.T) {
	broken := true
	g := ownGame(t, takeaway.RulesFunc(func(position []int) []takeaway.Option {
		if broken && position[0] == 5 {
			panic("broken")
		}
		return takes{1, 2}.Moves(position)
	}))
	var solver takeaway.Solver
	p := withHeaps(t, g, "20")
	func() {
		defer func() { _ = recover() }()
		_, err := solver.Solve(t.Context(), p, takeaway.Options{})
		t.Errorf("the panic became %v", err)
	}()
	broken = false
	checkVerdict(t, &solver, p, false, freshVerdict(t, p, false))
}

func TestASolverIsRightAfterAQuestionTooLarge(t *testing.T) {
	for _, c := range []struct {
		game         takeaway.Game
		large, small string
		misere       bool
	}{
		{ownGame(t, takes{1, 2}), "10^6", "1000", false},
		{ownGame(t, takes{1, 2}), "500 600 700", "10 11", true},
		{gameOf(t, "fibonacci"), "10^6", "1000", false},
		{gameOf(t, "take:squares"), "10^6", "1000", false},
		{gameOf(t, "wythoff"), "4000 4000", "30 40", false},
		{gameOf(t, ".6"), "10^7", "1000", false},
		{gameOf(t, "take:1,3,5,10^6"), "10^7", "1000", false},
		{gameOf(t, "take:1,3,5,10^12"), "10^13", "1000", false},
		// Here it is the search that fails, and the set is only consulted.
		{gameOf(t, "take:1,3,5,10^12"), "10^13 10^13", "1000", true},
	} {
		solver := takeaway.NewSolver(takeaway.Limits{Memory: 1 << 20, Reach: 20_000})
		_, err := verdict(t.Context(), solver, withHeaps(t, c.game, c.large), c.misere)
		if !errors.Is(err, takeaway.ErrUndecided) {
			t.Fatalf("%v %s: got %v", c.game, c.large, err)
		}
		small := withHeaps(t, c.game, c.small)
		checkVerdict(t, solver, small, c.misere, freshVerdict(t, small, c.misere))
	}
}

// Tables grow by more than is asked for, which must not cost the last heaps that fit.
func TestASolverReachesAsFarAsAFreshOne(t *testing.T) {
	limits := takeaway.Limits{Memory: 1 << 16}
	for _, form := range []string{"fibonacci %d", "take:squares %d", "wythoff %[1]d %[1]d", "wythoff 3 %d"} {
		solver := takeaway.NewSolver(limits)
		for heap := 10; ; heap += heap / 10 {
			p := positionOf(t, fmt.Sprintf(form, heap))
			want, err := verdict(t.Context(), takeaway.NewSolver(limits), p, false)
			if err != nil {
				break
			}
			checkVerdict(t, solver, p, false, want)
		}
	}
}

func TestEarlierSearchesMakeWay(t *testing.T) {
	// Each question has a game of its own, and takes most of the memory.
	limits := takeaway.Limits{Memory: 1 << 20}
	for _, o := range []takeaway.Options{{}, {Value: true}, {Misere: true}} {
		solver := takeaway.NewSolver(limits)
		for heap := 1000; ; heap += 100 {
			p := withHeaps(t, ownGame(t, takes{1, 2, 3}), fmt.Sprint(heap))
			want, err := takeaway.NewSolver(limits).Solve(t.Context(), p, o)
			if err != nil {
				break
			}
			got, err := solver.Solve(t.Context(), p, o)
			if err != nil || fmt.Sprint(got) != fmt.Sprint(want) {
				t.Fatalf("%v %+v: got %v, %v; want %v", p, o, got, err, want)
			}
		}
	}
}

func TestALargeTakeIsForgottenWithItsHeap(t *testing.T) {
	// The first question is allowed a window as long as the largest take. The second needs none.
	g := gameOf(t, "take:1,3,5,300000")
	solver := takeaway.NewSolver(takeaway.Limits{Memory: 1 << 20})
	generous := takeaway.WithLimits(t.Context(), takeaway.Limits{Memory: 1 << 30})
	testkit.Check(t, errorOf(verdict(generous, solver, withHeaps(t, g, "300001"), true)))
	small := withHeaps(t, g, "1001")
	checkVerdict(t, solver, small, false, freshVerdict(t, small, false))
}

func TestASolverForgetsOldGamesOfYourOwn(t *testing.T) {
	calls := 0
	first := withHeaps(t, ownGame(t, takeaway.RulesFunc(func(position []int) []takeaway.Option {
		calls++
		return takes{1}.Moves(position)
	})), "50")
	var solver takeaway.Solver
	checkVerdict(t, &solver, first, false, "second 0 []")
	for range 400 {
		checkVerdict(t, &solver, withHeaps(t, ownGame(t, takes{1}), "2"), false, "second 0 []")
	}
	calls = 0
	checkVerdict(t, &solver, first, false, "second 0 []")
	if calls < 50 {
		t.Errorf("the first game's search was kept: its rules were called %d times", calls)
	}
}
