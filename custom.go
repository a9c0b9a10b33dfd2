package takeaway

import (
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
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
// of moves that it meets is ErrInvalid, unless the game is from NewLoopyGame. ParsePosition does not
// know the name: use Game.Position.
func NewGame(name string, heaps int, r Rules) (Game, error) {
	listed, err := newListed(name, heaps, r)
	if err != nil {
		return Game{}, err
	}
	return Game{listed}, nil
}

// NewLoopyGame is NewGame for rules in which a position may come again. Play that never
// ends is a Draw. Such a game has no nim values, and cannot be part of a sum.
func NewLoopyGame(name string, heaps int, r Rules) (Game, error) {
	listed, err := newListed(name, heaps, r)
	if err != nil {
		return Game{}, err
	}
	return Game{listed.AsLoopy()}, nil
}

func newListed(name string, heaps int, r Rules) (*game.Listed, error) {
	function, isFunction := r.(RulesFunc)
	if heaps < 0 || r == nil || isFunction && function == nil {
		return nil, public(fault.Invalid.Errorf("a game needs rules, and a number of heaps that is not negative"))
	}
	c := customRules{name: name, shape: game.Row, heaps: heaps, rules: r}
	if heaps == 1 {
		c.shape, c.heaps = game.Limited, 0
	}
	return game.FromOptions(name, c.shape, c.heaps, c.options), nil
}

// customRules converts between the caller's positions and the solver's states.
type customRules struct {
	name  string
	shape game.Shape
	heaps int // of a Row, or 0 for any number
	rules Rules
}

func (c customRules) options(_ *budget.Work, s game.State) (options [][]game.State, err error) {
	position := make([]int, len(s))
	for i, n := range s {
		position[i] = n.Clamp()
		if !n.Equal(nat.FromInt(position[i])) {
			return nil, fault.TooLarge.Errorf("%s: %s does not fit an int", c.name, n.Brief())
		}
	}
	for _, option := range c.rules.Moves(position) {
		left := make([]game.State, len(option))
		for i, part := range option {
			if !c.allows(part) {
				return nil, fault.Invalid.Errorf(
					"%s: a move from %v leaves %v, which has a negative number or the wrong length", c.name, s, part)
			}
			for _, n := range part {
				left[i] = append(left[i], nat.FromInt(n))
			}
		}
		options = append(options, left)
	}
	return options, nil
}

func (c customRules) allows(position []int) bool {
	if len(position) == 0 {
		return c.shape == game.Row && c.heaps == 0
	}
	return (c.heaps == 0 || len(position) == c.heaps) && slices.Min(position) >= 0
}
