package solve_test

import (
	"errors"
	"fmt"
	"testing"

	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/solve"
	"example.com/takeaway/internal/testkit"
)

func TestTermsGiveTheLeastLimitThatWins(t *testing.T) {
	const last = 25
	for _, name := range []string{"fibonacci", "times:1", "times:5/2"} {
		for _, misere := range conventions {
			var s solve.Solver
			terms, err := s.Terms(testkit.Work(t), gameOf(t, name), nat.New(last), misere)
			testkit.Check(t, err)
			for heap := 2; heap <= last; heap++ {
				least := terms.LeastWinningTake(nat.FromInt(heap)).Clamp()
				for limit := 1; limit <= heap; limit++ {
					p := withoutTheory(positionOf(t, fmt.Sprintf("%s %d/%d", name, heap, limit)))
					if answerOf(t, &s, p, solve.Options{Misere: misere}).FirstWins != (limit >= least) {
						t.Errorf("%v, misère %t: the least winning take is not %d", p, misere, least)
					}
				}
			}
		}
	}
}

func TestOtherGamesHaveNoTerms(t *testing.T) {
	for _, name := range []string{"nim", "kayles"} {
		_, err := new(solve.Solver).Terms(testkit.Work(t), gameOf(t, name), nat.One, false)
		if !errors.Is(err, errors.ErrUnsupported) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestTheNimSumDecidesOnlyNim(t *testing.T) {
	for _, c := range []struct {
		position       string
		normal, misere bool
	}{
		{"nim 3 4 + nim 1", true, true},
		{"nim 1 1 1", true, false},
		{"nim 3 + kayles 4", false, false},
		{"lasker 3 4", false, false},
		{"staircase 3 4", false, false},
		{"take:1-3 9", false, false},
	} {
		p := positionOf(t, c.position)
		if solve.NimSumDecides(p, false) != c.normal || solve.NimSumDecides(p, true) != c.misere {
			t.Errorf("%s: want %t in normal play and %t in misère play", c.position, c.normal, c.misere)
		}
	}
}
