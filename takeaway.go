// Package takeaway solves two-player take-away games: who wins, which moves win
// and why, for heaps of any size.
//
// Two players move in turn, and whoever cannot move loses. Games and positions
// are written as the takeaway command reads them, such as "take:1-3 15".
//
// Everything here is safe for concurrent use. A *big.Int that is passed in is not
// changed, and one that is returned belongs to the caller. Long work ends when
// its context does.
package takeaway

import (
	"cmp"
	"context"
	"math/big"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/words"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/notation"
)

// The kinds of error, for errors.Is.
var (
	// ErrInvalid is bad input, or a question that does not apply to the game.
	ErrInvalid error = fault.Invalid
	// ErrTooLarge is input past a stated limit.
	ErrTooLarge error = fault.TooLarge
	// ErrUndecided is work that ran out of time, memory or range. If the context
	// ended it, the error matches the context's error too.
	ErrUndecided error = fault.Undecided
)

// Game is a set of rules. The zero Game is not valid.
type Game struct{ game game.Game }

// ParseGame reads a game's name, such as "fibonacci", "times:5/2" or "take:1,3,7".
func ParseGame(name string) (Game, error) {
	game, err := (&notation.Parser{}).Game(name)
	return Game{game}, err
}

// String returns the name that ParseGame reads.
func (g Game) String() string {
	if g.game == nil {
		return ""
	}
	return g.game.Name()
}

func (g Game) check() error {
	if g.game == nil {
		return fault.Invalid.Errorf("the zero Game has no rules")
	}
	return nil
}

// Position returns the game with the given heaps. Heaps of times:K are openings.
func (g Game) Position(heaps ...*big.Int) (Position, error) {
	numbers, err := naturals(heaps...)
	if err = cmp.Or(g.check(), err); err != nil {
		return Position{}, err
	}
	part, err := notation.NewPart(g.game, numbers)
	if err != nil {
		return Position{}, err
	}
	return Position{game.Position{part}}, nil
}

func naturals(numbers ...*big.Int) ([]nat.Nat, error) {
	result := make([]nat.Nat, len(numbers))
	for i, n := range numbers {
		if n == nil || n.Sign() < 0 {
			return nil, fault.Invalid.Errorf("the %s number is nil or negative", words.Ordinal(i))
		}
		result[i] = nat.FromBig(new(big.Int).Set(n))
	}
	return result, nil
}

// Position is a game with its heaps. It never changes. The zero Position is not valid.
type Position struct{ position game.Position }

// ParsePosition reads a position, such as "fibonacci 11/4" or "nim 3 4 10^30".
// A number may have up to ten million digits.
func ParsePosition(text string) (Position, error) {
	position, err := notation.Parse(text)
	return Position{position}, err
}

// String returns the text that ParsePosition reads.
func (p Position) String() string { return p.position.String() }

// Plus returns the sum of two positions, in which each move is made in one of them.
func (p Position) Plus(other Position) Position {
	return Position{slices.Concat(p.position, other.position)}
}

// Basis says how far an answer can be trusted.
type Basis string

// The bases, strongest first.
const (
	Proven      Basis = "proven"      // by a theorem, or a period with its proof
	Computed    Basis = "computed"    // by an exhaustive calculation for this position
	Conjectured Basis = "conjectured" // by an unproven pattern; given only when asked for
)

// Limits bounds long work. A zero field means the default.
type Limits struct {
	Memory  int64 // bytes for one table; the default is 2 GiB
	Threads int   // the default is every core
	Reach   int   // the last heap at which to look for a period; the default depends on the game
	// Checkpoint names a file in which an octal game or Grundy's game saves its
	// values, and from which it resumes.
	Checkpoint string
}

type limitsKey struct{}

func workOf(ctx context.Context) *budget.Work {
	limits, _ := ctx.Value(limitsKey{}).(budget.Limits)
	return budget.Start(ctx, limits)
}

// WithLimits returns a context under which this package's functions keep to the limits.
func WithLimits(ctx context.Context, limits Limits) context.Context {
	return context.WithValue(ctx, limitsKey{}, budget.Limits{Memory: limits.Memory, Threads: limits.Threads, Reach: limits.Reach, Checkpoint: limits.Checkpoint})
}
