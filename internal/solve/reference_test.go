package solve_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/notation"
	"example.com/takeaway/internal/solve"
	"example.com/takeaway/internal/testkit"
)

func checkPeriod(t *testing.T, name, preperiod, period string) {
	t.Helper()
	p, err := new(solve.Solver).Period(testkit.Work(t), mustParse(t, name+" 0")[0].Game, claim.Values)
	if err != nil || p.Preperiod.String() != preperiod || p.Period.String() != period {
		t.Errorf("%s: period %v from %v (error: %v), want %s from %s", name, p.Period, p.Preperiod, err, period, preperiod)
	}
}

func TestLongSubtractionPeriods(t *testing.T) {
	for _, row := range testkit.Table(t, "subtraction.tsv") {
		checkPeriod(t, "take:"+row[0], row[1], row[2])
	}
}

// No search reaches these heaps, but the definition still binds: a winning move
// must be legal and leave a loss, and the first tries from a loss must leave wins.
func TestAnswersAreConsistentAcrossWordEdges(t *testing.T) {
	var s solve.Solver
	answer := func(p game.Position) *solve.Answer {
		a, err := s.Solve(testkit.Work(t), p, solve.Options{All: true, MaxMoves: 4})
		if err != nil {
			t.Fatal(err)
		}
		return a
	}
	forms := []string{"fibonacci %v", "fibonacci %v/7", "times:5/2 %v", "times:1.5 %v", "take:3-10^19 %v", "take:2,4,7 %v 5", "take:1,3,10^400 %v", "nim %v 2^64 3", "ordered %v 1",
		"kayles %v 9", "lasker %v 2^64+2", "wythoff %v 2^64", "euclid %v 10^19", "staircase %v 2^65 7", "moore:2 %v 2^63 2^64-1 5", "take:powers-of-2 %v", "take:1,2,3*10^18 %v", "take:10^10,10^15+1 %v"}
	for _, form := range forms {
		for _, edge := range []int{63, 64, 200} {
			for offset := range 7 {
				p := mustParse(t, fmt.Sprintf(form, nat.One.Lsh(edge).Sub(nat.New(3)).Add(nat.FromInt(offset))))
				a := answer(p)
				if a.FirstWins != (len(a.Plays) > 0) {
					t.Errorf("%v: the winner and the moves disagree", p)
				}
				for _, play := range a.Plays {
					if !isLegal(t, p[0].Game, p[0].States[play.State], play.Move) || answer(p.After(play)).FirstWins {
						t.Errorf("%v: %v does not win", p, play)
					}
				}
				tries := 0
				for try, err := range p.Plays(testkit.Work(t)) {
					if err != nil {
						t.Fatal(err)
					}
					if !a.FirstWins && !answer(p.After(try)).FirstWins {
						t.Errorf("%v is called lost, but %v wins", p, try)
					}
					if tries++; tries == 8 {
						break
					}
				}
			}
		}
	}
}

func TestSeveralHeapsOfAPeriodTooLongToKeep(t *testing.T) {
	var want nat.Nat
	const game, heaps = "take:20,80,241,321 ", "10^40 10^20+7 12345678 99"
	for _, heap := range []string{"10^40", "10^20+7", "12345678", "99"} {
		a, err := new(solve.Solver).Solve(testkit.Work(t), mustParse(t, game+heap), solve.Options{Value: true})
		if err != nil {
			t.Fatal(err)
		}
		want = want.Xor(*a.Value)
	}
	a, err := new(solve.Solver).Solve(testkit.Work(t), mustParse(t, game+heaps), solve.Options{})
	if err != nil || !a.Value.Equal(want) {
		t.Errorf("got %+v, %v; want value %v", a, err, want)
	}
}

func TestPublishedOctalPeriods(t *testing.T) {
	for _, row := range testkit.Table(t, "periods.tsv") {
		// .454 needs 443 million heaps.
		if row[0] != ".454" && (len(row[1]) <= 4 || !testing.Short()) {
			checkPeriod(t, row[0], row[1], row[2])
		}
	}
}

func TestPublishedSequences(t *testing.T) {
	for _, row := range testkit.Table(t, "sequences.tsv") {
		rules, err := (&notation.Parser{}).Game(row[0])
		if err != nil {
			t.Fatal(err)
		}
		want := strings.Split(row[3], ",")
		from, _ := nat.Parse(row[2])
		var got []string
		var s solve.Solver
		switch {
		case row[1] == "losing":
			to, _ := nat.Parse(strings.Fields(want[len(want)-1])[0])
			_, err = s.Losing(testkit.Work(t), rules, solve.Range{From: from, To: to.Lsh(1)}, false, func(s game.State) bool {
				got = append(got, nat.Join(s, " "))
				return true
			})
		case row[0] == "wythoff":
			for sum := 0; len(got) < len(want); sum++ {
				for a := 0; a <= sum && err == nil; a++ {
					var value nat.Nat
					value, _, err = s.Value(testkit.Work(t), rules, game.State{nat.FromInt(a), nat.FromInt(sum - a)})
					got = append(got, value.String())
				}
			}
		default:
			_, err = s.Values(testkit.Work(t), rules, solve.Range{From: from, To: from.Add(nat.New(200))}, func(v solve.HeapValue) bool {
				_, value := v.Heap, v.Value
				got = append(got, value.String())
				return true
			})
		}
		if err != nil || !slices.Equal(got[:min(len(got), len(want))], want) {
			t.Errorf("%s %s (%s): got %v, %v", row[0], row[1], row[4], got, err)
		}
	}
}

func TestPublishedRecords(t *testing.T) {
	if testing.Short() {
		t.Skip("these runs take seconds")
	}
	for _, row := range testkit.Table(t, "records.tsv") {
		to, _ := nat.Parse(row[1])
		got, err := new(solve.Solver).Totals(testkit.Work(t), mustParse(t, row[0]+" 0")[0].Game, solve.Range{To: to})
		if err != nil || !slices.Equal([]string{got.Largest.String(), got.LargestAt.String(), got.Sum.String()}, row[2:]) {
			t.Errorf("%v: got %+v, %v", row, got, err)
		}
	}
}
