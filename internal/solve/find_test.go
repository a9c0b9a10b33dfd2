package solve_test

import (
	"context"
	"encoding/json"
	"errors"
	"math/bits"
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
)

// losingExactly is a game whose losing heaps are 0 and those that pass a test.
func losingExactly(loses func(heap int) bool) game.Game {
	return game.FromOptions("own", game.Limited, 0, func(_ *budget.Work, s game.State) ([][]game.State, error) {
		if s[0].IsZero() || loses(s[0].Clamp()) {
			return nil, nil
		}
		return [][]game.State{{{nat.Zero}}}, nil
	})
}

func among(heaps ...int) func(int) bool {
	return func(heap int) bool { return slices.Contains(heaps, heap) }
}

func isTriangular(heap int) bool {
	square := nat.FromInt(8*heap + 1)
	return square.Sqrt().Pow(2).Equal(square)
}

func hasEvenOnes(heap int) bool { return bits.OnesCount(uint(heap))%2 == 0 }

// limitedTo is examples/fibonacci.star for any K, without the cost of Starlark. As a
// Row it has no openings, like that file without its start.
func limitedTo(k int, shape game.Shape, heaps int) game.Game {
	return game.FromOptions("own", shape, heaps, func(_ *budget.Work, s game.State) ([][]game.State, error) {
		chips, most := s[0].Clamp(), pattern.MostTaken(s).Clamp()
		options, left, numbers := make([][]game.State, most), make([]game.State, most), make(game.State, 2*most)
		for i := range most {
			take := i + 1
			left[i], options[i] = numbers[2*i:][:2], left[i:][:1]
			left[i][0], left[i][1] = nat.FromInt(chips-take), nat.FromInt(min(k*take, chips-take))
		}
		return options, nil
	})
}

// byDefault is the Reach that leaves the number of cases to the finder.
const byDefault = 0

func TestPatternsAreFoundFromRulesAlone(t *testing.T) {
	if testing.Short() {
		t.Skip("these searches take seconds")
	}
	t.Parallel()
	const (
		nothing = ""
		nim     = "def moves(p):\n  return [p[:i] + (k,) + p[i+1:] for i in range(len(p)) for k in range(p[i])]"
		parity  = "def moves(p):\n  a, b = p\n  return [q for q in [(a-1, b), (a, b-1)] if min(q) >= 0]"
	)
	example := func(name string) game.Game { return load(t, exampleSource(t, name)) }
	own := func(name string) game.Game { return rulesAlone{gameOf(t, name)} }
	pell := losingExactly(among(1, 2, 5, 12, 29, 70, 169, 408, 985, 2378, 5741, 13860))
	for name, c := range map[string]struct {
		game  game.Game
		of    claim.Subject
		reach int
		want  string
	}{
		"fibonacci":  {example("fibonacci"), claim.Outcomes, 250, "the Fibonacci numbers"},
		"no start":   {limitedTo(2, game.Row, 2), claim.Outcomes, byDefault, "the Fibonacci numbers"},
		"times:1":    {limitedTo(1, game.Limited, 0), claim.Outcomes, byDefault, "the powers of two"},
		"times:3":    {limitedTo(3, game.Limited, 0), claim.Outcomes, byDefault, "a(n) = a(n−1) + a(n−4)"},
		"matches":    {example("matches"), claim.Outcomes, byDefault, "the multiples of 4"},
		"misère":     {example("matches"), claim.MisereOutcomes, byDefault, "1 modulo 4"},
		"wythoff":    {example("wythoff"), claim.Outcomes, byDefault, "Wythoff's"},
		"staircase":  {example("staircase"), claim.Values, byDefault, "the XOR of the 1st, 3rd, 5th… heaps"},
		"lasker":     {example("lasker"), claim.Values, 400, "period 4 with saltus 4 from heap 1: 1, 2, 4, 3"},
		"nim":        {load(t, nim), claim.Outcomes, byDefault, "the XOR of all the heaps is 0"},
		"parity":     {load(t, parity), claim.Outcomes, byDefault, "the parity of the sum"},
		"preperiod":  {own("take:2,4,7"), claim.Values, byDefault, "period 3 from heap 8"},
		"triangular": {losingExactly(isTriangular), claim.Outcomes, byDefault, "(k² + k)/2"},
		"pell":       {pell, claim.Outcomes, byDefault, "a(n) = 2a(n−1) + a(n−2)"},
		"binary":     {losingExactly(hasEvenOnes), claim.Outcomes, byDefault, "ones in binary is even"},
		"squares":    {own("take:squares"), claim.Outcomes, byDefault, nothing},
		"grundy":     {own("grundy"), claim.Outcomes, byDefault, nothing},
		// Period 25 holds until heap 5050.
		"factorials": {own("take:1,2,6,24,120,720,5040"), claim.Values, byDefault, nothing},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f, err := new(solve.Solver).Find(withReach(t, c.reach), c.game, c.of)
			if err != nil || f.Tested < 10*f.Seen || (f.Pattern == nil) != (c.want == nothing) {
				t.Fatalf("got %+v, %v; want %q", f, err, c.want)
			}
			if f.Pattern == nil {
				return
			}
			basis := claim.Conjectured
			linear := []string{"fibonacci", "matches", "misère", "wythoff", "parity"}
			if slices.Contains(linear, name) {
				basis = claim.Proven
			}
			if f.Pattern.Basis != basis || !strings.Contains(f.Pattern.Words(), c.want) {
				t.Errorf("got %q (%s), want %q", f.Pattern.Words(), f.Pattern.Basis, c.want)
			}
		})
	}
}

// In most of these, the few cases show a pattern that is false of larger heaps.
func TestWhatIsProvenOutranksTheCases(t *testing.T) {
	const cases = 1500
	for _, name := range []string{
		"take:1-3", "take:2,4,7", "take:powers-of-2", "kayles", "dawson-chess", "nim", "lasker",
		"take:1-5000", "take:1-10^30", "take:1,5000", "take:1,10^20", "take:1,2,3*10^20", "take:1,3,600",
	} {
		g := gameOf(t, name)
		for _, misere := range conventions {
			if misere && splits(g) {
				continue
			}
			findings, err := new(solve.Solver).Guess(withReach(t, cases), g, misere)
			testkit.Check(t, err)
			for _, f := range findings {
				if f.Pattern == nil || f.Pattern.Basis != claim.Proven || f.Pattern.Of != f.Of || f.Kind != "period" {
					t.Fatalf("%s, misère %t: got %+v", name, misere, f)
				}
				checkFarHeaps(t, g, *f.Pattern)
			}
		}
	}
}

func TestAPeriodLongerThanTheCasesIsStillProven(t *testing.T) {
	// By default 22000 heaps are tried. This period, of 14023, needs more, and has no theorem.
	g := gameOf(t, "take:6,24,73,97")
	findings, err := new(solve.Solver).Guess(testkit.Work(t), g, false)
	testkit.Check(t, err)
	for _, f := range findings {
		if f.Pattern == nil || f.Pattern.Basis != claim.Proven {
			t.Fatalf("got %+v", f)
		}
		checkFarHeaps(t, g, *f.Pattern)
	}
}

func TestAPeriodOutOfReachIsOnlyConjectured(t *testing.T) {
	// Every heap that is tried has period 2, which the even take ends.
	findings, err := new(solve.Solver).Guess(withReach(t, 200), gameOf(t, "take:1,3,5,1000"), false)
	testkit.Check(t, err)
	for i, of := range []claim.Subject{claim.Outcomes, claim.Values} {
		f := findings[i]
		if f.Of != of || f.Pattern.Basis != claim.Conjectured || f.Seen+f.Tested != 201 {
			t.Errorf("got %+v, which is %s", f, f.Pattern.Basis)
		}
	}
}

func TestTooFewCasesAreRefused(t *testing.T) {
	for name, reach := range map[string]int{"take:1-3": 43, "wythoff": 3} {
		_, err := new(solve.Solver).Guess(withReach(t, reach), gameOf(t, name), false)
		if !errors.Is(err, fault.Invalid) || fault.RemedyOf(err) != fault.RaiseReach {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

// Work that is stopped must not pass for a rule that does not fit, or a proof that does not exist.
func TestACancelledGuessGivesNoWeakerFinding(t *testing.T) {
	if testing.Short() {
		t.Skip("this guesses hundreds of times")
	}
	for _, name := range []string{"take:2,4,7", "kayles", "times:3", "euclid"} {
		guess := func(ctx context.Context) (string, error) {
			work := budget.Start(ctx, budget.Limits{Reach: 44})
			findings, err := new(solve.Solver).Guess(work, gameOf(t, name), false)
			text, _ := json.Marshal(findings)
			return string(text), err
		}
		want, err := guess(t.Context())
		testkit.Check(t, err)
		for looks, finished := 0, false; !finished; looks += 1 + looks/100 {
			got, err := guess(testkit.CancelledAfter(t, looks))
			finished = err == nil
			if finished && got != want || !finished && !errors.Is(err, context.Canceled) {
				t.Errorf("%s, stopped at look %d: got %s, %v; want %s", name, looks, got, err, want)
			}
		}
	}
}
