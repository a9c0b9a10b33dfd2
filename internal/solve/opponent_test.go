package solve_test

import (
	"testing"

	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/solve"
	"example.com/takeaway/internal/testkit"
	"example.com/takeaway/internal/testkit/oracle"
)

func TestTheSolverNeverLosesAWonPosition(t *testing.T) {
	for _, start := range []string{
		"fibonacci 22", "times:3/2 12", "take:2,4,7 20",
		"nim 3 4 2", "ordered 1 3 1 2", "moore:2 2 3 2", "staircase 1 2 2",
		"wythoff 6 7", "euclid 21 8",
		"lasker 5", "grundy 11", "kayles 7",
		"take:squares 5 + fibonacci 6 + nim 2",
	} {
		for _, misere := range conventions {
			checkChoices(t, positionOf(t, start), misere)
		}
	}
}

// checkChoices holds the solver's choice against a plain search, in every won position
// that can arise from the start.
func checkChoices(t *testing.T, start game.Position, misere bool) {
	plain := oracle.New()
	seen := map[string]bool{}
	var solver solve.Solver
	var visit func(p game.Position)
	visit = func(p game.Position) {
		plays := oracle.Plays(p)
		if seen[p.String()] || len(plays) == 0 {
			return
		}
		seen[p.String()] = true
		if plain.FirstWins(p, misere) {
			choice, wins, err := solver.Choose(testkit.Work(t), p, misere)
			if err != nil || !wins || plain.FirstWins(p.After(choice), misere) {
				t.Fatalf("%v, misère %t: it plays %v (error: %v)", p, misere, choice, err)
			}
		}
		for _, play := range plays {
			visit(p.After(play))
		}
	}
	visit(start)
}

func TestALostGameIsDrawnOut(t *testing.T) {
	for _, c := range []struct{ from, want string }{
		{"nim 5 5", "nim 4 5"},
		{"fibonacci 13", "fibonacci 12/2"},
		{"nim 10^30 10^30 0", "nim 10^30-1 10^30 0"}, // too large to search
	} {
		p := positionOf(t, c.from)
		play, wins, err := new(solve.Solver).Choose(testkit.Work(t), p, false)
		if err != nil || wins {
			t.Fatalf("%s: wins is %t (error: %v)", c.from, wins, err)
		}
		got := p.After(play)
		if got.String() != positionOf(t, c.want).String() {
			t.Errorf("%s: got %v, want %s", c.from, got, c.want)
		}
	}
}
