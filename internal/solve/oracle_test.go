package solve_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/solve"
	"example.com/takeaway/internal/testkit"
	"example.com/takeaway/internal/testkit/oracle"
)

// families make small random positions of each game.
var families = map[string]func(dice) string{
	"opening":   func(d dice) string { return d.times() + d.heap(45) },
	"mid-game":  func(d dice) string { return fmt.Sprintf("%s %d/%d", d.times(), d.IntN(45), d.IntN(50)) },
	"span":      func(d dice) string { return d.span() + d.heap(50) },
	"set":       func(d dice) string { return d.set() + d.heap(90) },
	"huge take": func(d dice) string { return d.hugeSet() + d.heap(50) },
	"several":   func(d dice) string { return d.set() + d.heaps(2, 3, 9) },
	"endless":   func(d dice) string { return d.endless() + d.heap(200) },
	"wythoff":   func(d dice) string { return "wythoff" + d.heaps(2, 2, 1+d.IntN(22)) },
	"euclid":    func(d dice) string { return "euclid" + d.heaps(2, 2, 1+d.IntN(90)) },
	"moore":     func(d dice) string { return d.moore() + d.heaps(1, 4, 1+d.IntN(4)) },
	"staircase": func(d dice) string { return "staircase" + d.heaps(1, 4, 3) },
	"lasker":    func(d dice) string { return "lasker" + d.heaps(1, 2, 7) },
	"splitting": func(d dice) string { return d.splitting() + d.heaps(1, 2, 8) },
	"sum":       func(d dice) string { return d.smallPart() + " + " + d.smallPart() },
	"nim":       func(d dice) string { return "nim" + d.heaps(1, 4, 5) },
	"ordered":   func(d dice) string { return "ordered" + d.heaps(1, 6, 3) },
}

func TestTheoremsAgreeWithTheOracle(t *testing.T) {
	for name, family := range families {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d, plain := seeded(3), oracle.New()
			var s solve.Solver
			for range rounds() {
				p := positionOf(t, family(d))
				checkAnswer(t, &s, plain, p, false)
				checkAnswer(t, &s, plain, p, true)
				checkLegal(t, p)
			}
		})
	}
}

func checkAnswer(t *testing.T, s *solve.Solver, plain *oracle.Oracle, p game.Position, misere bool) {
	t.Helper()
	a := answerOf(t, s, p, solve.Options{Misere: misere, All: true, Explain: true, Value: !misere})
	got, want := inWords(p, a.Plays), inWords(p, plain.WinningPlays(p, misere))
	if a.FirstWins != plain.FirstWins(p, misere) || !slices.Equal(got, want) {
		t.Fatalf("%v, misère %t: first wins = %t by %q, want %q", p, misere, a.FirstWins, got, want)
	}
	if !misere && a.Value.Clamp() != plain.Value(p) {
		t.Fatalf("%v has value %v, want %d", p, a.Value, plain.Value(p))
	}
	if a.Reason == "" || len(a.Explanation.Steps) == 0 {
		t.Fatalf("%v is not explained", p)
	}
}

func checkLegal(t *testing.T, p game.Position) {
	t.Helper()
	for _, play := range oracle.Plays(p) {
		standingStill := play
		standingStill.Left = []game.State{p[play.Part].States[play.State]}
		if !isLegal(t, p, play) || isLegal(t, p, standingStill) {
			t.Fatalf("%v: Legal is wrong about %v", p, play)
		}
	}
}

func TestSearchOfTheExamplesAgreesWithTheOracle(t *testing.T) {
	for name, box := range map[string]struct{ heaps, largest int }{
		"matches": {2, 7}, "fibonacci": {2, 7}, "wythoff": {2, 7}, "staircase": {3, 3}, "lasker": {2, 7},
	} {
		g, plain := load(t, exampleSource(t, name)), oracle.New()
		var s solve.Solver
		for heaps := range testkit.Tuples(box.heaps, box.largest) {
			for _, misere := range conventions {
				checkAnswer(t, &s, plain, game.Position{game.NewPart(g, heaps...)}, misere)
			}
		}
	}
}

func TestRingsAgreeWithTheOracle(t *testing.T) {
	d, plain := seeded(5), oracle.New()
	for range 500 {
		piles := strings.Fields(d.heaps(1, 6, 1+d.IntN(3)))
		ring := positionOf(t, "ring "+strings.Join(piles, " "))
		for _, misere := range conventions {
			starts := answerOf(t, new(solve.Solver), ring, solve.Options{Misere: misere}).Starts
			for i := range piles {
				row := positionOf(t, "ordered "+strings.Join(slices.Concat(piles[i:], piles[:i]), " "))
				var take nat.Nat
				for _, play := range plain.WinningPlays(row, misere) {
					take = play.Take
				}
				if starts[i].FirstWins != plain.FirstWins(row, misere) || !starts[i].Take.Equal(take) {
					t.Fatalf("%v, misère %t, start %d: got %+v", ring, misere, i, starts[i])
				}
			}
		}
	}
}
