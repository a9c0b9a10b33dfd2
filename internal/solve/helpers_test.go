package solve_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/builtin"
	"example.com/takeaway/internal/game/notation"
	"example.com/takeaway/internal/game/script"
	"example.com/takeaway/internal/solve"
	"example.com/takeaway/internal/testkit"
)

var (
	conventions = []bool{false, true}
	allSubjects = []claim.Subject{claim.Values, claim.Outcomes, claim.MisereOutcomes}
)

func positionOf(t testing.TB, text string) game.Position {
	t.Helper()
	p, err := notation.Parse(text)
	testkit.Check(t, err)
	return p
}

func gameOf(t testing.TB, name string) game.Game {
	t.Helper()
	g, err := new(notation.Parser).Game(name)
	testkit.Check(t, err)
	return g
}

func withHeaps(t testing.TB, g game.Game, heaps string) game.Position {
	t.Helper()
	part, err := notation.ParseHeaps(g, heaps)
	testkit.Check(t, err)
	return game.Position{part}
}

func numberOf(t testing.TB, text string) nat.Nat {
	t.Helper()
	n, err := nat.Parse(text)
	testkit.Check(t, err)
	return n
}

func exampleSource(t testing.TB, name string) string {
	return strings.Join(testkit.Lines(t, "examples/"+name+".star"), "\n")
}

func load(t testing.TB, source string) game.Game {
	t.Helper()
	g, err := script.Host{}.Load(testkit.Work(t), "test.star", source)
	testkit.Check(t, err)
	return g
}

// rulesAlone is a game that offers nothing but its moves, as a user's does.
type rulesAlone struct{ game.Game }

func (g rulesAlone) Name() string { return "own-" + g.Game.Name() }

// splits reports whether a game's moves split heaps. Its misère play is then a search of whole
// sums, as is all that the oracle does with it, so only small heaps can be tried.
func splits(g game.Game) bool {
	_, isOctal := g.(game.Coded)
	return isOctal || g == builtin.Lasker
}

func withReach(t testing.TB, reach int) *budget.Work {
	return budget.Start(t.Context(), budget.Limits{Reach: reach})
}

func answerOf(t testing.TB, s *solve.Solver, p game.Position, o solve.Options) *solve.Answer {
	t.Helper()
	a, err := s.Solve(testkit.Work(t), p, o)
	if err != nil {
		t.Fatalf("%v, %+v: %v", p, o, err)
	}
	return a
}

func isLegal(t *testing.T, p game.Position, play game.Play) bool {
	t.Helper()
	part := p[play.Part]
	legal, err := part.Game.Legal(testkit.Work(t), part.States[play.State], play.Move)
	testkit.Check(t, err)
	return legal
}

// inWords writes each play with what it leaves, so that lists of them can be compared.
func inWords(p game.Position, plays []game.Play) (texts []string) {
	for _, play := range plays {
		texts = append(texts, p.Describe(play, nat.Nat.String)+" -> "+p.After(play).String())
	}
	return texts
}

func rounds() int {
	if testing.Short() {
		return 15
	}
	return 150
}

// dice write random games and heaps.
type dice struct{ *rand.Rand }

func seeded(seed uint64) dice { return dice{rand.New(rand.NewPCG(seed, seed))} }

func (d dice) pick(words ...string) string { return words[d.IntN(len(words))] }

// heaps returns from least to most heaps, each with a space before it.
func (d dice) heaps(least, most, largest int) string {
	var text strings.Builder
	for range least + d.IntN(most-least+1) {
		fmt.Fprint(&text, " ", d.IntN(largest+1))
	}
	return text.String()
}

func (d dice) heap(largest int) string { return d.heaps(1, 1, largest) }

func (d dice) set() string {
	takes := []string{fmt.Sprint(1 + d.IntN(9))}
	for range d.IntN(4) {
		lo := 1 + d.IntN(12)
		takes = append(takes, fmt.Sprintf("%d-%d", lo, lo+d.IntN(3)*d.IntN(3)))
	}
	return "take:" + strings.Join(takes, ",")
}

func (d dice) span() string {
	lo := 1 + d.IntN(5)
	return fmt.Sprintf("take:%d-%d", lo, lo+d.IntN(7))
}

func (d dice) hugeSet() string { return d.set() + d.pick(",5000", ",10^30", ",20-10^30") }

func (d dice) endless() string {
	return "take:" + d.pick("squares", "primes", "fibonacci", "powers-of-2")
}

func (d dice) times() string {
	return d.pick("fibonacci", "fibonacci", "times:1", "times:3/2", "times:1.99", "times:9/4", "times:5/2",
		"times:3", "times:22/7", "times:10", "times:10^30")
}

func (d dice) moore() string { return "moore:" + d.pick("1", "2", "2", "3", "9") }

func (d dice) splitting() string {
	threeDigits := fmt.Sprintf("%s.%03o", d.pick("", "", "4"), d.IntN(512))
	return d.pick("grundy", "kayles", threeDigits, fmt.Sprintf(".%02o", d.IntN(64)))
}

func (d dice) smallPart() string {
	return d.pick(
		d.times()+d.heaps(1, 2, 6),
		d.set()+d.heap(9),
		d.endless()+d.heap(9),
		d.splitting()+d.heap(6),
		"nim"+d.heap(9),
		"ordered"+d.heaps(1, 3, 3),
		"wythoff"+d.heaps(2, 2, 4),
		"euclid"+d.heaps(2, 2, 12),
		"moore:2"+d.heaps(2, 4, 2),
		"staircase"+d.heaps(2, 3, 2),
		"lasker"+d.heap(5))
}
