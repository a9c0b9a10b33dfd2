package takeaway

import (
	"cmp"
	"context"
	"math/big"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/bridge"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/notation"
)

// Game is a set of rules. The zero Game is not valid. Compare games with Equal, not ==.
type Game struct{ rules game.Game }

// ParseGame reads a game's name, such as "fibonacci", "times:5/2" or "take:1,3,7".
func ParseGame(name string) (Game, error) {
	rules, err := (&notation.Parser{}).Game(name)
	return Game{rules}, public(err)
}

func init() {
	bridge.MakeGame = func(ctx context.Context, load bridge.Loader) (any, error) {
		rules, err := load(new(Solver).work(ctx))
		return Game{rules}, public(err)
	}
}

// String returns the name that ParseGame reads.
func (g Game) String() string {
	if g.rules == nil {
		return ""
	}
	return g.rules.Name()
}

// Equal reports whether two games are one, as "kayles" and ".77" are. A game of your
// own equals only its copies, and the zero Game only itself.
func (g Game) Equal(other Game) bool {
	if g.rules == nil || other.rules == nil {
		return g.rules == other.rules
	}
	return game.Same(g.rules, other.rules)
}

func (g Game) check() error {
	if g.rules == nil {
		return fault.Invalid.Errorf("the zero Game has no rules")
	}
	return nil
}

// Position returns the game with the given heaps. Heaps of times:K are openings.
func (g Game) Position(heaps ...*big.Int) (Position, error) {
	numbers, err := toNats(heaps...)
	if err := cmp.Or(g.check(), err); err != nil {
		return Position{}, public(err)
	}
	return positionOf(notation.NewPart(g.rules, numbers))
}

// ParseHeaps returns the game with heaps as they are written after its name, such as
// "3 4 10^30", or "18/4" for a heap with a limit.
func (g Game) ParseHeaps(heaps string) (Position, error) {
	if err := g.check(); err != nil {
		return Position{}, public(err)
	}
	return positionOf(notation.ParseHeaps(g.rules, heaps))
}

func positionOf(part game.Part, err error) (Position, error) {
	if err != nil {
		return Position{}, public(err)
	}
	return Position{game.Position{part}}, nil
}
