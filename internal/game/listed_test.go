package game_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/testkit"
	"example.com/takeaway/internal/testkit/oracle"
)

var state = testkit.Tuple

// always returns a game with the same options from every state.
func always(shape game.Shape, options ...[]game.State) game.Game {
	return game.FromOptions("own", shape, 0, func(*budget.Work, game.State) ([][]game.State, error) {
		return options, nil
	})
}

func leaving(states ...game.State) []game.State { return states }

func descriptions(p game.Position) (texts []string) {
	for _, play := range oracle.Plays(p) {
		texts = append(texts, p.Describe(play, nat.Nat.String))
	}
	return texts
}

func TestOptionsBecomeMovesInOrderAndOnce(t *testing.T) {
	for _, c := range []struct {
		position game.Position
		want     []string
	}{
		{
			game.Alone(always(game.Limited,
				leaving(), leaving(state(2)), leaving(state(4, 1)), leaving(state(3), state(2)),
				leaving(state(2), state(3)), leaving(state(2)),
			), state(5)),
			[]string{"move to 2 + 3", "move to 4/1", "move to 2", "move to none"},
		},
		{
			game.Alone(always(game.Row,
				leaving(state(3, 2)), leaving(state(1, 4)), leaving(state(2, 9)), leaving(state()),
			), state(3, 4)),
			[]string{"move to 2 9", "move to 1 4", "move to none", "move to 3 2"},
		},
	} {
		got := descriptions(c.position)
		if !slices.Equal(got, c.want) {
			t.Errorf("%v: got %q, want %q", c.position, got, c.want)
		}
	}
}

func TestATypedMoveMustHaveOneMeaning(t *testing.T) {
	from := state(9)
	g := always(game.Limited,
		leaving(state(8, 2)), leaving(state(7, 1)), leaving(state(7, 4)), leaving(state(2), state(4)))
	for _, c := range []struct {
		typed game.Move
		want  []game.State // nil if there is no match
	}{
		{game.Taking(from, 0, nat.New(1)), leaving(state(8, 2))},
		{game.Taking(from, 0, nat.New(2)), nil},
		{game.Taking(from, 0, nat.New(4)), nil},
		{game.Splitting(nat.New(3), nat.New(2), nat.New(4)), leaving(state(2), state(4))},
		{game.Splitting(nat.New(3), nat.New(1), nat.New(5)), nil},
	} {
		match, found, err := g.(game.Matcher).Match(testkit.Work(t), from, c.typed)
		if err != nil || found != (c.want != nil) || found && !game.SameResult(match, game.Move{Left: c.want}) {
			t.Errorf("%v: got %v, %t, %v; want %v", c.typed, match, found, err, c.want)
		}
	}
}

// A user's move may raise a heap, change the number of heaps, or leave nothing.
func TestAnyOptionsCanBePlayedAndWritten(t *testing.T) {
	random, work := rand.New(rand.NewPCG(2, 2)), testkit.Work(t)
	for shape, shortest := range map[game.Shape]int{game.Limited: 1, game.Row: 0} {
		randomState := func() game.State {
			return state(random.IntN(4), random.IntN(4), random.IntN(4))[:shortest+random.IntN(4-shortest)]
		}
		for range 500 {
			options := make([][]game.State, random.IntN(5))
			for i := range options {
				options[i] = leaving(randomState(), randomState(), randomState())[:random.IntN(4)]
			}
			g, from := always(shape, options...), randomState()
			p := game.Alone(g, from)
			for _, play := range oracle.Plays(p) {
				legal, err := g.Legal(work, from, play.Move)
				testkit.Check(t, err)
				match, found, err := g.(game.Matcher).Match(work, from, play.Move)
				testkit.Check(t, err)
				if !legal || !found || !game.SameResult(match, play.Move) {
					t.Fatalf("%v: its own move %v is refused", p, play)
				}
				after := p.After(play)
				heaps, _ := after.Size()
				if heaps != len(after[0].Heaps()) || after.Heaps() == "" || p.Describe(play, nat.Nat.Brief) == "" {
					t.Fatalf("%v: %v leaves %v", p, play, after)
				}
			}
			legal, err := g.Legal(work, from, game.Move{Heap: 7, Left: leaving(state(99))})
			if legal || err != nil {
				t.Fatalf("%v: a stray move gives %t, %v", p, legal, err)
			}
		}
	}
}

func TestAFailureOfTheRulesIsPassedOn(t *testing.T) {
	errRules := errors.New("a mistake in the rules")
	var g game.Game = game.FromOptions("own", game.Limited, 0, func(*budget.Work, game.State) ([][]game.State, error) {
		return nil, errRules
	})
	work, from := testkit.Work(t), state(3)
	move := game.Taking(from, 0, nat.One)
	failures := map[string]error{}
	var legal, found, canMove bool
	legal, failures["Legal"] = g.Legal(work, from, move)
	_, found, failures["Match"] = g.(game.Matcher).Match(work, from, move)
	canMove, failures["CanMove"] = game.CanMove(work, g, from)
	_, _, failures["FirstPlays"] = game.Alone(g, from).FirstPlays(work, 5)
	failures["Options"] = game.Graph(g).Options(work, from, func([]game.State) error { return nil })
	for name, err := range failures {
		if !errors.Is(err, errRules) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	if legal || found || canMove {
		t.Errorf("the failure came with %t, %t and %t", legal, found, canMove)
	}

	var ends []error
	for _, err := range (game.Position{game.NewPart(g, nat.One, nat.One)}).Plays(work) {
		ends = append(ends, err)
	}
	for _, err := range game.Where(g.Moves(work, from), func(game.Move) (bool, error) { return false, nil }) {
		ends = append(ends, err)
	}
	if !slices.Equal(ends, []error{errRules, errRules}) {
		t.Errorf("two sequences gave %v", ends)
	}
}

func TestOnlyBuiltInGamesAreKnownByName(t *testing.T) {
	if game.Identity(always(game.Row)) == game.Identity(always(game.Row)) {
		t.Error("two sets of rules with one name are one game")
	}
	if game.Identity(positionOf(t, "take:3,1,2 1")[0].Game) != game.Identity(positionOf(t, "take:1-3 1")[0].Game) {
		t.Error("two spellings of a set are two games")
	}
}
