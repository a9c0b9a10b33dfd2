package script

import (
	"strings"
	"testing"

	"go.starlark.net/starlark"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/testkit"
)

func TestPythonsHabitsAreGivenTheirReplacements(t *testing.T) {
	for name, m := range map[string]mistake{
		"no colon":     {"def moves(n)\n  return []", 1, 13, "a colon is missing"},
		"at a comment": {moves("if p > 0  # why", "  return []"), 2, 11, "a colon is missing"},
		"a power":      {moves("return [2 ** p]"), 2, 15, "write pow(a, b)"},
		"import":       {"import math\n" + moves("return []"), 1, 1, "isqrt"},
		"from":         {"\nfrom math import gcd\n" + moves("return []"), 2, 1, "no import"},
		"a generator":  {moves("return list(t for t in range(p))"), 2, 20, "put [ ] round it"},
		"a chain":      {moves("return [0] if 0 < p < 9 else []"), 2, 24, "a < b and b < c"},
		"a module":     {moves("return [math.isqrt(p)]"), 2, 11, "no modules"},
		"a default":    {"K = param('K', 'x')", 1, 10, "must be a whole number or a list"},
	} {
		_, err := Host{}.Load(testkit.Work(t), fileName, m.source)
		m.check(t, name, err)
	}
	for name, m := range map[string]mistake{
		"recursion":        {moves("return f(p)") + "def f(n):\n  return f(n)\nheaps = 1", 4, 10, "write a while loop"},
		"a late parameter": {moves("return [param('K', 1)]") + "heaps = 1", 2, 16, "at the top of the file"},
		"bare copies":      {moves("return [copies(2, 1)]"), 1, 1, "inside parts"},
	} {
		_, err := optionsOf(testkit.Work(t), load(t, m.source), state(9))
		m.check(t, name, err)
	}
}

func TestALongLoopIsNamedByItsLine(t *testing.T) {
	const helper = "def f(k):\n  return k + 1\nheaps = 1\n"
	for _, c := range []struct {
		lines []string
		line  int
		says  string
	}{
		{[]string{"x = p + 1", "while True: pass"}, 3, "endless loop"},
		{[]string{"while p < 0: p += 1", "while p > 0:", "  for i in range(3):", "    p = f(p)"}, 3, "endless loop"},
		{[]string{"for i in range(3):", "  while True:", "    pass"}, 3, "endless loop"},
		{[]string{"while p > 0:", "  p -= 1", "  while p:", "    p = f(p)"}, 4, "endless loop"},
		{[]string{"x = 1", "return [f(t) for t in range(1 << 40)]"}, 3, "too many moves"},
	} {
		p := load(t, moves(c.lines...)+helper).(*compiled).program
		err := p.guarded(testkit.Work(t), 1000, nil, func() error {
			_, err := p.call(p.moves, starlark.MakeInt(9))
			return err
		})
		if fault.PlaceOf(err).Line != c.line || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%q: got %v, want line %d", c.lines, err, c.line)
		}
	}
}

func TestOnlyAPathWithNoTargetIsCalledEndless(t *testing.T) {
	for condition, isEndless := range map[string]bool{
		"p == 0":                   true,
		"p >= 1000 * 1000 * 1000":  false,
		"p == 1000 * 1000":         false,
		"p // 1000 == 900":         false,
		"len(str(p)) == 8":         false,
		"popcount(p) == 25":        false,
		"p * p * p * p > 1 << 200": false,
	} {
		g := load(t, moves("if "+condition+":", "  return []", "return [p + 1]"))
		err := g.(game.Debugger).Endless(testkit.Work(t), state(1), state(300_000))
		if (err != nil) != isEndless || isEndless && fault.PlaceOf(err).Line != 4 {
			t.Errorf("ending at %s: got %v", condition, err)
		}
	}
}

func TestTheHelpers(t *testing.T) {
	for expression, want := range map[string]string{
		"sum([1, 2], 4), sum([True, False, True]), sum([])":      "(7, 2, 0)",
		"pow(2, 70), pow(0, 0), pow(-2, 3), pow(-2, 101, 7)":     "(1180591620717411303424, 1, -8, 3)",
		"isqrt(24), isqrt(25), isqrt(pow(10, 40) - 1)":           "(4, 5, 99999999999999999999)",
		"gcd(12, -18), gcd(0, 0), gcd(12, 18, 8)":                "(6, 0, 2)",
		"is_prime(-7), is_prime(1), is_prime(pow(2, 61) - 1)":    "(False, False, True)",
		"factors(12), factors(1), divisors(6)":                   "([2, 2, 3], [], [1, 2, 3, 6])",
		"popcount(pow(2, 70) - 1), bit_length(0), bit_length(8)": "(70, 0, 4)",
		"factors(0)":           "must be at least 1",
		"is_prime(pow(2, 64))": "below 2^64",
		"pow(2, -1)":           "negative",
		"pow(10, 1 << 40)":     "a million digits",
		"isqrt(2.0)":           "want a whole number",
	} {
		var printed strings.Builder
		_, err := Host{Print: &printed}.Load(testkit.Work(t), fileName, "print(("+expression+"))\n"+moves("return []"))
		if err != nil {
			printed.WriteString(err.Error())
		}
		if !strings.Contains(printed.String(), want) {
			t.Errorf("%s: got %s, want %s", expression, &printed, want)
		}
	}
}

func TestAFilesOwnDefinitionWins(t *testing.T) {
	g := load(t, "def gcd(a, b):\n  return a + b\ndef loopy():\n  pass\n"+moves("return [gcd(p, 2)]"))
	got, err := optionsOf(testkit.Work(t), g, state(4))
	if got != "[[[6]]]" || err != nil || g.Form().Loopy {
		t.Errorf("got %s, %v, %+v", got, err, g.Form())
	}
}
