package play

import (
	"testing"

	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/notation"
	"example.com/takeaway/internal/solve"
	"example.com/takeaway/internal/testkit"
	"example.com/takeaway/internal/testkit/oracle"
)

// Every position that can arise from these is played out against every reply.
func TestTheSolverNeverLosesAWonPosition(t *testing.T) {
	for _, text := range []string{"fibonacci 22", "times:3/2 12", "take:2,4,7 20", "nim 3 4 2", "ordered 1 3 1 2", "wythoff 6 7", "moore:2 2 3 2",
		"staircase 1 2 2", "euclid 21 8", "lasker 5", "grundy 11", "kayles 7", "take:squares 5 + fibonacci 6 + nim 2"} {
		for _, misere := range []bool{false, true} {
			search, seen := oracle.New(), map[string]bool{}
			var s solve.Solver
			var visit func(p game.Position)
			visit = func(p game.Position) {
				plays := oracle.Plays(p)
				if seen[p.String()] || len(plays) == 0 {
					return
				}
				if seen[p.String()] = true; search.FirstWins(p, misere) {
					if play, _, err := Choose(testkit.Work(t), &s, p, misere); err != nil || search.FirstWins(p.After(play), misere) {
						t.Fatalf("%v, misère %t: it plays %v (error: %v)", p, misere, play, err)
					}
				}
				for _, play := range plays {
					visit(p.After(play))
				}
			}
			start, _ := notation.Parse(text)
			visit(start)
		}
	}
}

func TestALostGameIsDrawnOut(t *testing.T) {
	for text, want := range map[string]string{"nim 5 5": "nim 4 5", "nim 10^30 10^30 0": "take 1 from the 1st heap", "fibonacci 13": "fibonacci 12/2"} {
		p, _ := notation.Parse(text)
		play, wins, err := Choose(testkit.Work(t), &solve.Solver{}, p, false)
		if err != nil || wins || p.After(play).String() != want && p.Describe(play, nat.Nat.String) != want {
			t.Errorf("%s: got %v, %v", text, p.After(play), err)
		}
	}
}

func TestTypedMoves(t *testing.T) {
	for _, c := range [][3]string{
		{"fibonacci 20", "take 3", "fibonacci 17/6"}, {"nim 1 5", "4", "nim 1 1"}, {"staircase 1 5", "2 4", "staircase 5 1"},
		{"nim 2 + kayles 9", "2 1 5", "nim 2 + kayles 3 5"}, {"wythoff 4 5", "1 3, 2 3", "wythoff 1 2"}, {"grundy 7", "#2", "grundy 2 5"},
		{"fibonacci 20", "20", ""}, {"nim 3 3", "1", ""}, {"nim 3 3", "1 1, 2 1", ""}, {"wythoff 4 5", "1 3, 2 2", ""}, {"grundy 6", "1 0 3", ""},
		{"nim 3", "0", ""}, {"nim 3", "1 1, 1 2", ""}, {"nim 3", "#4", ""}, {"nim 3", "2 1", ""}, {"nim 3", "1 1 1", ""}, {"ordered 2 2", "2 1", ""},
	} {
		p, _ := notation.Parse(c[0])
		if play, err := Parse(testkit.Work(t), p, c[1]); (err != nil) != (c[2] == "") || err == nil && p.After(play).String() != c[2] {
			t.Errorf("%s, %q: got %v, %v", c[0], c[1], play, err)
		}
	}
}
