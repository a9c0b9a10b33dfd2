package script

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/engine/packed"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/typed"
	"example.com/takeaway/internal/game/typed/eval"
	"example.com/takeaway/internal/testkit"
)

// asSet writes options so that neither their order nor a repeat shows. With cancel, nor does a pair of equal parts.
func asSet(options [][]game.State, cancel bool) string {
	var written []string
	for _, left := range options {
		left = slices.SortedFunc(slices.Values(left), game.State.Compare)
		for i := 1; cancel && i < len(left); i++ {
			if left[i].Equal(left[i-1]) {
				left, i = slices.Delete(left, i-1, i+1), 0
			}
		}
		written = append(written, fmt.Sprint(left))
	}
	slices.Sort(written)
	return strings.Join(slices.Compact(written), " ")
}

// compareAt holds both machines to the interpreter, and returns how many moves they listed without it.
func compareAt(t *testing.T, work *budget.Work, c *compiled, fast *eval.Machine, s game.State) int {
	t.Helper()
	want, wantErr := c.program.options(work, s)
	if errors.Is(wantErr, fault.Undecided) {
		return 0 // the compiled rules may go further
	}
	words, _ := game.AppendWords(nil, s)
	listed := 0
	for _, machine := range []*eval.Machine{c.inOrder, fast} {
		var moves packed.Moves
		if machine.Moves(work, words, &moves) != eval.Listed {
			continue
		}
		if errors.Is(wantErr, fault.Invalid) {
			t.Fatalf("at %v the compiled rules miss this: %v\n%s", s, wantErr, c.source)
		}
		var got [][]game.State
		for parts := range moves.All {
			got = append(got, game.StatesOf(parts))
		}
		if asSet(got, moves.Abridged) != asSet(want, moves.Abridged) {
			t.Fatalf("at %v:\n got %.500s\nwant %.500s\n%s", s, asSet(got, false), asSet(want, false), c.source)
		}
		listed += len(got)
	}
	return listed
}

// compareRandom returns how many positions had moves that were listed without the interpreter.
func compareRandom(t *testing.T, seed uint64) (compiledPositions int) {
	random := rand.New(rand.NewPCG(seed, 11))
	source, shape := randomRules(random)
	work := budget.Start(t.Context(), budget.Limits{Memory: 16 << 20})
	g, err := Host{}.Load(work, fileName, source)
	if err != nil {
		t.Fatalf("%v\n%s", err, source)
	}
	c := g.(*compiled)
	fast := c.code.NewMachine()
	for _, bound := range []int{3, 10, 40, 40, 700, 1 << 33} {
		s := make([]int, shape)
		if shape == 0 {
			s = make([]int, random.IntN(5))
		}
		for i := range s {
			s[i] = random.IntN(bound)
		}
		compiledPositions += min(1, compareAt(t, work, c, fast, state(s...)))
	}
	return compiledPositions
}

func TestRandomRulesAgreeWithTheInterpreter(t *testing.T) {
	programs, compiledPositions := 700, 0
	if testing.Short() {
		programs = 100
	}
	for seed := range uint64(programs) {
		compiledPositions += compareRandom(t, seed)
	}
	if compiledPositions < programs {
		t.Errorf("only %d positions of %d programs were compiled, which shows little", compiledPositions, programs)
	}
}

func FuzzRandomRules(f *testing.F) {
	f.Add(uint64(1 << 40))
	f.Fuzz(func(t *testing.T, seed uint64) { compareRandom(t, seed) })
}

// usualRules are the ways in which people write games. Each must be compiled whole.
var usualRules = map[string]string{
	"a helper with a loop": "def odd(k):\n  while k % 2 == 0 and k:\n    k //= 2\n  return k == 1\n" +
		moves("return [p - t for t in range(1, p + 1) if odd(t)]"),
	"two lists": moves("takes = [p - t for t in (1, 2) if t <= p]", "splits = []",
		"for a in range(1, p // 2 + 1):", "  splits.append(parts(a, p - a))", "return takes + splits"),
	"a set": moves("found = set()", "for d in divisors(p + 1):", "  found.add(p // (d + 1))",
		"return list(found)"),
	"early end": moves("out = []", "for t in [1, 4]:", "  if p + t >= 30:", "    return [30]",
		"  out += [p + t]", "return out"),
	"directions": "STEPS = [(1, 2), (2, 1)]\n" + moves("a, b = p",
		"return [(a - x, b - y) for x, y in STEPS if a >= x and b >= y]"),
	"slices": "heaps = 'any'\n" + moves("return [p[:i] + (p[i] - 1,) + p[i + 1:] for i in range(len(p)) if p[i]]"),
	"sorted rows": "heaps = 'any'\n" +
		moves("return [tuple(sorted([h for h in p[1:] if h] + [k])) for k in range(p[0])]"),
	"many parts": moves("return [parts(*[a + i for i in range(3)]) for a in range(p // 3)] + [parts(copies(p, 1))]"),
	"a nested function": moves("def legal(t):", "  return t <= p and gcd(t, p) == 1",
		"return [p - t for t in range(1, 50) if legal(t)]"),
	"no repeats": "heaps = 2\n" + moves("out = []", "for k in range(p[0]):", "  q = tuple(sorted((k, p[1])))",
		"  if q not in out:", "    out.append(q)", "  out = out + [(p[1], k)]", "return out"),
	"takes by a remainder": "T = {0: [1], 1: [1, 2]}\nU = [(2,), (3, 4)]\n" +
		moves("return [p - t for t in T[p % 2] + list(U[p % 2]) if t <= p]"),
	"zip and a star": "heaps = 2\ndef fits(a, b):\n  return min(a, b) >= 0\n" +
		moves("all = [tuple([h - e for h, e in zip(p, d)]) for d in [(1, 0), (1, 2)]]",
			"return [q for q in all if fits(*q)]"),
	"digits":      moves(`return [p - int(d) for d in str(p).elems() if d != "0"]`),
	"a parameter": "S = param('S', [1, 3])\n" + moves("return [p - s for s in S if s <= p]"),
}

func exampleRules(t testing.TB) map[string]string {
	sources := map[string]string{}
	for name, source := range usualRules {
		sources[name] = source
	}
	for _, path := range []string{
		"examples/fibonacci", "examples/lasker", "examples/matches", "examples/staircase", "examples/wythoff",
		"bench/rules/fraction", "bench/rules/half", "bench/rules/once", "bench/rules/primes", "bench/rules/split",
	} {
		sources[path] = strings.Join(testkit.Lines(t, path+".star"), "\n")
	}
	return sources
}

func statesFor(g game.Game) []game.State {
	if form := g.Form(); form.Shape == game.Row {
		size := max(form.Heaps, 2)
		return []game.State{slices.Repeat(state(3), size), slices.Repeat(state(20), size)}
	}
	return []game.State{state(9), state(20)}
}

func TestUsualRulesAreCompiled(t *testing.T) {
	for name, source := range exampleRules(t) {
		c := load(t, source).(*compiled)
		for _, s := range statesFor(c) {
			if compareAt(t, testkit.Work(t), c, c.code.NewMachine(), s) > 0 {
				continue
			}
			t.Errorf("%s is interpreted at %v", name, s)
			c.typed.Walk(func(node any) {
				if gap, isGap := node.(typed.GiveUp); isGap {
					t.Log(gap)
				}
			})
		}
	}
}

func FuzzRules(f *testing.F) {
	for _, source := range exampleRules(f) {
		f.Add(source)
	}
	// h is called within itself, by way of a function that was written before.
	f.Add("def h(x):\n  return g(x) if x > 5 else x\ndef g(x):\n  y = h(0)\n  return y\nheaps = 1\n" +
		moves("return [g(p), h(p) // 2]"))
	f.Fuzz(func(t *testing.T, source string) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		work := budget.Start(ctx, budget.Limits{Memory: 16 << 20})
		g, _ := Host{}.Load(work, fileName, source)
		if c, isCompiled := g.(*compiled); isCompiled {
			for _, s := range statesFor(c) {
				compareAt(t, work, c, c.code.NewMachine(), s)
			}
		}
	})
}

// A search may stop reading at a winning move only if the rules cannot take that move back.
func TestMovesThatMayBeTakenBackAreNotFirm(t *testing.T) {
	const gather = "out = [p - t for t in range(1, p + 1)]"
	for source, want := range map[string]bool{
		moves("if p == 9: return []", gather, "return out"):                                          true,
		moves(gather, "if p == 9: return []", "return out"):                                          false,
		moves(gather, "if p in SAFE: return []", "return out") + "SAFE = {9: 1}":                     false,
		"def f(p):\n  " + gather + "\n  if p == 9: return []\n  return out\n" + moves("return f(p)"): false,
	} {
		var listed packed.Moves
		load(t, source).(*compiled).code.NewMachine().Moves(testkit.Work(t), []int64{5}, &listed)
		if listed.MayCut != want {
			t.Errorf("MayCut is %t for\n%s", listed.MayCut, source)
		}
	}
}

func TestLoweringIsBounded(t *testing.T) {
	for _, source := range []string{
		"D = tuple(range(10))\n" + moves("if p < 99: return [0]",
			"return [0 for a in D for b in D for c in D for d in D for e in D for f in D for g in D "+
				"for h in D if a < 0]"),
		"T = (0, 0)\nfor i in range(20): T = (T, T)\n" + moves("return [0] if p < 99 else [len(T)]"),
		"T = [0] * 300000\nD = tuple(range(16))\ndef f(x, t = T):\n  return t[x]\n" +
			moves("return [f(a + b) for a in D for b in D][:1]"),
	} {
		got, err := optionsOf(testkit.Work(t), load(t, source), state(5))
		if got != "[[[0]]]" || err != nil {
			t.Errorf("got %s, %v for\n%s", got, err, source)
		}
	}
}

func TestWhatOverflowsAWordIsInterpreted(t *testing.T) {
	g := load(t, moves("return [p * p // (p + 1), (p << 70) >> 69]"))
	got, err := optionsOf(testkit.Work(t), g, state(1<<40))
	if want := fmt.Sprintf("[[[%d]] [[%d]]]", 1<<40-1, 1<<41); got != want || err != nil {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}
