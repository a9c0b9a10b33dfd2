package game_test

import (
	"slices"
	"strings"
	"testing"

	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/notation"
	"example.com/takeaway/internal/testkit"
	"example.com/takeaway/internal/testkit/oracle"
)

func positionOf(t *testing.T, text string) game.Position {
	t.Helper()
	p, err := notation.Parse(text)
	testkit.Check(t, err)
	return p
}

func TestPlaysAreDescribedAndMade(t *testing.T) {
	for _, c := range []struct{ from, words, to string }{
		{"nim 3", "take 2", "nim 1"},
		{"nim 3 4", "take 4 from the 2nd heap", "nim 3 0"},
		{"fibonacci 9/3", "take 2", "fibonacci 7/4"},
		{"fibonacci 9/3 5", "take 1 from the 2nd heap", "fibonacci 9/3 4/2"},
		{"wythoff 3 4", "take 1 from the 2nd heap", "wythoff 3 3"},
		{"wythoff 3 4", "take 2 from the 1st heap and 2 from the 2nd heap", "wythoff 1 2"},
		{"moore:2 1 2 3", "take 1 from the 1st heap and 2 from the 3rd heap", "moore:2 0 2 1"},
		{"grundy 7", "split into 2 and 5", "grundy 2 5"},
		{"grundy 2 7 1", "split the 2nd heap into 3 and 4", "grundy 2 3 4 1"},
		{"kayles 7", "take 2 and split the rest into 1 and 4", "kayles 1 4"},
		{"nim 1 + nim 2 3", "in the 2nd part, take 1 from the 1st heap", "nim 1 + nim 1 3"},
	} {
		p := positionOf(t, c.from)
		index := slices.Index(descriptions(p), c.words)
		if index < 0 {
			t.Errorf("%s: %q is not among %q", c.from, c.words, descriptions(p))
			continue
		}
		after := p.After(oracle.Plays(p)[index])
		if after.String() != c.to || p.String() != c.from {
			t.Errorf("%s, %s: got %v, and the position is now %v", c.from, c.words, after, p)
		}
	}
}

func TestAUsersMoveNamesItsHeap(t *testing.T) {
	p := game.Position{game.NewPart(always(game.Limited, leaving(state(0))), nat.One, nat.One)}
	want := []string{"in the 1st heap, move to 0", "in the 2nd heap, move to 0"}
	if !slices.Equal(descriptions(p), want) {
		t.Errorf("got %q", descriptions(p))
	}
}

func TestWhatOnlyAUsersMoveLeavesIsWritten(t *testing.T) {
	heaps, rows := always(game.Limited), always(game.Row)
	for want, part := range map[string]game.Part{
		"own none":         {Game: heaps},
		"own 1/2/3 4":      {Game: heaps, States: leaving(state(1, 2, 3), state(4))},
		"own 1 2 + own 3":  {Game: rows, States: leaving(state(1, 2), state(3))},
		"own none + own 3": {Game: rows, States: leaving(state(), state(3))},
	} {
		got := game.Position{part}.String()
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestOnlyTheBriefFormIsCut(t *testing.T) {
	many := "nim" + strings.Repeat(" 7", 24)
	briefs := map[string]string{many: many, many + " 8": many + " …", many + " + nim 8": many + " + nim …"}
	for text, want := range briefs {
		p := positionOf(t, text)
		if p.Brief() != want || p.String() != text {
			t.Errorf("got %q and %q", p.Brief(), p)
		}
	}
	long := positionOf(t, "fibonacci 10^500/10^400")
	if len(long.String()) != len("fibonacci /")+501+401 || len(long.Brief()) > 200 {
		t.Errorf("got %q and %q", long.Brief(), long)
	}
}

func TestALimitIsNoHeap(t *testing.T) {
	p := positionOf(t, "fibonacci 18/4 10^99 + wythoff 1 2")
	heaps, characters := p.Size()
	if heaps != 4 || len(p[0].Heaps()) != 2 || len(p[1].Heaps()) != 2 {
		t.Errorf("it has %d heaps: %v and %v", heaps, p[0].Heaps(), p[1].Heaps())
	}
	if characters < len(p.String())-10 || characters > len(p.String())+10 {
		t.Errorf("%d characters are reckoned for %d", characters, len(p.String()))
	}
}

func TestFirstPlaysSaysWhetherThereAreMore(t *testing.T) {
	for text, wantMore := range map[string]bool{"nim 1 2": false, "nim 2 2": true, "nim 10^100": true} {
		plays, more, err := positionOf(t, text).FirstPlays(testkit.Work(t), 3)
		if err != nil || len(plays) != 3 || more != wantMore {
			t.Errorf("%s: got %v, %t, %v", text, plays, more, err)
		}
	}
}
