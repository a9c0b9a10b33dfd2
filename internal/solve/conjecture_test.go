package solve_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/solve"
	"example.com/takeaway/internal/testkit"
)

// tightLimits keep short both the search that fails and the cases that are tried.
func tightLimits(t *testing.T) *budget.Work {
	return budget.Start(t.Context(), budget.Limits{Memory: 4 << 20, Reach: 250})
}

// withoutTheory returns a position whose first part offers only its moves.
func withoutTheory(p game.Position) game.Position {
	p = slices.Clone(p)
	p[0].Game = rulesAlone{p[0].Game}
	return p
}

func TestConjecturesAgreeWithTheTheoremsThatTheyLack(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		form   string
		misere bool
	}{
		{"take:1-3 10^20+%d", false},
		{"take:1-3 10^20+%d", true},
		{"take:2,4,7 10^6+%d", false}, // small enough for the search to be tried first
		{"take:2,4,7 10^30+%d 5 + kayles 10^9 + nim 2", false},
	} {
		for offset := range 4 {
			p := positionOf(t, fmt.Sprintf(c.form, offset))
			o := solve.Options{Misere: c.misere, Conjecture: true, Explain: true}
			want := answerOf(t, new(solve.Solver), p, o)
			got, err := new(solve.Solver).Solve(tightLimits(t), withoutTheory(p), o)
			testkit.Check(t, err)
			if want.Basis != claim.Proven || got.Basis != claim.Conjectured || len(got.Explanation.Steps) < 2 {
				t.Errorf("%v is %s, and without its theory %s: %q", p, want.Basis, got.Basis, got.Explanation.Steps)
			}
			sameValue := c.misere || want.Value == nil || got.Value.Equal(*want.Value)
			sameMoves := slices.Equal(inWords(p, got.Plays), inWords(p, want.Plays))
			if got.FirstWins != want.FirstWins || !sameValue || !sameMoves {
				t.Errorf("%v, misère %t: got %+v, want %+v", p, c.misere, got, want)
			}
		}
	}
}

func TestAConjectureMustBeAskedFor(t *testing.T) {
	_, err := new(solve.Solver).Solve(tightLimits(t), withoutTheory(positionOf(t, "take:1-3 10^20")), solve.Options{})
	if !errors.Is(err, fault.Undecided) {
		t.Errorf("got %v", err)
	}
}

func TestAnExactAnswerComesBeforeAConjecture(t *testing.T) {
	// The second heap is huge, but the game ends in three moves.
	for _, text := range []string{"take:1-3 1000", "take:10^20 3*10^20"} {
		p := withoutTheory(positionOf(t, text))
		a, err := new(solve.Solver).Solve(tightLimits(t), p, solve.Options{Conjecture: true})
		if err != nil || a.Basis != claim.Computed {
			t.Errorf("%s: got %+v, %v", text, a, err)
		}
	}
}

func TestAPatternOfOpeningsGivesTheWinnerButNoMove(t *testing.T) {
	if testing.Short() {
		t.Skip("this waits for searches to reach their limit")
	}
	const fiftiethFibonacci = 12586269025
	work := budget.Start(t.Context(), budget.Limits{Memory: 32 << 20, Reach: 250})
	for heap, firstWins := range map[int64]bool{fiftiethFibonacci: false, fiftiethFibonacci + 1: true} {
		p := withoutTheory(positionOf(t, fmt.Sprint("fibonacci ", heap)))
		a, err := new(solve.Solver).Solve(work, p, solve.Options{Conjecture: true})
		if err != nil || a.FirstWins != firstWins || a.Basis != claim.Conjectured || len(a.Plays) > 0 {
			t.Errorf("%v: got %+v, %v", p, a, err)
		}
	}
}

func TestAConjectureClaimsNoMoreThanItsPattern(t *testing.T) {
	if testing.Short() {
		t.Skip("this waits for searches to reach their limit")
	}
	t.Parallel()
	for text, o := range map[string]solve.Options{
		"take:1-3 10^20 10^20":    {Misere: true}, // who wins each heap does not say who wins the sum
		"take:1-3 10^20 + nim 1":  {Misere: true},
		"fibonacci 10^20 + nim 1": {}, // no pattern fits its values
		"fibonacci 10^20":         {Value: true},
		"fibonacci 10^20/5":       {}, // the pattern is of openings
		"take:squares 10^20":      {},
	} {
		o.Conjecture = true
		a, err := new(solve.Solver).Solve(tightLimits(t), withoutTheory(positionOf(t, text)), o)
		if !errors.Is(err, fault.Undecided) {
			t.Errorf("%s: got %+v, %v", text, a, err)
		}
	}
}

func TestMaxMovesCutsAConjecturesListAndNotItsTries(t *testing.T) {
	options := solve.Options{Conjecture: true, All: true, MaxMoves: 1}
	for position, wantCut := range map[string]bool{"take:1-3 10^20+3": false, "take:1,3 10^20+1": true} {
		a := answerOf(t, new(solve.Solver), withoutTheory(positionOf(t, position)), options)
		if len(a.Plays) != 1 || a.PlaysCut != wantCut {
			t.Errorf("%s: got %v, cut %t", position, a.Plays, a.PlaysCut)
		}
	}
}
