package prove_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/builtin"
	"example.com/takeaway/internal/game/script"
	"example.com/takeaway/internal/prove"
	"example.com/takeaway/internal/prove/proof"
	"example.com/takeaway/internal/prove/wording"
	"example.com/takeaway/internal/testkit"
	"example.com/takeaway/internal/testkit/oracle"
	"example.com/takeaway/internal/testkit/randomrules"
)

const (
	halves   = "def moves(n):\n  return [n - k for k in range(1, n // 2 + 1)]"
	transfer = "heaps = 2\ndef moves(p):\n  x, y = p\n" +
		"  return [(x - 2 * i, y + i) for i in range(1, x // 2 + 1)] + " +
		"[(x + i, y - 2 * i) for i in range(1, y // 2 + 1)]"
	counting = "def moves(n):\n  return [n + k for k in range(1, 11) if n + k <= 100]"
	sharing  = "heaps = 2\ndef moves(p):\n  x, y = p\n" +
		"  return [(x - k, y + k) for k in range(1, x - y)] + [(x + k, y - k) for k in range(1, y - x)]"
	lateTake = "def moves(n):\n  return [n - k for k in (1, 2, 3) if k <= n and (k < 3 or n > 100000)]"
	twoSlow  = "heaps = 2\ndef moves(p):\n  x, y = p\n" +
		"  return [(x - k, y) for k in range(1, min(x, 10) + 1)] + [(x, y - k) for k in range(1, min(y, 10) + 1)]"
)

func wythoffWithGap(gap string) string {
	return "heaps = 2\ndef moves(p):\n  a, b = p\n" +
		"  return ([(k, b) for k in range(a)] + [(a, k) for k in range(b)] +\n" +
		"    [(a - k, b - l) for k in range(1, a + 1) " +
		"for l in range(max(1, k - " + gap + " + 1), min(b + 1, k + " + gap + "))])"
}

// gamesOf returns the game of some rules or of a built-in name: for the prover, and for plain search.
func gamesOf(t *testing.T, source string, heaps int) (game.Provable, game.Game) {
	t.Helper()
	work := testkit.Work(t)
	plain, err := script.Host{Interpret: true}.Load(work, "rules.star", source)
	var rules game.Game
	if strings.Contains(source, "\n") {
		testkit.Check(t, err)
		rules, err = script.Host{}.Load(work, "rules.star", source)
	} else {
		plain, err = builtin.Parse(source)
		testkit.Check(t, err)
		rules, err = script.Host{}.ForProof(work, plain, heaps)
	}
	testkit.Check(t, err)
	return rules.(game.Provable), plain
}

// holdAgainstSearch compares the entries and the list of losing positions, and for rules of a file the winning moves.
func holdAgainstSearch(t *testing.T, p *proof.Proof, plain game.Game, tracks, largest int) {
	t.Helper()
	work, search, player := testkit.Work(t), oracle.New(), proof.NewPlayer(p)
	source, _ := p.Game.Text()
	var losing []game.State
	for state := range testkit.Tuples(tracks, largest) {
		position := game.Alone(plain, state)
		if plain.Form().Shape == game.Heaps {
			position = game.Position{game.NewPart(plain, state...)}
		}
		got, err := p.Entry(work, state)
		if want := search.Entry(position, p.Of); err != nil || int(got) != want {
			t.Fatalf("%s at %v: proven %d, %v; searched %d\n%s", p.Of, state, got, err, want, source)
		}
		if got == 0 && state.Compare(slices.Repeat(game.State{nat.One}, tracks)) >= 0 &&
			!slices.ContainsFunc(state, nat.Nat.IsZero) {
			losing = append(losing, slices.Clone(state))
		}
		if _, isFile := plain.(game.Debugger); !isFile {
			continue
		}
		var moves []game.Move
		for move, err := range player.MovesTo(work, state, 0) {
			testkit.Check(t, err)
			moves = append(moves, move)
		}
		slices.SortFunc(moves, game.CompareResults)
		isSame := func(move game.Move, play game.Play) bool { return game.SameResult(move, play.Move) }
		if want := search.WinningPlays(position, p.Of.Misere()); !slices.EqualFunc(moves, want, isSame) {
			t.Fatalf("the winning moves from %v are %v, not %v\n%s", state, want, moves, source)
		}
	}
	var listed []game.State
	testkit.Check(t, p.Losing(work, tracks, nat.One, nat.FromInt(largest), false, func(state game.State) bool {
		listed = append(listed, state)
		return true
	}))
	if !slices.EqualFunc(listed, losing, game.State.Equal) {
		t.Fatalf("the losing positions are %v, not %v\n%s", losing, listed, source)
	}
}

var largestSearched = []int{1: 200, 2: 30, 3: 9, 4: 5, 5: 4}

func TestKnownGamesAreProvenAndWorded(t *testing.T) {
	for _, c := range []struct {
		source            string
		heaps             int
		of                claim.Subject
		numeration, words string
	}{
		{"fibonacci", 0, claim.Outcomes, "zeckendorf",
			"exceeds the limit; so the losing openings are the Fibonacci numbers"},
		{"fibonacci", 0, claim.MisereOutcomes, "zeckendorf", "one less than the heap"},
		{"times:1", 0, claim.Outcomes, "binary", "the powers of 2"},
		{"wythoff", 0, claim.Outcomes, "zeckendorf", "0 0, 1 2, 3 5"},
		{"wythoff", 0, claim.MisereOutcomes, "zeckendorf", "0 1, 2 2, 3 5"},
		{"nim", 3, claim.Outcomes, "binary", "when the XOR of the heaps is 0"},
		{"nim", 3, claim.MisereOutcomes, "binary", "some heap is above 1"},
		{"nim", 5, claim.Outcomes, "binary", "when the XOR of the heaps is 0"},
		{"staircase", 3, claim.Outcomes, "binary", "the 1st heap and the 3rd heap are equal"},
		{"ordered", 3, claim.Outcomes, "binary", "the first losing positions are (0, 0, 0), (0, 1, 1)"},
		{"take:1,3,7", 0, claim.Outcomes, "binary", "the multiples of 2"},
		{"take:1,4", 0, claim.Values, "binary", "period 5 from heap 0: 0, 1, 0, 1, 2"},
		{"take:2,4,7", 0, claim.Values, "binary", "period 3 from heap 8"},
		{"take:1-3", 2, claim.Values, "binary", "XOR of all the heaps, each taken modulo 4"},
		{"take:1-300", 0, claim.Outcomes, "binary", "the multiples of 301"},
		{lateTake, 0, claim.Outcomes, "binary", "the heap is above 100001 and the heap is 3 modulo 4"},
		{halves, 0, claim.Outcomes, "binary", "1 less than a power of 2"},
		{transfer, 0, claim.Outcomes, "binary", "the two heaps differ by at most 1"},
		{counting, 0, claim.Outcomes, "binary", "from heap 100 on"},
		{sharing, 0, claim.MisereOutcomes, "binary", "heap"},
		{twoSlow, 0, claim.Outcomes, "base 11", "equal modulo 11"},
		{wythoffWithGap("2"), 0, claim.Outcomes, "pell", "⌊kα⌋ + 2k"},
		{wythoffWithGap("3"), 0, claim.Outcomes, "ostrowski(3,3)", "⌊kα⌋ + 3k"},
	} {
		t.Run(c.words, func(t *testing.T) {
			t.Parallel()
			rules, plain := gamesOf(t, c.source, c.heaps)
			p, err := prove.Prove(testkit.Work(t), rules, prove.Question{Of: c.of, Tracks: c.heaps, Effort: prove.Full})
			testkit.Check(t, err)
			said, err := wording.State(testkit.Work(t), p, c.of)
			if err != nil || p.System.Name != c.numeration || !strings.Contains(said.Whole(), c.words) {
				t.Errorf("in %s: %q, %v", p.System.Name, said.Whole(), err)
			}
			holdAgainstSearch(t, p, plain, p.Rules.Tracks, largestSearched[p.Rules.Tracks])
			if p.Rules.HasOpenings {
				holdAgainstSearch(t, p, plain, 1, 60)
			}
		})
	}
}

func TestAGameThatSplitsIsProvenByItsValues(t *testing.T) {
	const kayles = "def moves(n):\n  return [parts(a, n - k - a) for k in (1, 2) for a in range((n - k) // 2 + 1)]"
	for _, source := range []string{kayles, ".77", ".15"} {
		rules, plain := gamesOf(t, source, 0)
		p, err := prove.Prove(testkit.Work(t), rules, prove.Question{Of: claim.Outcomes, Effort: prove.Full})
		testkit.Check(t, err)
		holdAgainstSearch(t, p, plain, 1, 16)
		said, err := wording.State(testkit.Work(t), p, claim.Values)
		want := map[bool]string{true: "period 10 from heap 1", false: "period 12 from heap 71"}[source == ".15"]
		if err != nil ||
			!strings.Contains(said.Rule, want) {
			t.Errorf("%s: %q, %v", source, said.Rule, err)
		}
	}
}

func TestNoRandomGameIsProvenFalsely(t *testing.T) {
	games, proven := 150, 0
	if testing.Short() {
		games = 12
	}
	for seed := range uint64(games) {
		random := rand.New(rand.NewPCG(seed, 5))
		tracks, of := 1+random.IntN(5)/2, claim.Subject(random.IntN(3))
		source := randomrules.Write(random, tracks, seed%4 > 0)
		rules, plain := gamesOf(t, source, 0)
		p, err := prove.Prove(testkit.Work(t), rules, prove.Question{Of: of, Effort: prove.Glance / 4})
		if fault.KindOf(err) == fault.Undecided {
			continue
		}
		if err != nil {
			t.Fatalf("%v\n%s", err, source)
		}
		proven++
		holdAgainstSearch(t, p, plain, tracks, largestSearched[tracks]+2) // which fails on a cycle too
		holdWordsAgainstProof(t, p)
	}
	if proven < games/2 {
		t.Errorf("only %d of %d games were proven", proven, games)
	}
}

func holdWordsAgainstProof(t *testing.T, p *proof.Proof) {
	t.Helper()
	work := testkit.Work(t)
	said, err := wording.State(work, p, p.Of)
	testkit.Check(t, err)
	for state := range testkit.Tuples(p.Rules.Tracks, largestSearched[p.Rules.Tracks]) {
		if said.Simple == nil {
			return
		}
		got, err := said.Simple.At(work, state)
		if want, _ := p.Entry(work, state); err != nil || got.Clamp() != int(want) {
			t.Fatalf("%q is wrong at %v", said.Rule, state)
		}
	}
}

func TestRulesThatMayNotEndGetNoProof(t *testing.T) {
	for _, source := range []string{
		"def moves(n):\n  return [n + 1]",
		"def moves(n):\n  return [n] if n == 5 else []",
		// The even heaps lose, and agree with the moves. Only the measure can refuse these.
		"def moves(n):\n  return [n - 1, n + 2] if n % 2 else []",
		"def moves(n):\n  return ([n - 1] if n % 2 else []) + ([n] if n == 1000000001 else [])",
		"heaps = 2\ndef moves(p):\n  x, y = p\n  return [(0, 0), (y, x)] if x + y else []",
		"loopy = True\ndef moves(n):\n  return [n - 1] if n else []",
	} {
		rules, _ := gamesOf(t, source, 0)
		p, err := prove.Prove(testkit.Work(t), rules, prove.Question{Of: claim.Outcomes, Effort: prove.Full})
		if p != nil || fault.KindOf(err) != fault.Undecided ||
			!strings.Contains(err.Error(), "for ever") && !rules.Form().Loopy {
			t.Errorf("got %v for\n%s", err, source)
		}
	}
}

func TestAnExceptionBeyondTheSearchIsNotMissed(t *testing.T) {
	rules, _ := gamesOf(t, "def moves(n):\n  return [n - 1] if n > 0 and n != 1000000000001 else []", 0)
	p, err := prove.Prove(testkit.Work(t), rules, prove.Question{Of: claim.Outcomes, Effort: prove.Glance})
	if p != nil || !errors.Is(err, fault.Undecided) {
		t.Errorf("got %v", err)
	}
}

func TestASearchForAProofKeepsToItsLimits(t *testing.T) {
	rules, _ := gamesOf(t, "grundy", 0)
	question := prove.Question{Of: claim.Outcomes, Effort: prove.Glance}
	for why, work := range map[string]*budget.Work{
		"the largest automaton had": testkit.Work(t),
		"no proof was found":        budget.Start(t.Context(), budget.Limits{Memory: 1 << 20}),
		"with no proof":             budget.Start(testkit.CancelledAfter(t, 50), budget.Limits{}),
	} {
		_, err := prove.Prove(work, rules, question)
		if !errors.Is(err, fault.Undecided) || !strings.Contains(err.Error(), why) {
			t.Errorf("got %v, want %q", err, why)
		}
	}
}

// The pair 3 4 stands for nothing, so 3 5 is not the pair after 1 2 that the recurrence would give.
func TestPairsAreNotNamedByARecurrenceThatHoldsOnlyInTheDomain(t *testing.T) {
	const source = `
def is_hole(a, b):
  return min(a, b) == 3 and max(a, b) == 4
def start(n):
  return (n, n)
def moves(p):
  a, b = p
  if is_hole(a, b):
    fail("no such position")
  out = [(k, b) for k in range(a)] + [(a, k) for k in range(b)] + [(a - k, b - k) for k in range(1, min(a, b) + 1)]
  return [(0, 0) if is_hole(x, y) else (x, y) for x, y in out]
`
	rules, _ := gamesOf(t, source, 0)
	p, err := prove.Prove(testkit.Work(t), rules, prove.Question{Of: claim.Outcomes, Effort: prove.Full})
	testkit.Check(t, err)
	if said, err := wording.State(testkit.Work(t), p, claim.Outcomes); err != nil || strings.Contains(said.Rule, "⌊") {
		t.Errorf("%q, %v", said.Rule, err)
	}
}
