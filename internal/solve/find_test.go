package solve_test

import (
	"strings"
	"testing"

	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/script"
	"example.com/takeaway/internal/solve"
	"example.com/takeaway/internal/testkit"
	"example.com/takeaway/internal/testkit/oracle"
)

func exampleFile(t *testing.T, name string) string {
	return strings.Join(testkit.Lines(t, "examples/"+name+".star"), "\n")
}

func load(t *testing.T, source string) game.Game {
	t.Helper()
	rules, err := script.Host{}.Load(testkit.Work(t), "test.star", source)
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

// losingExactly is a game whose losing heaps are 0 and those that pass a test.
func losingExactly(test string) string {
	return "def moves(n):\n  return [] if n == 0 or (" + test + ") else [0]"
}

func TestPatternsAreFoundFromRulesAlone(t *testing.T) {
	if testing.Short() {
		t.Skip("these searches take seconds")
	}
	fibonacci := exampleFile(t, "fibonacci")
	const nothing = ""
	for name, c := range map[string]struct {
		source string
		of     claim.Subject
		want   string
	}{
		"fibonacci":  {fibonacci, claim.Outcomes, "the Fibonacci numbers"},
		"no start":   {strings.Replace(fibonacci, "def start", "def unused", 1), claim.Outcomes, "the Fibonacci numbers"},
		"times:1":    {strings.Replace(fibonacci, "K = 2", "K = 1", 1), claim.Outcomes, "the powers of two"},
		"times:3":    {strings.Replace(fibonacci, "K = 2", "K = 3", 1), claim.Outcomes, "a(n) = a(n−1) + a(n−4)"},
		"matches":    {exampleFile(t, "matches"), claim.Outcomes, "the multiples of 4"},
		"misère":     {exampleFile(t, "matches"), claim.MisereOutcomes, "1 modulo 4"},
		"wythoff":    {exampleFile(t, "wythoff"), claim.Outcomes, "Wythoff's"},
		"staircase":  {exampleFile(t, "staircase"), claim.Values, "the XOR of the 1st, 3rd, 5th… heaps"},
		"lasker":     {exampleFile(t, "lasker"), claim.Values, "period 4 with saltus 4 from heap 1: 1, 2, 4, 3"},
		"nim":        {"def moves(p):\n  return [p[:i] + (k,) + p[i+1:] for i in range(len(p)) for k in range(p[i])]", claim.Outcomes, "the XOR of all the heaps is 0"},
		"parity":     {"def moves(p):\n  a, b = p\n  return [q for q in [(a-1, b), (a, b-1)] if min(q) >= 0]", claim.Outcomes, "the parity of the sum"},
		"preperiod":  {"def moves(n):\n  return [n-t for t in (2, 4, 7) if t <= n]", claim.Values, "period 3 from heap 8"},
		"triangular": {losingExactly("any([k*(k+1) == 2*n for k in range(220)])"), claim.Outcomes, "(k² + k)/2"},
		"pell":       {losingExactly("n in [1, 2, 5, 12, 29, 70, 169, 408, 985, 2378, 5741, 13860]"), claim.Outcomes, "a(n) = 2a(n−1) + a(n−2)"},
		"binary":     {losingExactly("len([i for i in range(16) if n >> i & 1]) % 2 == 0"), claim.Outcomes, "ones in binary is even"},
		"squares":    {"def moves(n):\n  return [n-k*k for k in range(1, 150) if k*k <= n]", claim.Outcomes, nothing},
		"grundy":     {"def moves(n):\n  return [parts(a, n-a) for a in range(1, (n+1)//2)]", claim.Outcomes, nothing},
		// Period 25 holds until heap 5050.
		"factorials": {"def moves(n):\n  return [n-t for t in (1, 2, 6, 24, 120, 720, 5040) if t <= n]", claim.Values, nothing},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f, err := new(solve.Solver).Find(testkit.Work(t), load(t, c.source), c.of)
			if err != nil || f.Tested < 10*f.Seen || (f.Pattern == nil) != (c.want == nothing) {
				t.Fatalf("got %+v, %v; want %q", f, err, c.want)
			}
			if f.Pattern != nil && (f.Pattern.Basis != claim.Conjectured || !strings.Contains(f.Pattern.Words(), c.want)) {
				t.Errorf("got %q (%s), want %q", f.Pattern.Words(), f.Pattern.Basis, c.want)
			}
		})
	}
}

func TestSearchOfTheExamplesAgreesWithTheOracle(t *testing.T) {
	for name, size := range map[string]int{"matches": 2, "fibonacci": 2, "wythoff": 2, "staircase": 3, "lasker": 2} {
		rules, search := load(t, exampleFile(t, name)), oracle.New()
		var s solve.Solver
		for heaps, more := make(game.State, size), true; more; more = heaps.Advance(nat.Zero, nat.FromInt(15-4*size)) {
			p := game.Position{game.NewPart(rules, heaps...)}
			for _, misere := range []bool{false, true} {
				a, err := s.Solve(testkit.Work(t), p, solve.Options{Misere: misere, All: true})
				if err != nil || a.FirstWins != search.FirstWins(p, misere) || len(a.Plays) != len(search.WinningPlays(p, misere)) {
					t.Fatalf("%s %v, misère %t: got %+v, %v", name, heaps, misere, a, err)
				}
			}
		}
	}
}
