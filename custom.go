package takeaway

import (
	"context"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/pattern/guess"
)

// Rules is a game of your own. A position is a list of numbers, none negative.
type Rules interface {
	// Moves returns what each move from a position leaves. It must give the same
	// answer each time, and be safe for concurrent use if the Game is shared.
	Moves(position []int) []Option
}

// Option is what one move leaves: one position, or several independent parts.
type Option [][]int

// RulesFunc makes Rules of a function.
type RulesFunc func(position []int) []Option

// Moves calls f.
func (f RulesFunc) Moves(position []int) []Option { return f(position) }

// AnyHeaps is the number of heaps of a game whose positions may have any length.
const AnyHeaps = 0

// NewGame returns the game with the given rules and number of heaps. With one
// heap, several heaps are a sum, and a move may leave a longer position, such as
// a heap with a limit.
//
// The game is solved by exact search, which may be a million moves deep. A cycle
// of moves is ErrInvalid. ParsePosition does not know the name: use Game.Position.
func NewGame(name string, heaps int, r Rules) (Game, error) {
	if heaps < 0 || r == nil {
		return Game{}, fault.Invalid.Errorf("a game needs rules, and a number of heaps that is not negative")
	}
	base := game.CustomBase{Title: name, Form: game.Row, Heaps: heaps}
	if heaps == 1 {
		base = game.CustomBase{Title: name, Form: game.Limited}
	}
	return Game{&customGame{base, r}}, nil
}

type customGame struct {
	game.CustomBase
	rules Rules
}

var _ game.Custom = (*customGame)(nil)

func (g *customGame) Options(_ *budget.Work, s game.State) (options [][]game.State, err error) {
	position := make([]int, len(s))
	for i, n := range s {
		if position[i] = n.Clamp(); !n.Equal(nat.FromInt(position[i])) {
			return nil, fault.TooLarge.Errorf("%s: %s does not fit an int", g.Title, n.Brief())
		}
	}
	for _, option := range g.rules.Moves(position) {
		left := make([]game.State, len(option))
		for i, part := range option {
			if g.Heaps > 0 && len(part) != g.Heaps || g.Form != game.Row && len(part) == 0 || len(part) > 0 && slices.Min(part) < 0 {
				return nil, fault.Invalid.Errorf("%s: a move from %v leaves %v, which has a negative number or the wrong length", g.Title, s, part)
			}
			for _, n := range part {
				left[i] = append(left[i], nat.FromInt(n))
			}
		}
		options = append(options, left)
	}
	return options, nil
}

// Pattern is a rule that small cases of a game follow.
type Pattern struct {
	Values       bool   // it is about nim values, rather than who loses
	Rule         string // for people; its wording may change
	Basis        Basis  // Conjectured unless a theorem covers it
	Seen, Tested int    // the cases that suggested it, and the further cases that it fits
}

// GuessOptions chooses the convention. The zero value is normal play.
type GuessOptions struct {
	Misere bool // whoever cannot move wins
}

// Guess returns the simplest patterns that fit a game's losing positions and its
// nim values: none, one or both. It takes seconds.
func Guess(ctx context.Context, g Game, o GuessOptions) (patterns []Pattern, err error) {
	if err := g.check(); err != nil {
		return nil, err
	}
	findings, err := guess.All(workOf(ctx), g.game, o.Misere)
	for _, f := range findings {
		if f.Rule != nil {
			patterns = append(patterns, Pattern{f.Of == claim.Values, f.Rule.Text, Basis(f.Basis.String()), f.Seen, f.Tested})
		}
	}
	return patterns, err
}
