package solve_test

import (
	"fmt"
	"slices"
	"testing"

	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/solve"
	"example.com/takeaway/internal/testkit"
	"example.com/takeaway/internal/testkit/oracle"
)

func between(from, to int) solve.Range {
	return solve.Range{From: nat.FromInt(from), To: nat.FromInt(to)}
}

func losingStates(t *testing.T, g game.Game, r solve.Range, misere bool) (states []string) {
	t.Helper()
	_, err := new(solve.Solver).Losing(testkit.Work(t), g, r, misere, func(s game.State) bool {
		states = append(states, nat.Join(s, " "))
		return true
	})
	testkit.Check(t, err)
	return states
}

// plainLosing tries each state of a range that passes a test.
func plainLosing(
	plain *oracle.Oracle, g game.Game, r solve.Range, misere bool, keep func(game.State) bool,
) (states []string) {
	for state := range testkit.Tuples(max(g.Form().Heaps, 1), r.To.Clamp()) {
		inRange := r.From.AtMost(slices.MinFunc(state, nat.Nat.Cmp))
		if inRange && keep(state) && !plain.FirstWins(game.Alone(g, state), misere) {
			states = append(states, nat.Join(state, " "))
		}
	}
	return states
}

func anyOrder(game.State) bool       { return true }
func smallerFirst(s game.State) bool { return s[0].AtMost(s[1]) }

func TestLosingHeapsAgreeWithTheOracle(t *testing.T) {
	d, plain := seeded(4), oracle.New()
	for range rounds() {
		oneHeap := d.pick("nim", "ordered", "staircase", "moore:2")
		g := gameOf(t, d.pick(d.set(), d.set(), d.span(), d.hugeSet(), d.times(), d.endless(), oneHeap))
		r := between(d.IntN(2)*d.IntN(9), 40)
		if d.IntN(5) == 0 { // the oracle searches every sum that these split into
			g, r.To = gameOf(t, d.pick(d.splitting(), "lasker")), nat.New(11)
		}
		for _, misere := range conventions {
			got, want := losingStates(t, g, r, misere), plainLosing(plain, g, r, misere, anyOrder)
			if !slices.Equal(got, want) {
				t.Fatalf("%s, misère %t: got %v, want %v", g.Name(), misere, got, want)
			}
		}
	}
}

func TestLosingPairsAgreeWithTheOracle(t *testing.T) {
	lopsided := load(t, "def moves(p):\n  a, b = p\n  return [q for q in [(a-1, b), (a, b-2)] if min(q) >= 0]")
	for _, c := range []struct {
		game   game.Game
		listed func(game.State) bool
	}{
		{gameOf(t, "wythoff"), smallerFirst},
		{gameOf(t, "euclid"), smallerFirst},
		{rulesAlone{gameOf(t, "wythoff")}, smallerFirst},
		{lopsided, anyOrder},
	} {
		plain := oracle.New()
		for _, r := range []solve.Range{between(0, 15), between(1, 13), between(2, 9), between(4, 14)} {
			for _, misere := range conventions {
				got, want := losingStates(t, c.game, r, misere), plainLosing(plain, c.game, r, misere, c.listed)
				if !slices.Equal(got, want) {
					t.Errorf("%s %v, misère %t: got %q, want %q", c.game.Name(), r, misere, got, want)
				}
				both := r
				both.BothOrders = true
				got, want = losingStates(t, c.game, both, misere), plainLosing(plain, c.game, r, misere, anyOrder)
				slices.Sort(got) // they come in no set order
				slices.Sort(want)
				if !slices.Equal(got, want) {
					t.Errorf("%s %v, misère %t: got %q, want %q", c.game.Name(), both, misere, got, want)
				}
			}
		}
	}
}

func TestLosingStopsWhenAsked(t *testing.T) {
	for _, g := range []game.Game{gameOf(t, "wythoff"), gameOf(t, "euclid"), rulesAlone{gameOf(t, "wythoff")}} {
		for _, bothOrders := range []bool{false, true} {
			for wanted := 1; wanted <= 4; wanted++ {
				r, got := solve.Range{To: nat.New(12), BothOrders: bothOrders}, 0
				_, err := new(solve.Solver).Losing(testkit.Work(t), g, r, false, func(game.State) bool {
					got++
					return got < wanted
				})
				if err != nil || got != wanted {
					t.Errorf("%s %v: got %d pairs, %v; want %d", g.Name(), r, got, err, wanted)
				}
			}
		}
	}
}

func TestATableAgreesWithTheOracle(t *testing.T) {
	for _, g := range []game.Game{gameOf(t, "wythoff"), gameOf(t, "euclid"), rulesAlone{gameOf(t, "euclid")}} {
		const from, to = 3, 9
		plain, cells := oracle.New(), 0
		_, err := new(solve.Solver).Table(testkit.Work(t), g, between(from, to), func(a nat.Nat, row []nat.Nat) bool {
			for i, got := range row {
				cells++
				p := game.Alone(g, game.State{a, nat.FromInt(from + i)})
				if got.Clamp() != plain.Value(p) {
					t.Errorf("%v has value %v, want %d", p, got, plain.Value(p))
				}
			}
			return true
		})
		if err != nil || cells != (to-from+1)*(to-from+1) {
			t.Errorf("%s: got %d cells, %v", g.Name(), cells, err)
		}
	}
}

func TestTotalsAgreeWithValues(t *testing.T) {
	// The last two ranges cross the sizes at which a heap is replaced by a stand-in, and outgrows a word.
	for name, starts := range map[string][]string{
		".6": {"0", "77"}, "take:2,4,7": {"3"}, ".156": {"0", "2^60-5000", "2^64-5000"},
	} {
		for _, start := range starts {
			for _, more := range []uint64{0, 4095, 4096, 10_000} {
				g, from := gameOf(t, name), numberOf(t, start)
				r := solve.Range{From: from, To: from.Add(nat.New(more))}
				got, err := new(solve.Solver).Totals(testkit.Work(t), g, r)
				want := plainTotals(t, g, r)
				if err != nil || fmt.Sprint(got) != fmt.Sprint(want) {
					t.Errorf("%s from %s and %d more: got %v, %v; want %v", name, start, more, got, err, want)
				}
			}
		}
	}
}

func plainTotals(t *testing.T, g game.Game, r solve.Range) solve.Totals {
	totals := solve.Totals{LargestAt: r.From}
	basis, err := new(solve.Solver).Values(testkit.Work(t), g, r, func(v solve.HeapValue) bool {
		totals.Sum = totals.Sum.Add(v.Value)
		if totals.Largest.Less(v.Value) {
			totals.Largest, totals.LargestAt = v.Value, v.Heap
		}
		return true
	})
	testkit.Check(t, err)
	totals.Basis = basis
	return totals
}
