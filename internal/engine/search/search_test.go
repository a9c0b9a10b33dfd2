package search

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/testkit"
)

// graph is a game whose states are single numbers. A move leaves any number of them.
type graph struct {
	moves func(state int) [][]int
	fails func(state int) error // or nil
	asked int
}

func listed(moves [][][]int) *graph { return &graph{moves: func(n int) [][]int { return moves[n] }} }

// chain has the one move from n to n−1.
func chain() *graph { return wideChain(1) }

// wideChain has that move many times over, which takes steps but little memory.
func wideChain(copies int) *graph {
	return &graph{moves: func(n int) [][]int { return slices.Repeat([][]int{{n - 1}}, copies*min(n, 1)) }}
}

func (g *graph) Identity() any                                  { return g }
func (*graph) CycleAdvice() string                              { return "" }
func (*graph) Endless(*budget.Work, nat.Tuple, nat.Tuple) error { return nil }
func (*graph) Name() string                                     { return "graph" }
func (*graph) Format(s nat.Tuple) string                        { return s[0].String() }
func (*graph) Simplest(s nat.Tuple) nat.Tuple                   { return s[:1] }

func (g *graph) Options(_ *budget.Work, s nat.Tuple, visit func([]nat.Tuple) error) error {
	g.asked++
	for _, left := range g.moves(s[0].Clamp()) {
		err := visit(states(left...))
		if err != nil {
			return err
		}
	}
	if g.fails != nil {
		return g.fails(s[0].Clamp())
	}
	return nil
}

func states(numbers ...int) (all []nat.Tuple) {
	for _, n := range numbers {
		all = append(all, testkit.Tuple(n))
	}
	return all
}

// randomGraph has no cycle, since every move leaves only smaller states.
func randomGraph(random *rand.Rand, size int) *graph {
	moves := make([][][]int, size)
	for n := 1; n < size; n++ {
		for range random.IntN(5) {
			left := make([]int, []int{0, 1, 1, 1, 2, 2, 3}[random.IntN(7)])
			for i := range left {
				left[i] = random.IntN(n) / len(left)
			}
			moves[n] = append(moves[n], left)
		}
	}
	return listed(moves)
}

// plain searches whole sums by the definitions, and knows no theorem about them.
type plain struct {
	*graph
	known map[string]plainAnswer
}

type plainAnswer struct {
	value      int
	misereWins bool
}

func (a plainAnswer) firstWins(misere bool) bool {
	if misere {
		return a.misereWins
	}
	return a.value != 0
}

func (p plain) solve(sum []int) plainAnswer {
	key := fmt.Sprint(slices.Sorted(slices.Values(sum)))
	answer, found := p.known[key]
	if found {
		return answer
	}
	reached := map[int]bool{}
	for i, state := range sum {
		for _, left := range p.moves(state) {
			after := p.solve(slices.Concat(sum[:i], left, sum[i+1:]))
			reached[after.value] = true
			answer.misereWins = answer.misereWins || !after.misereWins
		}
	}
	for reached[answer.value] {
		answer.value++
	}
	answer.misereWins = answer.misereWins || len(reached) == 0
	p.known[key] = answer
	return answer
}

// A question is asked about one state, and answers with an entry: 0 if the player to move loses.
type question func(s *Search, work *budget.Work, g Game, state int) (int, error)

func winnerIn(misere bool) question {
	return func(s *Search, work *budget.Work, g Game, state int) (int, error) {
		wins, err := s.FirstWins(work, []Part{{g, states(state)}}, misere)
		if wins {
			return 1, err
		}
		return 0, err
	}
}

func valueOf(s *Search, work *budget.Work, g Game, state int) (int, error) {
	return s.Value(work, g, testkit.Tuple(state))
}

var questions = map[string]question{"value": valueOf, "normal": winnerIn(false), "misère": winnerIn(true)}

// checkChain requires the right answer to each question about a chain.
func checkChain(t *testing.T, s *Search, g *graph, length int) {
	t.Helper()
	for name, ask := range questions {
		want := length % 2
		if name == "misère" {
			want = 1 - want
		}
		got, err := ask(s, testkit.Work(t), g, length)
		if err != nil || got != want {
			t.Errorf("%s of a chain of %d: got %d, %v", name, length, got, err)
		}
	}
}

func TestRandomGraphsAgreeWithPlainSearch(t *testing.T) {
	const size = 12
	random, work := rand.New(rand.NewPCG(1, 1)), testkit.Work(t)
	// One search meets every game, and the questions come in any order, as they do to a solver.
	s := New()
	for round := range 100 {
		g := randomGraph(random, size)
		twin := plain{g, map[string]plainAnswer{}}
		for range 20 {
			sum := []int{random.IntN(size), random.IntN(size), random.IntN(size / 2)}[:random.IntN(4)]
			want := twin.solve(sum)
			for _, misere := range []bool{false, true} {
				got, err := s.FirstWins(work, []Part{{g, states(sum...)}}, misere)
				if err != nil || got != want.firstWins(misere) {
					t.Fatalf("graph %d, sum %v, misère %t: got %t, %v", round, sum, misere, got, err)
				}
			}
			state := random.IntN(size)
			value, err := valueOf(s, work, g, state)
			if err != nil || value != twin.solve([]int{state}).value {
				t.Fatalf("graph %d, state %d: got the value %d, %v", round, state, value, err)
			}
		}
	}
}

func TestASumOfTwoGamesKeepsThemApart(t *testing.T) {
	stuck := listed([][][]int{{}, {}})
	for _, misere := range []bool{false, true} {
		wins, err := New().FirstWins(testkit.Work(t), []Part{{chain(), states(1)}, {stuck, states(1)}}, misere)
		if err != nil || wins == misere {
			t.Errorf("misère %t: got %t, %v", misere, wins, err)
		}
	}
}

func TestLongListsOfOptionsAreDroppedAndAskedForAgain(t *testing.T) {
	const heap = 300
	nim := &graph{moves: func(n int) (moves [][]int) {
		for left := range n {
			moves = append(moves, []int{left})
		}
		return moves
	}}
	s := New()
	value, err := valueOf(s, testkit.Work(t), nim, heap)
	if err != nil || value != heap || nim.asked != heap+1 {
		t.Errorf("got %d, %v, from %d calls", value, err, nim.asked)
	}
	wins, err := s.FirstWins(testkit.Work(t), []Part{{nim, states(heap)}}, true)
	if err != nil || !wins || nim.asked == heap+1 {
		t.Errorf("in misère play got %t, %v, from %d calls", wins, err, nim.asked)
	}
}

func TestStatesThatPlayAlikeAreSearchedOnce(t *testing.T) {
	s, g := New(), chain()
	for limit := range 5 {
		_, err := s.Value(testkit.Work(t), g, testkit.Tuple(9, limit))
		testkit.Check(t, err)
	}
	if g.asked != 10 {
		t.Errorf("ten states took %d calls", g.asked)
	}
}

func TestNoTwoStatesShareAKey(t *testing.T) {
	numbers := testkit.Tuple(0, 1, 8, 9, 64, 128)
	for _, bits := range []int{62, 63, 64, 72} {
		numbers = append(numbers, nat.One.Lsh(bits).Dec(), nat.One.Lsh(bits))
	}
	owners := map[string]nat.Tuple{}
	for length := range 4 {
		for indexes := range testkit.Tuples(length, len(numbers)-1) {
			var state nat.Tuple
			for _, index := range indexes {
				state = append(state, numbers[index.Clamp()])
			}
			key := string(appendKey(nil, state))
			owner, taken := owners[key]
			if taken {
				t.Fatalf("%v has the key of %v", state, owner)
			}
			owners[key] = state
		}
	}
}

func TestDepthNeedsNoStack(t *testing.T) {
	const depth, stackBytes = 20_001, 1 << 18 // too little for a frame a move
	defer debug.SetMaxStack(debug.SetMaxStack(stackBytes))
	checkChain(t, New(), chain(), depth)
	wins, err := winnerIn(false)(New(), testkit.Work(t), chain(), depth) // with no value to go by
	if err != nil || wins != 1 {
		t.Errorf("got %d, %v", wins, err)
	}
}

func TestACycleIsNamedEachTime(t *testing.T) {
	lasso := listed([][][]int{{}, {{3}}, {{1}}, {{2}}, {{3}}, {{0}}})
	loop := listed([][][]int{{{0}}})
	long := &graph{moves: func(n int) [][]int { return [][]int{{(n + 1) % 100}} }}
	for name, ask := range questions {
		s := New()
		for _, c := range []struct {
			game  *graph
			state int
			want  string
		}{
			{lasso, 4, ": 3 -> 2 -> 1 -> 3"},
			{lasso, 2, ": 2 -> 1 -> 3 -> 2"},
			{loop, 0, ": 0 -> 0"},
			{long, 0, "-> 7 -> … -> 93 -> 94 -> 95 -> 96 -> 97 -> 98 -> 99 -> 0"},
		} {
			_, err := ask(s, testkit.Work(t), c.game, c.state)
			if !errors.Is(err, fault.Invalid) || !strings.HasSuffix(err.Error(), c.want) {
				t.Errorf("%s from %d: got %v, want %q", name, c.state, err, c.want)
			}
		}
		_, err := ask(s, testkit.Work(t), lasso, 5)
		if err != nil {
			t.Errorf("%s away from the cycle: %v", name, err)
		}
	}
}

func TestLimitsSayWhichWasReached(t *testing.T) {
	small := budget.Start(t.Context(), budget.Limits{Memory: 1 << 20})
	for name, ask := range questions {
		for g, full := range map[*graph]bool{chain(): true, wideChain(500): false} {
			s := New()
			_, err := ask(s, small, g, 1_000_000)
			limit, reached := errors.AsType[LimitError](err)
			if !reached || limit.Full != full || fault.RemedyOf(err) != fault.RaiseSteps {
				t.Errorf("%s: got %v (%+v), want the memory to be full: %t", name, err, limit, full)
			}
			if s.Bytes() > small.Memory {
				t.Errorf("%s holds %d bytes", name, s.Bytes())
			}
		}
	}
}

func TestEachQuestionHasItsOwnSteps(t *testing.T) {
	small := budget.Start(t.Context(), budget.Limits{Memory: 1 << 20})
	wide := wideChain(500)
	s := New()
	for state := 10; state <= 100; state += 10 { // each takes over half of what is allowed
		_, err := valueOf(s, small, wide, state)
		testkit.Check(t, err)
	}
	if s.MovesSeen() != 100*500 {
		t.Errorf("%d moves were seen", s.MovesSeen())
	}
}

func TestAValueIsCheapOnlyIfTheGameIsSmall(t *testing.T) {
	wide := wideChain(5000)
	value, err := New().CheapValue(testkit.Work(t), wide, testkit.Tuple(5))
	if err != nil || value != 1 {
		t.Errorf("got %d, %v", value, err)
	}
	_, err = New().CheapValue(testkit.Work(t), wide, testkit.Tuple(200))
	if !ReachedLimit(err) {
		t.Errorf("got %v", err)
	}
}

func TestAFailedQuestionLeavesTheSearchReady(t *testing.T) {
	const length = 3001
	errRules := errors.New("a mistake in the rules")
	for name, ask := range questions {
		s, g := New(), chain()
		_, err := ask(s, budget.Start(testkit.CancelledAfter(t, 100), budget.Limits{}), g, length)
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%s, cancelled: got %v", name, err)
		}
		_, err = ask(s, budget.Start(t.Context(), budget.Limits{Memory: 1 << 16}), g, length)
		if !ReachedLimit(err) {
			t.Errorf("%s, with little memory: got %v", name, err)
		}
		g.fails = func(state int) error { return map[int]error{5: errRules}[state] }
		_, err = ask(s, testkit.Work(t), g, length)
		if !errors.Is(err, errRules) {
			t.Errorf("%s, with a mistake: got %v", name, err)
		}
		g.fails = nil
		checkChain(t, s, g, length)
	}
}
