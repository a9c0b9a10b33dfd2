package row

import (
	"context"
	"errors"
	"slices"
	"testing"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/testkit"
)

// options returns the rows one move away, by rising take.
func options(piles nat.Tuple) (rows []nat.Tuple) {
	first := slices.IndexFunc(piles, func(pile nat.Nat) bool { return !pile.IsZero() })
	if first < 0 {
		return nil
	}
	for left := piles[first].Clamp() - 1; left >= 0; left-- {
		rows = append(rows, piles.With(first, nat.FromInt(left)))
	}
	return rows
}

func winningTakes(piles nat.Tuple, misere bool) (takes []int, firstWins bool) {
	rows := options(piles)
	for i, left := range rows {
		_, opponentWins := winningTakes(left, misere)
		if !opponentWins {
			takes = append(takes, i+1)
		}
	}
	return takes, len(takes) > 0 || misere && len(rows) == 0
}

func leastMissing(values []int) (value int) {
	for slices.Contains(values, value) {
		value++
	}
	return value
}

func plainValue(piles nat.Tuple) int {
	var reached []int
	for _, left := range options(piles) {
		reached = append(reached, plainValue(left))
	}
	return leastMissing(reached)
}

func TestRowsAgreeWithPlainSearch(t *testing.T) {
	for piles := range testkit.Tuples(4, 3) {
		if Value(piles).Clamp() != plainValue(piles) {
			t.Errorf("%v has value %v, want %d", piles, Value(piles), plainValue(piles))
		}
		for _, misere := range []bool{false, true} {
			_, want := winningTakes(piles, misere)
			if LeadOf(piles).Wins(misere) != want {
				t.Errorf("%v, misère %t: the first player should win: %t", piles, misere, want)
			}
		}
	}
}

func TestEachStartOfARingIsARow(t *testing.T) {
	for length, largest := range []int{0, 4, 4, 3, 3, 2} {
		for piles := range testkit.Tuples(length, largest) {
			checkRing(t, piles, false)
			checkRing(t, piles, true)
		}
	}
}

func checkRing(t *testing.T, piles nat.Tuple, misere bool) {
	unvisited := len(piles)
	Ring(piles, misere, func(pile int, got Start) {
		unvisited--
		row := slices.Concat(piles[pile:], piles[:pile])
		takes, firstWins := winningTakes(row, misere)
		takes = append(takes, 0)
		isRight := got.FirstWins == firstWins && got.Take.Clamp() == takes[0] && got.Lead == LeadOf(row)
		if pile != unvisited || !isRight || len(takes) > 2 {
			t.Errorf("ring %v, misère %t, pile %d: got %+v, want the takes %v", piles, misere, pile, got, takes)
		}
	})
	if unvisited != 0 {
		t.Errorf("ring %v: %d piles were not visited", piles, unvisited)
	}
}

func TestTheQuotientsThatAreLeftOutDoNotMatter(t *testing.T) {
	for pair := range testkit.Tuples(2, 150) {
		var all nat.Tuple
		smaller, larger := nat.Min(pair[0], pair[1]), pair.Largest()
		for !smaller.IsZero() {
			all = append(all, larger.Div(smaller))
			smaller, larger = larger.Mod(smaller), smaller
		}
		got, err := Quotients(testkit.Work(t), pair[0], pair[1])
		testkit.Check(t, err)
		if !got.Equal(all[:len(got)]) || !Value(got).Equal(Value(all)) || LeadOf(got) != LeadOf(all) {
			t.Fatalf("%v: got %v of %v", pair, got, all)
		}
	}
}

func TestQuotientsCanBeStopped(t *testing.T) {
	// Every quotient of two Fibonacci numbers is 1, so none can be left out.
	work := budget.Start(testkit.CancelledAfter(t, 5), budget.Limits{})
	_, err := Quotients(work, nat.New(6765), nat.New(10946))
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
