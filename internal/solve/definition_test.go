package solve_test

// These positions are beyond the oracle, but the definitions still bind.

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

func (d dice) largerPart() string {
	return d.pick(
		"lasker"+d.heap(300),
		"euclid"+d.heaps(2, 2, 5000),
		"euclid 1189 2871",
		"moore:2"+d.heaps(2, 3, 14),
		"moore:3"+d.heaps(4, 4, 5),
		"kayles"+d.heap(2000),
		".4"+d.heap(900),
		"take:primes"+d.heap(3000),
		"wythoff"+d.heaps(2, 2, 150),
		"staircase"+d.heaps(3, 6, 20))
}

// valueOf XORs the values of the states of a position of one part.
func valueOf(t *testing.T, s *solve.Solver, p game.Position) (sum int) {
	for _, state := range p[0].States {
		value, _, err := s.Value(testkit.Work(t), p[0].Game, state)
		testkit.Check(t, err)
		sum ^= value.Clamp()
	}
	return sum
}

// A formula must give the least value that no move reaches, and MovesTo just the moves that reach a value.
func TestValuesObeyTheirDefinition(t *testing.T) {
	t.Parallel()
	d := seeded(8)
	for range 2 * rounds() {
		var s solve.Solver
		p := positionOf(t, d.largerPart())
		own, reaching := valueOf(t, &s, p), map[int][]game.Play{}
		for _, play := range oracle.Plays(p) {
			value := valueOf(t, &s, p.After(play))
			reaching[value] = append(reaching[value], play)
		}
		for value := range own + 1 {
			if (len(reaching[value]) == 0) != (value == own) {
				t.Fatalf("%v has value %d, but %d moves reach %d", p, own, len(reaching[value]), value)
			}
		}
		// Beside a nim heap, a move wins just when it reaches that heap's size.
		wanted := d.IntN(own + 4)
		a := answerOf(t, &s, append(p, positionOf(t, fmt.Sprint("nim ", wanted))...), solve.Options{All: true})
		got := slices.DeleteFunc(a.Plays, func(play game.Play) bool { return play.Part == 1 })
		if !slices.Equal(inWords(p, got), inWords(p, reaching[wanted])) {
			t.Fatalf("%v to value %d: got %q", p, wanted, inWords(p, got))
		}
	}
}

func TestAnswersAreConsistentAcrossWordEdges(t *testing.T) {
	var s solve.Solver
	for _, form := range []string{
		"fibonacci %v", "fibonacci %v/7", "times:5/2 %v", "times:1.5 %v",
		"take:3-10^19 %v", "take:2,4,7 %v 5", "take:1,3,10^400 %v", "take:powers-of-2 %v",
		"take:1,2,3*10^18 %v", "take:10^10,10^15+1 %v",
		"nim %v 2^64 3", "ordered %v 1", "staircase %v 2^65 7", "moore:2 %v 2^63 2^64-1 5",
		"kayles %v 9", "lasker %v 2^64+2", "wythoff %v 2^64", "euclid %v 10^19",
	} {
		for _, edge := range []int{63, 64, 200} {
			first := nat.One.Lsh(edge).Sub(nat.New(3))
			for offset := range 7 {
				checkConsistent(t, &s, positionOf(t, fmt.Sprintf(form, first.Add(nat.FromInt(offset)))))
			}
		}
	}
}

// checkConsistent requires a winning move to be legal and leave a loss, and the first tries from a loss to leave wins.
func checkConsistent(t *testing.T, s *solve.Solver, p game.Position) {
	someMoves := solve.Options{All: true, MaxMoves: 4}
	wins := func(play game.Play) bool { return !answerOf(t, s, p.After(play), someMoves).FirstWins }
	a := answerOf(t, s, p, someMoves)
	if a.FirstWins != (len(a.Plays) > 0) {
		t.Errorf("%v: the winner and the moves disagree", p)
	}
	for _, play := range a.Plays {
		if !isLegal(t, p, play) || !wins(play) {
			t.Errorf("%v: %v does not win", p, play)
		}
	}
	tries, _, err := p.FirstPlays(testkit.Work(t), 8)
	testkit.Check(t, err)
	if !a.FirstWins && slices.ContainsFunc(tries, wins) {
		t.Errorf("%v is called lost, but one of %q wins", p, inWords(p, tries))
	}
}

func TestSeveralHeapsOfAPeriodTooLongToKeep(t *testing.T) {
	g := gameOf(t, "take:20,80,241,321")
	var want nat.Nat
	for _, heap := range []string{"10^40", "10^20+7", "12345678", "99"} {
		want = want.Xor(*answerOf(t, new(solve.Solver), withHeaps(t, g, heap), solve.Options{Value: true}).Value)
	}
	got := answerOf(t, new(solve.Solver), withHeaps(t, g, "10^40 10^20+7 12345678 99"), solve.Options{}).Value
	if !got.Equal(want) {
		t.Errorf("got value %v, want %v", got, want)
	}
}
