package solve_test

import (
	"slices"
	"strings"
	"testing"

	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/solve"
	"example.com/takeaway/internal/testkit"
)

func checkPeriod(t *testing.T, name, preperiod, period string) {
	t.Helper()
	got, err := new(solve.Solver).Period(testkit.Work(t), gameOf(t, name), claim.Values)
	if err != nil || got.Preperiod.String() != preperiod || got.Period.String() != period {
		t.Errorf("%s: got %+v, %v; want period %s from %s", name, got, err, period, preperiod)
	}
}

func TestLongSubtractionPeriods(t *testing.T) {
	for _, row := range testkit.Table(t, "subtraction.tsv") {
		checkPeriod(t, "take:"+row[0], row[1], row[2])
	}
}

func TestPublishedOctalPeriods(t *testing.T) {
	t.Parallel()
	for _, row := range testkit.Table(t, "periods.tsv") {
		code, preperiod, period := row[0], row[1], row[2]
		isLate := len(preperiod) > 4
		if code == ".454" || isLate && testing.Short() { // .454 needs 443 million heaps
			continue
		}
		checkPeriod(t, code, preperiod, period)
	}
}

func TestPublishedRecords(t *testing.T) {
	if testing.Short() {
		t.Skip("these runs take seconds")
	}
	t.Parallel()
	for _, row := range testkit.Table(t, "records.tsv") {
		g, heaps, want := gameOf(t, row[0]), solve.Range{To: numberOf(t, row[1])}, strings.Join(row[2:], " ")
		got, err := new(solve.Solver).Totals(testkit.Work(t), g, heaps)
		if err != nil || nat.Join([]nat.Nat{got.Largest, got.LargestAt, got.Sum}, " ") != want {
			t.Errorf("%v: got %+v, %v", row, got, err)
		}
	}
}

func TestPublishedSequences(t *testing.T) {
	for _, row := range testkit.Table(t, "sequences.tsv") {
		name, subject, from, want, source := row[0], row[1], numberOf(t, row[2]), strings.Split(row[3], ","), row[4]
		var got []string
		switch {
		case subject == "losing":
			last := numberOf(t, strings.Fields(want[len(want)-1])[0])
			// Twice the lower heap of a pair is above its upper one.
			got = losingStates(t, gameOf(t, name), solve.Range{From: from, To: last.Lsh(1)}, false)
		case name == "wythoff":
			got = antidiagonals(t, gameOf(t, name), len(want))
		default:
			got = valuesOf(t, gameOf(t, name), solve.Range{From: from, To: from.Add(nat.FromInt(len(want)))})
		}
		if !slices.Equal(got[:min(len(got), len(want))], want) {
			t.Errorf("%s %s (%s): got %v", name, subject, source, got)
		}
	}
}

func valuesOf(t *testing.T, g game.Game, r solve.Range) (values []string) {
	_, err := new(solve.Solver).Values(testkit.Work(t), g, r, func(v solve.HeapValue) bool {
		values = append(values, v.Value.String())
		return true
	})
	testkit.Check(t, err)
	return values
}

// antidiagonals returns at least so many values of a game of two heaps, by the rising sum of the heaps.
func antidiagonals(t *testing.T, g game.Game, count int) (values []string) {
	var s solve.Solver
	for sum := 0; len(values) < count; sum++ {
		for a := range sum + 1 {
			value, _, err := s.Value(testkit.Work(t), g, testkit.Tuple(a, sum-a))
			testkit.Check(t, err)
			values = append(values, value.String())
		}
	}
	return values
}
