package script

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/testkit"
)

const fileName = "rules.star"

var state = testkit.Tuple

// moves returns a file whose function has the given lines, from line 2 on.
func moves(lines ...string) string { return "def moves(p):\n  " + strings.Join(lines, "\n  ") + "\n" }

func load(t *testing.T, source string) game.Game {
	t.Helper()
	g, err := Host{}.Load(testkit.Work(t), fileName, source)
	testkit.Check(t, err)
	return g
}

func optionsOf(work *budget.Work, g game.Game, s game.State) (string, error) {
	options, err := g.(game.OptionLister).Options(work, s)
	return fmt.Sprint(options), err
}

func TestShapesAreReadOrFound(t *testing.T) {
	single := game.Form{Shape: game.Limited, Extras: math.MaxInt, MayVanish: true}
	row := func(heaps int) game.Form { return game.Form{Shape: game.Row, Heaps: heaps, MayVanish: true} }
	const start = "def start(n):\n  return (n, 1)\n"
	for name, c := range map[string]struct {
		source string
		form   game.Form
		from   game.State
		want   string
	}{
		"a number":        {moves("return [p - 1, p // 2]"), single, state(6), "[[[5]] [[3]]]"},
		"only small ones": {moves("return [[], [0]][p]"), single, state(1), "[[[0]]]"},
		"a limit":         {"heaps = 1\n" + moves("return [(p[0], 1, 2)]"), single, state(6, 2), "[[[6 1 2]]]"},
		"an opening":      {start + moves("return [p]"), single, state(6), "[[[6 1]]]"},
		"after one":       {start + moves("return [p]"), single, state(6, 4), "[[[6 4]]]"},
		"parts":           {moves("return [parts(1, p), parts()]"), single, state(6), "[[[1] [6]] []]"},
		"a range":         {moves("return range(p)"), single, state(2), "[[[0]] [[1]]]"},
		"a set":           {moves("return set([parts(p), parts(p)])"), single, state(2), "[[[2]] [[2]]]"},
		"declared pairs":  {"heaps = 2\n" + moves("return [p[::-1]]"), row(2), state(1, 2), "[[[2 1]]]"},
		"found triples":   {moves("a, b, c = p", "return [(c, b, a)]"), row(3), state(1, 2, 3), "[[[3 2 1]]]"},
		"declared rows":   {"heaps = 'any'\n" + moves("return [p[1:]]"), row(0), state(7), "[[[]]]"},
		"found rows":      {moves("return [p[1:]]"), row(0), state(7, 8), "[[[8]]]"},
		"parts of rows":   {moves("return [parts(p[:1], p[1:])]"), row(0), state(7, 8, 9), "[[[7] [8 9]]]"},
		"only large ones": {moves("return [[0][p - 9]]"), row(0), state(9), "[[[0]]]"},
	} {
		g := load(t, c.source)
		got, err := optionsOf(testkit.Work(t), g, c.from)
		if g.Form() != c.form || err != nil || got != c.want {
			t.Errorf("%s: got %+v with %s, %v; want %s", name, g.Form(), got, err, c.want)
		}
	}
}

func TestLongNumbersPassBothWays(t *testing.T) {
	g := load(t, moves("return [p + 1]"))
	for _, bits := range []int{31, 32, 63, 64, 200} {
		edge := nat.One.Lsh(bits)
		for _, n := range []nat.Nat{edge.Dec(), edge} {
			got, err := optionsOf(testkit.Work(t), g, game.State{n})
			if err != nil || got != fmt.Sprintf("[[[%v]]]", n.Inc()) {
				t.Errorf("%v: got %s, %v", n, got, err)
			}
		}
	}
}

// mistake is a file, and what its error must say. A line of 0 is the whole file.
type mistake struct {
	source       string
	line, column int
	says         string
}

func (m mistake) check(t *testing.T, name string, err error) {
	t.Helper()
	want := fault.Place{File: fileName, Line: m.line, Column: m.column}
	if fault.KindOf(err) != fault.Invalid || fault.PlaceOf(err) != want || !strings.Contains(err.Error(), m.says) {
		t.Errorf("%s: got %v (%s, at %#v); want %q", name, err, fault.KindOf(err), fault.PlaceOf(err), m.says)
	}
}

func TestMistakesInLoading(t *testing.T) {
	fine := moves("return []")
	for name, m := range map[string]mistake{
		"syntax":         {moves("return [1 2]"), 2, 14, "want"},
		"unknown name":   {moves("return [q]"), 2, 11, "undefined: q"},
		"at the top":     {fine + "x = 1 // 0", 3, 7, "division by zero"},
		"another file":   {"load('other.star', 'x')\n" + fine, 1, 1, "cannot load other files"},
		"a NUL":          {moves("return [] \x00 + [0]"), 2, 0, "NUL"},
		"no function":    {"moves = 3", 0, 0, "must define a function moves"},
		"no parameter":   {"def moves():\n  return []", 0, 0, "must define a function moves"},
		"no heaps":       {fine + "heaps = 0", 0, 0, "heaps must be"},
		"too many heaps": {fine + "heaps = 1001", 0, 0, "heaps must be"},
		"a word":         {fine + "heaps = 'many'", 0, 0, `not "many"`},
		"a tuple":        {fine + "heaps = (1, 2)", 0, 0, "not (1, 2)"},
	} {
		_, err := Host{}.Load(testkit.Work(t), fileName, m.source)
		m.check(t, name, err)
	}
}

func TestMistakesInAMove(t *testing.T) {
	const one = "heaps = 1"
	for name, m := range map[string]mistake{
		"failed operation": {moves("return [1 // (p - 9)]"), 2, 13, "division by zero, trying position 9"},
		"in a helper":      {moves("return f(p)") + "def f(n):\n  return [n.x]\n" + one, 4, 12, "no .x field"},
		"in a built-in":    {moves("return [min([])]") + one, 2, 14, "min"},
		"in start":         {moves("return []") + "def start(n):\n  fail('no')", 4, 7, "no, trying position 9"},
		"recursion":        {moves("return moves(p)") + one, 2, 10, "recursively"},
		"changed global":   {moves("seen.append(p)") + "seen = []\n" + one, 2, 14, "frozen"},
		"named parts":      {moves("return [parts(a = 1)]") + one, 2, 16, "only positions"},
		"no list":          {moves("pass"), 1, 1, "a list of positions, not None"},
		"negative":         {moves("return [-1]"), 1, 1, "returns -1: a position is a whole number"},
		"fraction":         {moves("return [p / 2]"), 1, 1, "returns 4.5: a position is a whole number"},
		"truth":            {moves("return [True]"), 1, 1, "a position is a whole number"},
		"nested parts":     {moves("return [parts(parts(1))]"), 1, 1, "a position is a whole number"},
		"list for a tuple": {moves("return [[1, 2]]"), 1, 1, "write tuple(…)"},
		"short tuple":      {moves("return [(1,)]"), 1, 1, `needs heaps = "any"`},
		"empty tuple":      {moves("return [()]"), 1, 1, `needs heaps = "any"`},
		"opening left":     {moves("return [1]") + "def start(n):\n  return (n, 1)", 1, 1, "must leave a tuple"},
		"number for a row": {moves("return [1]") + "heaps = 'any'", 1, 1, "must be a tuple like"},
		"long value":       {moves("return ['é' * 999]"), 1, 1, "é…: a position"},
	} {
		_, err := optionsOf(testkit.Work(t), load(t, m.source), state(9))
		m.check(t, name, err)
	}
}

func TestMistakesAtAPair(t *testing.T) {
	for name, m := range map[string]mistake{
		"wrong length":  {moves("return [(1, 2, 3)]") + "heaps = 2", 1, 1, "must be a tuple like"},
		"meant a split": {moves("return [(1, p - 1)]"), 2, 17, "is parts(a, b)"},
		"meant a sum":   {moves("return [[0][p - 9]]"), 2, 17, "put heaps = 1"},
	} {
		_, err := optionsOf(testkit.Work(t), load(t, m.source), state(4, 5))
		m.check(t, name, err)
	}
}

func TestOnlyRealCallsPrint(t *testing.T) {
	var printed strings.Builder
	g, err := Host{Print: &printed}.Load(testkit.Work(t), fileName, moves("print(p)", "return []")+"print('top')")
	testkit.Check(t, err)
	_, err = optionsOf(testkit.Work(t), g, state(9))
	if err != nil || printed.String() != "top\n9\n" {
		t.Errorf("got %q, %v", &printed, err)
	}
}

// atNine returns rules that run a line at heap 9, and are harmless elsewhere.
func atNine(line string) string { return moves("if p == 9:", "  "+line, "return [0]") }

func TestLimitsEndACallButNotTheGame(t *testing.T) {
	small := budget.Start(t.Context(), budget.Limits{Memory: 8 << 20})
	for name, c := range map[string]struct {
		line   string
		work   *budget.Work
		remedy fault.Remedy
		cause  error
	}{
		"many moves": {"return range(1 << 40)", small, fault.RaiseMemory, fault.Undecided},
		"memory":     {"x = [str(i) * 99 for i in range(1 << 30)]", small, fault.RaiseMemory, fault.Undecided},
		"giant list": {"x = list(range(1 << 60))", small, "", fault.Undecided},
		"cancelled": {
			"while True: pass", budget.Start(testkit.CancelledAfter(t, 3), budget.Limits{}), "", context.Canceled,
		},
	} {
		g := load(t, atNine(c.line))
		_, err := optionsOf(c.work, g, state(9))
		if fault.KindOf(err) != fault.Undecided || fault.RemedyOf(err) != c.remedy || !errors.Is(err, c.cause) {
			t.Errorf("%s: got %v, with the remedy %q", name, err, fault.RemedyOf(err))
		}
		if fault.PlaceOf(err).Line == 0 || !strings.Contains(fmt.Sprint(err), "position 9") {
			t.Errorf("%s: %v does not say where", name, err)
		}
		got, err := optionsOf(testkit.Work(t), g, state(8))
		if err != nil || got != "[[[0]]]" {
			t.Errorf("%s, afterwards: got %s, %v", name, got, err)
		}
	}
}

func TestAnEndlessLoopIsEnded(t *testing.T) {
	if testing.Short() {
		t.Skip("this runs a hundred million steps")
	}
	// The search for the shape meets the loop too, and must not take it for a refusal.
	g := load(t, moves("while p > 0: pass", "return len(p)"))
	_, err := optionsOf(testkit.Work(t), g, state(9))
	if g.Form().Shape != game.Limited || fault.KindOf(err) != fault.Undecided || fault.PlaceOf(err).Line != 2 {
		t.Errorf("got %+v and %v", g.Form(), err)
	}
}

func TestLoadingCanBeCancelled(t *testing.T) {
	for name, source := range map[string]string{
		"at the top": "while True: pass",
		// Cut short, this call would seem to accept a number, and the game would get the wrong shape.
		"in finding the shape": moves("for i in range(200): max(range(20000))", "a, b = p", "return []"),
	} {
		work := budget.Start(testkit.CancelledAfter(t, 0), budget.Limits{})
		g, err := Host{}.Load(work, fileName, source)
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v, %v", name, g, err)
		}
	}
}
