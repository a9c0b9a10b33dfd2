package solve_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/pattern"
	"example.com/takeaway/internal/solve"
	"example.com/takeaway/internal/testkit"
	"example.com/takeaway/internal/testkit/oracle"
)

func patternsOf(t *testing.T, g game.Game, scope solve.Scope) (patterns []pattern.Pattern) {
	t.Helper()
	for found, err := range new(solve.Solver).Patterns(testkit.Work(t), g, scope) {
		testkit.Check(t, err)
		patterns = append(patterns, found)
	}
	return patterns
}

func label(p pattern.Pattern) string { return fmt.Sprintf("%s %s of %s", p.Basis, p.Rule.Kind(), p.Of) }

func TestPatternsComeMostGeneralFirst(t *testing.T) {
	both := []claim.Subject{claim.Outcomes, claim.Values}
	values, outcomes := both[1:], both[:1]
	upTo := func(largest int) *nat.Nat { return new(nat.FromInt(largest)) }
	for _, c := range []struct {
		game  string
		scope solve.Scope
		want  []string
	}{
		{"take:1-3", solve.Scope{Subjects: both, Largest: upTo(20), MostEntries: 100}, []string{
			"proven loses-at of outcomes", "proven blocks of values",
			"proven period of outcomes", "proven period of values",
			"computed table of outcomes", "computed table of values",
			"computed losing-list of outcomes",
		}},
		{"kayles", solve.Scope{Subjects: values, MostEntries: 71 + 12}, []string{"proven period of values"}},
		{"kayles", solve.Scope{Subjects: values, MostEntries: 71 + 11}, nil},
		{".156", solve.Scope{Subjects: values, MostEntries: 9999, Reach: 1000}, nil},
		{".6", solve.Scope{Subjects: values, Largest: upTo(99), MostEntries: 100, Reach: 1000}, []string{
			"computed table of values",
		}},
		{"take:squares", solve.Scope{Subjects: both, Largest: upTo(100), MostEntries: 100}, []string{
			"computed losing-list of outcomes",
		}},
		{"take:squares", solve.Scope{Subjects: outcomes, Largest: upTo(1000), MostEntries: 100}, nil},
		{"wythoff", solve.Scope{Subjects: both, Largest: upTo(9), MostEntries: 100}, []string{
			"proven beatty of outcomes",
		}},
	} {
		var got []string
		for _, found := range patternsOf(t, gameOf(t, c.game), c.scope) {
			got = append(got, label(found))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s %+v: got %q, want %q", c.game, c.scope, got, c.want)
		}
	}
}

func TestEveryPatternAgreesWithTheOracle(t *testing.T) {
	t.Parallel()
	d, plain := seeded(6), oracle.New()
	for range rounds() {
		g, largest := gameOf(t, d.pick(d.set(), d.set(), d.span(), d.hugeSet(), d.times(), d.endless(), "nim")), 40
		switch d.IntN(6) {
		case 0:
			g = rulesAlone{g}
		case 1: // the oracle searches every sum that these split into
			g, largest = gameOf(t, d.pick(d.splitting(), "lasker")), 11
		}
		scope := solve.Scope{Subjects: allSubjects, Largest: new(nat.FromInt(largest)), MostEntries: 999, Reach: 2000}
		patterns := patternsOf(t, g, scope)
		if len(patterns) < 5 {
			t.Fatalf("%s has %d patterns, but three tables and two lists are always in reach", g.Name(), len(patterns))
		}
		for _, found := range patterns {
			for state := range testkit.Tuples(1, largest) {
				got, err := found.At(testkit.Work(t), state)
				if err != nil || got.Clamp() != plain.Entry(game.Alone(g, state), found.Of) {
					t.Fatalf("%s %v by the %s: got %v, %v", g.Name(), state, label(found), got, err)
				}
			}
			if found.Basis != claim.Proven {
				checkNotCovered(t, found, testkit.Tuple(largest+1))
			} else if !found.Of.Misere() || !splits(g) {
				checkFarHeaps(t, g, found)
			}
		}
	}
}

// checkFarHeaps holds a pattern that claims every heap against Solve.
func checkFarHeaps(t *testing.T, g game.Game, found pattern.Pattern) {
	t.Helper()
	var s solve.Solver
	for _, around := range []string{"600", "4000", "5000", "12000", "10^20", "3*10^20", "10^30", "7^50"} {
		for offset := range 3 {
			p := withHeaps(t, g, fmt.Sprint(around, "+", offset))
			a := answerOf(t, &s, p, solve.Options{Misere: found.Of.Misere(), Value: found.Of == claim.Values})
			got, err := found.At(testkit.Work(t), p[0].States...)
			if err != nil || got.IsZero() == a.FirstWins || found.Of == claim.Values && !got.Equal(*a.Value) {
				t.Fatalf("%v by the %s: got %v, %v; but %s", p, label(found), got, err, a.Reason)
			}
		}
	}
}

func checkNotCovered(t *testing.T, found pattern.Pattern, state game.State) {
	t.Helper()
	got, err := found.At(testkit.Work(t), state)
	if !errors.Is(err, pattern.ErrNotCovered) {
		t.Fatalf("the %s gives %v, %v for %v", label(found), got, err, state)
	}
}

func TestTakesAreListedUpToTheLargestHeap(t *testing.T) {
	for _, c := range []struct {
		game        string
		mostEntries int
		want        string
	}{
		{"take:2,4,7,50", 999, "[2 4 7]"},
		{"take:squares", 999, "[1 4 9 16 25]"},
		{"take:3-40", 9, "none"},
		{"kayles", 999, "none"},
	} {
		scope := solve.Scope{Subjects: allSubjects, Largest: new(nat.New(25)), MostEntries: c.mostEntries, Takes: true}
		got, takes := "none", patternsOf(t, gameOf(t, c.game), scope)[0].Takes
		if takes != nil {
			got = fmt.Sprint(takes.Listed)
		}
		if got != c.want {
			t.Errorf("%s: got %s, want %s", c.game, got, c.want)
		}
	}
}

func TestACancelledProofIsNotPassedOver(t *testing.T) {
	work := budget.Start(testkit.CancelledAfter(t, 0), budget.Limits{})
	var ends []error
	scope := solve.Scope{Subjects: allSubjects, MostEntries: 999}
	for _, err := range new(solve.Solver).Patterns(work, gameOf(t, "kayles"), scope) {
		ends = append(ends, err)
	}
	if len(ends) != 1 || !errors.Is(ends[0], context.Canceled) {
		t.Errorf("got %v", ends)
	}
}

func TestPatternGivesTheBestThatIsAllowed(t *testing.T) {
	matches := rulesAlone{gameOf(t, "take:1-3")}
	for _, c := range []struct {
		game       game.Game
		conjecture bool
		want       string // the pattern's label, or the error's kind and remedy
	}{
		{gameOf(t, "take:1-3"), true, "proven blocks of values"},
		{gameOf(t, "kayles"), false, "proven period of values"},
		{gameOf(t, "fibonacci"), true, "proven smallest-term of outcomes"},
		{gameOf(t, ".156"), false, "undecided raise-reach"},
		{gameOf(t, "take:squares"), false, "undecided try-guess"},
		{gameOf(t, "take:squares"), true, "undecided"},
		{gameOf(t, "ring"), true, "input solve-starts"},
		{matches, false, "undecided try-guess"},
		{matches, true, "conjectured period of values"},
		{rulesAlone{gameOf(t, "fibonacci")}, true, "conjectured recurrence of outcomes"},
	} {
		f, err := new(solve.Solver).Pattern(withReach(t, 250), c.game, allSubjects[:2], c.conjecture)
		got := strings.TrimSpace(fmt.Sprintf("%s %s", fault.KindOf(err), fault.RemedyOf(err)))
		if err == nil {
			got = label(*f.Pattern)
		}
		if got != c.want {
			t.Errorf("%s, conjecture %t: got %q, %v; want %q", c.game.Name(), c.conjecture, got, err, c.want)
		}
	}
}

func TestAPeriodThatIsOnlySeenIsNotGiven(t *testing.T) {
	for name, want := range map[string]fault.Remedy{"take:2,4,7": fault.TryGuess, "take:squares": fault.RaiseReach} {
		_, err := new(solve.Solver).Period(withReach(t, 300), rulesAlone{gameOf(t, name)}, claim.Values)
		cause, _ := errors.AsType[fault.NoPeriodError](err)
		if !errors.Is(err, fault.Undecided) || fault.RemedyOf(err) != want || cause.LastHeap != 300 {
			t.Errorf("%s: got %v, with the remedy %q", name, err, fault.RemedyOf(err))
		}
	}
}
