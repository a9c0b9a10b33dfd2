package play

import (
	"testing"

	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/notation"
	"example.com/takeaway/internal/solve"
	"example.com/takeaway/internal/testkit"
	"example.com/takeaway/internal/testkit/oracle"
)

func positionOf(t *testing.T, written string) game.Position {
	t.Helper()
	p, err := notation.Parse(written)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestTheSolverNeverLosesAWonPosition(t *testing.T) {
	for _, start := range []string{
		"fibonacci 22", "times:3/2 12", "take:2,4,7 20",
		"nim 3 4 2", "ordered 1 3 1 2", "moore:2 2 3 2", "staircase 1 2 2",
		"wythoff 6 7", "euclid 21 8",
		"lasker 5", "grundy 11", "kayles 7",
		"take:squares 5 + fibonacci 6 + nim 2",
	} {
		for _, misere := range []bool{false, true} {
			checkChoices(t, positionOf(t, start), misere)
		}
	}
}

// checkChoices holds the solver's choice against a plain search, in every won position
// that can arise from the start.
func checkChoices(t *testing.T, start game.Position, misere bool) {
	search := oracle.New()
	seen := map[string]bool{}
	var solver solve.Solver
	var visit func(p game.Position)
	visit = func(p game.Position) {
		plays := oracle.Plays(p)
		if seen[p.String()] || len(plays) == 0 {
			return
		}
		seen[p.String()] = true
		if search.FirstWins(p, misere) {
			choice, _, err := solver.Choose(testkit.Work(t), p, misere)
			if err != nil || search.FirstWins(p.After(choice), misere) {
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

func TestTypedMoves(t *testing.T) {
	for _, c := range []struct{ from, move, want string }{
		{"fibonacci 20", "take 3", "fibonacci 17/6"},
		{"nim 1 5", "4", "nim 1 1"},
		{"staircase 1 5", "2 4", "staircase 5 1"},
		{"nim 2 + kayles 9", "2 1 5", "nim 2 + kayles 3 5"},
		{"wythoff 4 5", "1 3, 2 3", "wythoff 1 2"},
		{"grundy 7", "#2", "grundy 2 5"},
	} {
		p := positionOf(t, c.from)
		play, err := Parse(testkit.Work(t), p, c.move)
		if err != nil || p.After(play).String() != c.want {
			t.Errorf("%s, %q: got %v, %v", c.from, c.move, play, err)
		}
	}
}

func TestIllegalMovesAreRefused(t *testing.T) {
	for _, c := range []struct{ from, move string }{
		{"fibonacci 20", "20"},
		{"nim 3 3", "1"},
		{"nim 3 3", "1 1, 2 1"},
		{"wythoff 4 5", "1 3, 2 2"},
		{"grundy 6", "1 0 3"},
		{"nim 3", "0"},
		{"nim 3", "1 1, 1 2"},
		{"nim 3", "#4"},
		{"nim 3", "2 1"},
		{"nim 3", "1 1 1"},
		{"ordered 2 2", "2 1"},
	} {
		play, err := Parse(testkit.Work(t), positionOf(t, c.from), c.move)
		if err == nil {
			t.Errorf("%s, %q: got %v", c.from, c.move, play)
		}
	}
}
