package solve_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/notation"
	"example.com/takeaway/internal/solve"
	"example.com/takeaway/internal/testkit"
	"example.com/takeaway/internal/testkit/oracle"
)

type dice struct{ *rand.Rand }

func (d dice) heaps(least, most, largest int) string {
	var text strings.Builder
	for range least + d.IntN(most-least+1) {
		fmt.Fprint(&text, " ", d.IntN(largest+1))
	}
	return text.String()
}

func (d dice) pick(words ...string) string { return words[d.IntN(len(words))] }

func (d dice) set() string {
	takes := []string{fmt.Sprint(1 + d.IntN(9))}
	for range d.IntN(4) {
		lo := 1 + d.IntN(12)
		takes = append(takes, fmt.Sprintf("%d-%d", lo, lo+d.IntN(3)*d.IntN(3)))
	}
	return "take:" + strings.Join(takes, ",")
}

func (d dice) times() string {
	return d.pick("fibonacci", "fibonacci", "times:1", "times:3/2", "times:1.99", "times:9/4", "times:5/2", "times:3", "times:22/7", "times:10", "times:10^30")
}

func (d dice) endless() string {
	return "take:" + d.pick("squares", "primes", "fibonacci", "powers-of-2")
}

func (d dice) splitting() string {
	return d.pick("grundy", "kayles", fmt.Sprintf("%s.%03o", d.pick("", "", "4"), d.IntN(512)), fmt.Sprintf(".%02o", d.IntN(64)))
}

func (d dice) smallPart() string {
	return d.pick(d.times()+d.heaps(1, 2, 6), d.set()+d.heaps(1, 1, 9), d.endless()+d.heaps(1, 1, 9), d.splitting()+d.heaps(1, 1, 6),
		"nim"+d.heaps(1, 1, 9), "ordered"+d.heaps(1, 3, 3), "wythoff"+d.heaps(2, 2, 4), "euclid"+d.heaps(2, 2, 12),
		"moore:2"+d.heaps(2, 4, 2), "staircase"+d.heaps(2, 3, 2), "lasker"+d.heaps(1, 1, 5))
}

var conventions = []bool{false, true}

// families make small random positions of each game.
var families = map[string]func(dice) string{
	"opening":  func(d dice) string { return d.times() + d.heaps(1, 1, 45) },
	"mid-game": func(d dice) string { return fmt.Sprintf("%s %d/%d", d.times(), d.IntN(45), d.IntN(50)) },
	"span": func(d dice) string {
		a := 1 + d.IntN(5)
		return fmt.Sprintf("take:%d-%d", a, a+d.IntN(7)) + d.heaps(1, 1, 50)
	},
	"set":       func(d dice) string { return d.set() + d.heaps(1, 1, 90) },
	"huge take": func(d dice) string { return d.set() + d.pick(",5000", ",10^30", ",20-10^30") + d.heaps(1, 1, 50) },
	"several":   func(d dice) string { return d.set() + d.heaps(2, 3, 9) },
	"endless":   func(d dice) string { return d.endless() + d.heaps(1, 1, 200) },
	"wythoff":   func(d dice) string { return "wythoff" + d.heaps(2, 2, 1+d.IntN(22)) },
	"euclid":    func(d dice) string { return "euclid" + d.heaps(2, 2, 1+d.IntN(90)) },
	"moore": func(d dice) string {
		return d.pick("moore:1", "moore:2", "moore:2", "moore:3", "moore:9") + d.heaps(1, 4, 1+d.IntN(4))
	},
	"staircase": func(d dice) string { return "staircase" + d.heaps(1, 4, 3) },
	"lasker":    func(d dice) string { return "lasker" + d.heaps(1, 2, 7) },
	"splitting": func(d dice) string { return d.splitting() + d.heaps(1, 2, 8) },
	"sum":       func(d dice) string { return d.smallPart() + " + " + d.smallPart() },
	"nim":       func(d dice) string { return "nim" + d.heaps(1, 4, 5) },
	"ordered":   func(d dice) string { return "ordered" + d.heaps(1, 6, 3) },
}

func mustParse(t testing.TB, text string) game.Position {
	t.Helper()
	p, err := notation.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func isLegal(t *testing.T, g game.Game, state game.State, m game.Move) bool {
	t.Helper()
	legal, err := g.Legal(testkit.Work(t), state, m)
	if err != nil {
		t.Fatal(err)
	}
	return legal
}

func results(p game.Position, plays []game.Play) (texts []string) {
	for _, play := range plays {
		texts = append(texts, p.Describe(play, nat.Nat.String)+" -> "+p.After(play).String())
	}
	return texts
}

func TestTheoremsAgreeWithExhaustiveSearch(t *testing.T) {
	for name, family := range families {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d, search := dice{rand.New(rand.NewPCG(3, 3))}, oracle.New()
			var s solve.Solver
			for range rounds() {
				p := mustParse(t, family(d))
				for _, misere := range conventions {
					checkAgainstSearch(t, &s, search, p, misere)
				}
			}
		})
	}
}

func checkAgainstSearch(t *testing.T, s *solve.Solver, search *oracle.Oracle, p game.Position, misere bool) {
	t.Helper()
	a, err := s.Solve(testkit.Work(t), p, solve.Options{Misere: misere, All: true, Explain: true, Value: !misere})
	if err != nil {
		t.Fatalf("%v, misère %t: %v", p, misere, err)
	}
	got, want := results(p, a.Plays), results(p, search.WinningPlays(p, misere))
	if a.FirstWins != search.FirstWins(p, misere) || !slices.Equal(got, want) {
		t.Fatalf("%v, misère %t: first wins = %t by %q, want %q", p, misere, a.FirstWins, got, want)
	}
	if !misere && a.Value.Clamp() != search.Value(p) {
		t.Fatalf("%v has value %v, want %d", p, a.Value, search.Value(p))
	}
	if a.Reason == "" || len(a.Explanation.Steps) == 0 {
		t.Fatalf("%v is not explained", p)
	}
	for _, play := range oracle.Plays(p) {
		rules, state := p[play.Part].Game, p[play.Part].States[play.State]
		standingStill := play.Move
		standingStill.Left = []game.State{state}
		if !isLegal(t, rules, state, play.Move) || isLegal(t, rules, state, standingStill) {
			t.Fatalf("%v: Legal is wrong about %v", p, play)
		}
	}
}

func TestLosingHeapsAgreeWithExhaustiveSearch(t *testing.T) {
	d, search := dice{rand.New(rand.NewPCG(4, 4))}, oracle.New()
	for range 60 {
		rules := mustParse(t, d.pick(d.set(), d.set(), d.times(), d.endless(), "nim", "ordered")+" 0")[0].Game
		for _, misere := range conventions {
			var got, want []int
			from := d.IntN(2) * d.IntN(9)
			for n := from; n <= 40; n++ {
				if !search.FirstWins(game.Position{game.NewPart(rules, nat.FromInt(n))}, misere) {
					want = append(want, n)
				}
			}
			_, err := new(solve.Solver).Losing(testkit.Work(t), rules, solve.Range{From: nat.FromInt(from), To: nat.New(40)}, misere, func(s game.State) bool {
				got = append(got, s[0].Clamp())
				return true
			})
			if err != nil || !slices.Equal(got, want) {
				t.Fatalf("%s, misère %t: got %v, %v; want %v", rules.Name(), misere, got, err, want)
			}
		}
	}
}

func TestRingsAgreeWithExhaustiveSearch(t *testing.T) {
	d, search := dice{rand.New(rand.NewPCG(5, 5))}, oracle.New()
	for range 500 {
		piles := strings.Fields(d.heaps(1, 6, 1+d.IntN(3)))
		for _, misere := range conventions {
			a, err := new(solve.Solver).Solve(testkit.Work(t), mustParse(t, "ring "+strings.Join(piles, " ")), solve.Options{Misere: misere})
			if err != nil {
				t.Fatal(err)
			}
			for i, start := range a.Starts {
				row := mustParse(t, "ordered "+strings.Join(slices.Concat(piles[i:], piles[:i]), " "))
				var take nat.Nat
				if plays := search.WinningPlays(row, misere); len(plays) > 0 {
					take = plays[0].Take
				}
				if start.FirstWins != search.FirstWins(row, misere) || !start.Take.Equal(take) {
					t.Fatalf("ring %v, misère %t, start %d: got %+v", piles, misere, i, start)
				}
			}
		}
	}
}

func rounds() int {
	if testing.Short() {
		return 15
	}
	return 150
}

// A formula must give the least value that no move reaches, and MovesTo just the
// moves that reach a value. This goes to heaps that the oracle cannot search.
func TestValuesObeyTheirDefinition(t *testing.T) {
	d := dice{rand.New(rand.NewPCG(8, 8))}
	for range 2 * rounds() {
		p := mustParse(t, d.pick("lasker"+d.heaps(1, 1, 300), "euclid"+d.heaps(2, 2, 5000), "euclid 1189 2871", "moore:2"+d.heaps(2, 3, 14), "moore:3"+d.heaps(4, 4, 5),
			"kayles"+d.heaps(1, 1, 2000), ".4"+d.heaps(1, 1, 900), "take:primes"+d.heaps(1, 1, 3000), "wythoff"+d.heaps(2, 2, 150), "staircase"+d.heaps(3, 6, 20)))
		var s solve.Solver
		valueOf := func(p game.Position) (sum int) {
			for _, state := range p[0].States {
				value, _, err := s.Value(testkit.Work(t), p[0].Game, state)
				if err != nil {
					t.Fatal(err)
				}
				sum ^= value.Clamp()
			}
			return sum
		}
		own, reaching := valueOf(p), map[int][]game.Play{}
		for _, play := range oracle.Plays(p) {
			value := valueOf(p.After(play))
			reaching[value] = append(reaching[value], play)
		}
		for value := range own + 1 {
			if (len(reaching[value]) == 0) != (value == own) {
				t.Fatalf("%v has value %d, but %d moves reach %d", p, own, len(reaching[value]), value)
			}
		}
		wanted := d.IntN(own + 4)
		a, err := s.Solve(testkit.Work(t), append(p, mustParse(t, fmt.Sprint("nim ", wanted))...), solve.Options{All: true})
		if err != nil {
			t.Fatal(err)
		}
		got := slices.DeleteFunc(a.Plays, func(play game.Play) bool { return play.Part == 1 })
		if !slices.Equal(results(p, got), results(p, reaching[wanted])) {
			t.Fatalf("%v to value %d: got %q", p, wanted, results(p, got))
		}
	}
}
