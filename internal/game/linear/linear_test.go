package linear_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/engine/automaton"
	"example.com/takeaway/internal/engine/logic"
	"example.com/takeaway/internal/engine/numeral"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/linear"
	"example.com/takeaway/internal/game/script"
	"example.com/takeaway/internal/testkit"
	"example.com/takeaway/internal/testkit/randomrules"
)

func load(t *testing.T, source string) game.Provable {
	t.Helper()
	g, err := script.Host{}.Load(testkit.Work(t), "rules.star", source)
	if err != nil {
		t.Fatalf("%v\n%s", err, source)
	}
	return g.(game.Provable)
}

// byFormulas returns what each move from a position leaves, as text.
func byFormulas(solver *logic.Solver, moves []linear.Move, position game.State) (all []string) {
	vars := logic.FirstVars(len(position))
	word, _ := solver.System.Word(solver.Meter.Work, position)
	for _, move := range moves {
		set := solver.Over(vars, move.Holds)
		words := automaton.Complete(solver.Meter, set.Automaton, solver.Spelling(set.Vars, vars), append(make([]int32, 12), word...))
		for word, found := words.Next(); found; word, found = words.Next() {
			var parts []game.State
			for _, part := range move.Parts {
				parts = append(parts, solver.Read(set, word, part))
			}
			all = append(all, fmt.Sprint(parts))
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// compare holds the formulas against the interpreter. It returns the error of rules that have none.
func compare(t *testing.T, source string, random *rand.Rand) error {
	t.Helper()
	g, meter := load(t, source), &automaton.Meter{Work: testkit.Work(t), Steps: 300e6}
	rules, err := g.Formulas(meter, 0)
	if err != nil {
		return err
	}
	return meter.Run(func() {
		solver := logic.NewSolver(numeral.Binary, meter)
		for trial := range 40 {
			position, moves := make(game.State, rules.Tracks), rules.Moves
			if rules.HasOpenings && trial%2 == 0 {
				position, moves = position[:1], rules.Openings
			}
			for i := range position {
				position[i] = nat.FromInt(random.IntN(1 + trial))
			}
			options, err := g.Interpreted(meter.Work, position)
			var want []string
			for _, parts := range options {
				want = append(want, fmt.Sprint(parts))
			}
			slices.Sort(want)
			if got := byFormulas(solver, moves, position); err != nil || !slices.Equal(got, slices.Compact(want)) {
				t.Fatalf("from %v the formulas give %v, and the interpreter %v, %v\n%s", position, got, want, err, source)
			}
		}
	})
}

func TestTheFormulasOfRandomRulesHaveTheirMoves(t *testing.T) {
	games, compared := 240, 0
	if testing.Short() {
		games = 20
	}
	for seed := range uint64(games) {
		random := rand.New(rand.NewPCG(seed, 12))
		source := randomrules.Write(random, 1+int(seed%3), false)
		switch err := compare(t, source, random); {
		case err == nil:
			compared++
		case !errors.Is(err, automaton.ErrSpent):
			t.Errorf("%v\n%s", err, source)
		}
	}
	if compared < games*3/4 {
		t.Errorf("only %d of %d games were compared", compared, games)
	}
}

func TestRulesAsPeopleWriteThemHaveFormulas(t *testing.T) {
	for _, source := range []string{
		"def start(n):\n  return (n, n - 1)\ndef moves(p):\n  n, m = p\n  return [(n - t, 2 * t) for t in range(1, min(n, m) + 1)]",
		"def moves(p):\n  n, m = p\n  return [(n - t, t) for t in (1, 2, 3) if t <= n and t != m]",
		"def moves(n):\n  return [parts(a, n - 1 - a) for a in range(n)] + ([parts()] if n == 2 else [])",
		"S = [1, 3, 4, 9, 11, 20, 21, 30]\ndef moves(n):\n  return sorted(set([n - s for s in S if s <= n]))",
		"def moves(n):\n  out = []\n  k = 1\n  while k <= 9 and k <= n:\n    out.append(n - k)\n    k *= 2\n  return out",
		"def moves(n):\n  return [n // d for d in range(2, 12) if n > 0 and n % d == 0]",
		"def moves(n):\n  return [n - k * k for k in range(1, min(n, 5)) if k * k <= n]",
		"def moves(n):\n  takes = [k for k in (1, 2, 5) if k <= n]\n  return [n - k for k in takes if len(takes) != 2]",
		"heaps = 3\ndef moves(p):\n  return [tuple(sorted(p[:i] + (k,) + p[i + 1:])) for i in range(3) for k in range(p[i])]",
		"heaps = 3\ndef moves(p):\n  q = list(p)\n  i = q.index(max(q))\n  q[i] //= 2\n  return [tuple(q)] if any(p) else []",
		"def moves(n):\n  found = False\n  for k in range(n):\n    if 3 * k == n + 1:\n      found = True\n      break\n" +
			"  return [n - 2] if found else []",
		"def moves(n):\n  if n < 0:\n    fail('never')\n  return [n - 1] if n else []",
	} {
		if err := compare(t, source, rand.New(rand.NewPCG(1, 1))); err != nil {
			t.Errorf("%v\n%s", err, source)
		}
	}
}

func TestTheLineOutOfReachIsNamed(t *testing.T) {
	for _, c := range []struct {
		source, why string
		line        int
	}{
		{"def moves(n):\n  out = []\n  for k in range(1, n):\n    if k * k <= n:\n      out.append(n - k)\n  return out", "multiplies", 4},
		{"def moves(n):\n  return [n - d for d in range(1, n) if n % d == 0]", "divides by a variable", 2},
		{"def moves(n):\n  k = 1\n  while k < n:\n    k *= 2\n  return [k // 2] if n > 1 else []", "while loop", 3},
		{"def moves(n):\n  s = 0\n  for k in range(n):\n    s += 1\n  return [s - 1] if n else []", "carries", 4},
		{"def f(n):\n  m = n + 1\n  return m ^ 5\ndef moves(n):\n  return [0] if f(n) == 1 else []", "XOR", 3},
		{"def moves(n):\n  if n > 10000000000:\n    return [n - popcount(n)]\n  return []", "bits", 3},
		{"def moves(n):\n  if n > 10000000000:\n    return [n - 20000000000]\n  return []", "negative", 3},
		{"def moves(n):\n  return [(n - 1, 0)] + [n - 1] if type(n) == 'int' and n else []", "same number of numbers", 2},
	} {
		err := compare(t, c.source, rand.New(rand.NewPCG(1, 1)))
		if !errors.Is(err, fault.Undecided) || fault.PlaceOf(err).Line != c.line || !strings.Contains(err.Error(), c.why) {
			t.Errorf("got %v, want %q at line %d\n%s", err, c.why, c.line, c.source)
		}
	}
}
