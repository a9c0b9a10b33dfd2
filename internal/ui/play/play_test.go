package play

import (
	"testing"

	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/notation"
	"example.com/takeaway/internal/testkit"
)

func positionOf(t *testing.T, written string) game.Position {
	t.Helper()
	p, err := notation.Parse(written)
	testkit.Check(t, err)
	return p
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
