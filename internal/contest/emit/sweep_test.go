package emit

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/contest"
	"example.com/takeaway/internal/contest/gen"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/script"
	"example.com/takeaway/internal/solve"
	"example.com/takeaway/internal/testkit"
)

// The ways to lay heaps out: a line of the input, and then which of it are the heaps.
var (
	single = [][2]string{{"n", "n"}}
	pairs  = [][2]string{{"a b", "a b"}, {"a b", "b a"}}
	lists  = [][2]string{{"l a[l]", "a"}, {"l a[l]", "a[1:]"}, {"n l a[l]", "a n"}, {"a b n", "a b n"}}
	sums   = slices.Concat(single, single, single, lists)
)

// The upper limits on heaps. The judge's time decides which a game gets.
var (
	small = []string{"3", "40", "300"}
	large = []string{"3", "1000", "10^9", "2000000000000000000"}
	wide  = []string{"10^40"}
)

// theme is what a setter starts from. The rest of a declaration is drawn at random.
type theme struct {
	game       string
	layouts    [][2]string
	largest    []string
	hasMisere  bool   // emit can write some problem of its misère play
	parameters string // their line of the input
	limits     map[string]string
}

var themes = []theme{
	{game: "nim", layouts: sums, largest: large, hasMisere: true},
	{game: "nim", layouts: lists, largest: large, hasMisere: true},
	{game: "take:1-3", layouts: sums, largest: large, hasMisere: true},
	{game: "take:1-6", layouts: single, largest: wide, hasMisere: true},
	{game: "take:3-7", layouts: single, largest: wide, hasMisere: true},
	{game: "take:2-5", layouts: sums, largest: large, hasMisere: true},
	{game: "take:3,8", layouts: sums, largest: large, hasMisere: true},
	{game: "take:1,2,6", layouts: sums, largest: large, hasMisere: true},
	{game: "take:2,4,7", layouts: sums, largest: large, hasMisere: true},
	{game: "take:powers-of-2", layouts: sums, largest: slices.Concat(large, wide), hasMisere: true},
	{game: "take:squares", layouts: sums, largest: small, hasMisere: true},
	{game: "take:squares", layouts: single, largest: []string{"25000"}},
	{game: "kayles", layouts: sums, largest: large},
	{game: "lasker", layouts: sums, largest: large},
	{game: "grundy", layouts: sums, largest: small},
	{game: "fibonacci", layouts: single, largest: large, hasMisere: true},
	{game: "fibonacci", layouts: lists, largest: small},
	{game: "times:7/2", layouts: single, largest: large, hasMisere: true},
	{game: "wythoff", layouts: pairs, largest: large, hasMisere: true},
	{game: "euclid", layouts: pairs, largest: large, hasMisere: true},
	{game: "ordered", layouts: lists, largest: large, hasMisere: true},
	{game: "ring", layouts: lists, largest: []string{"1", "2", "10^9"}, hasMisere: true},
	{game: "staircase", layouts: lists, largest: large},
	{game: "moore:2", layouts: lists, largest: small, hasMisere: true},
	{game: "odd.star", layouts: sums, largest: small, hasMisere: true},
	{game: "halves.star", layouts: sums, largest: small},
	{
		game: "take:1-{k}", layouts: sums, largest: large, hasMisere: true,
		parameters: "k", limits: map[string]string{"k": "1..10^18"},
	},
	{
		game: "take:{j}-{k}", layouts: sums, largest: large, hasMisere: true,
		parameters: "j k", limits: map[string]string{"j": "1..9", "k": "j..99"},
	},
	{
		game: "take:1,2,{k}", layouts: sums, largest: large, hasMisere: true,
		parameters: "k", limits: map[string]string{"k": "1..30"},
	},
	{
		game: "take:{s}", layouts: sums, largest: small, hasMisere: true,
		parameters: "k s[k]", limits: map[string]string{"k": "1..4", "s": "1..50"},
	},
	{
		game: "take:2,{s}", layouts: single, largest: []string{"10^18"}, hasMisere: true,
		parameters: "k s[k]", limits: map[string]string{"k": "0..3", "s": "1..9"},
	},
	{
		game: "times:{k}/{j}", layouts: single, largest: large, hasMisere: true,
		parameters: "j k", limits: map[string]string{"j": "1..4", "k": "j..12"},
	},
	{
		game: "moore:{k}", layouts: lists, largest: small, hasMisere: true,
		parameters: "k", limits: map[string]string{"k": "1..4"},
	},
}

var rulesFiles = map[string]string{
	"odd.star":    "def moves(n):\n    return [n - t for t in (1, 3, 8) if t <= n]\n",
	"halves.star": "def moves(n):\n    return [n - 1, parts(n // 2, n // 3)] if n else []\n",
}

// setter draws declarations.
type setter struct{ *rand.Rand }

func pick[T any](s setter, choices ...T) T { return choices[s.IntN(len(choices))] }

func (s setter) oneIn(n int) bool { return s.IntN(n) == 0 }

// declare returns a declaration that may be invalid, or more than emit can write.
func (s setter) declare(about theme, misere bool) contest.Spec {
	layout, largest := pick(s, about.layouts...), pick(s, about.largest...)
	spec := contest.Spec{
		ID: about.game, Game: about.game, Misere: misere, Heaps: layout[1],
		Cases:  pick(s, contest.One, contest.Counted, contest.UntilEOF, contest.UntilZero),
		Limits: map[string]string{"cases": "1..25"},
		First:  s.answer("win", "case", "count", "value", "take", "heap", "heaps"),
		Second: s.answer("lose", "case", "count", "value"),
		Each:   layout == single[0] && slices.Contains(small, largest) && s.oneIn(3),
		Joined: s.oneIn(4),
	}
	spec.AnyMove = !spec.Each && !spec.Joined && s.oneIn(4)
	if about.parameters != "" {
		spec.Input = []string{about.parameters}
		maps.Copy(spec.Limits, about.limits)
	}
	for _, field := range strings.Fields(layout[0]) {
		spec.Limits[field[:1]] = pick(s, "0..", "1..") + largest
	}
	if strings.Contains(layout[0], "[l]") {
		spec.Limits["l"] = pick(s, "0..5", "1..5")
	}
	s.addLines(&spec, layout[0])
	return spec
}

// addLines ends the input with the line of the heaps, which may be repeated, and perhaps with what plays no part.
func (s setter) addLines(spec *contest.Spec, heapLine string) {
	if s.oneIn(3) {
		unused := pick(s, "i", "_", "heap", "class", "y1", "len") // each means something in some language
		spec.Limits[unused] = "0..3"
		heapLine = pick(s, unused+" "+heapLine, heapLine+" "+unused)
		if s.oneIn(2) {
			spec.Limits["out"] = "0..9"
			heapLine += " out[" + unused + "]"
		}
	}
	switch s.IntN(6) {
	case 0, 1:
		spec.Limits["rows"] = pick(s, "0..4", "1..4")
		spec.Input = append(spec.Input, "rows", "rows * "+heapLine)
	case 2:
		spec.Limits["rows"], spec.Limits["x"] = "0..4", "0..9"
		spec.Input = append(spec.Input, heapLine, "rows", "rows * x")
	default:
		spec.Input = append(spec.Input, heapLine)
	}
}

func (s setter) answer(word string, placeholders ...string) string {
	for _, name := range placeholders {
		if s.oneIn(3) {
			word += pick(s, " ", "\n", ` "%d\??/ `) + "{" + name + "}"
		}
	}
	return word
}

func compile(t *testing.T, spec contest.Spec) (*contest.Problem, error) {
	return contest.Compile(spec, func(name string) (game.Game, error) {
		return script.Host{}.Load(testkit.Work(t), name, rulesFiles[name])
	})
}

// writable draws declarations until emit accepts one. Each refusal must be one that it documents.
func (s setter) writable(t *testing.T, about theme, misere bool) *contest.Problem {
	t.Helper()
	for range 1000 {
		p, err := compile(t, s.declare(about, misere))
		if errors.Is(err, fault.Invalid) {
			continue
		}
		if err != nil {
			t.Fatal(err)
		}
		_, err = Solution(testkit.Work(t), p, "go")
		if err == nil {
			return p
		}
		if !errors.Is(err, errNoPattern) && !errors.Is(err, errNoMoves) && !errors.Is(err, fault.TooLarge) {
			t.Fatalf("%v\n%#v", err, p.Spec)
		}
	}
	t.Fatalf("emit accepts no problem of %s with misere = %t", about.game, misere)
	return nil
}

// featuresOf says which parts of emit a problem uses.
func featuresOf(p *contest.Problem) map[string]bool {
	features := map[string]bool{
		"each":                 p.Each,
		"joined":               p.Joined,
		"any_move":             p.AnyMove,
		"[1:]":                 p.SkipFirst,
		"repeated heaps":       p.HeapsInRow(),
		"an unused row":        p.RowCount >= 0 && !p.HeapsInRow(),
		"an unused list":       p.Limits["out"] != "",
		"a ring's empty piles": solve.HasStarts(p.Rules) && p.Fields[p.HeapFields[0]].Lo.Value.IsZero(),
	}
	for _, cases := range []string{contest.One, contest.Counted, contest.UntilEOF, contest.UntilZero} {
		features[cases] = p.Cases == cases
	}
	for _, name := range []string{"case", "count", "value", "take", "heap", "heaps"} {
		features["{"+name+"} of one heap"] = p.Says(name) && p.SingleHeap()
		features["{"+name+"} of several"] = p.Says(name) && !p.SingleHeap()
	}
	return features
}

// sweep returns a problem for each theme and convention.
func sweep(t *testing.T, seed uint64) (problems []*contest.Problem) {
	t.Helper()
	for i, about := range themes {
		s := setter{rand.New(rand.NewPCG(seed, uint64(i)))}
		problems = append(problems, s.writable(t, about, false))
		if about.hasMisere {
			problems = append(problems, s.writable(t, about, true))
		}
	}
	return problems
}

const sweepSeed = 4

// A change of the seed or of the themes must not quietly drop a part of emit from the sweep.
func TestTheSweepUsesEveryFeature(t *testing.T) {
	t.Parallel()
	isUsed := map[string]bool{}
	for _, p := range sweep(t, sweepSeed) {
		for feature, used := range featuresOf(p) {
			isUsed[feature] = isUsed[feature] || used
		}
	}
	for feature, used := range isUsed {
		if !used {
			t.Errorf("no problem has %s", feature)
		}
	}
}

func TestSettersProblemsAgreeWithTheJudge(t *testing.T) {
	t.Parallel()
	problems := sweep(t, sweepSeed)
	solutions := solutionsOf(t, problems)
	for i, p := range problems {
		t.Run(fmt.Sprint(i, " ", p.Game), func(t *testing.T) {
			t.Parallel()
			t.Logf("%#v", p.Spec)
			judge, generator := &contest.Judge{Problem: p}, gen.New(p, 1)
			for index, kind := range sweptKinds(p) {
				test, err := generator.Make(testkit.Work(t), index, kind)
				if err != nil {
					t.Fatal(err)
				}
				mustAccept(t, judge, test, solutions[i])
			}
		})
	}
}

// sweptKinds returns the kind of each test. Where a test is one case, it takes more of them.
func sweptKinds(p *contest.Problem) []string {
	switch {
	case testing.Short():
		return []string{"random"}
	case p.Cases == contest.One:
		return slices.Repeat(gen.Kinds, 4)
	}
	return slices.Concat(gen.Kinds, []string{"random"})
}
