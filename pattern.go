package takeaway

import (
	"context"
	"math/big"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/bridge"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/solve"
)

// Pattern is a rule that the positions of a game follow: a theorem, a proven period or
// a guess. It can be asked about a position, and every answer has the Pattern's Basis.
// The same pattern of one game compares equal, however often it is found.
type Pattern struct {
	Values       bool   // it is about nim values, rather than who loses
	Rule         string // for people; its wording may change
	Basis        Basis  // Conjectured unless a theorem covers it
	Seen, Tested int    // the cases that suggested it, and the further cases that it fits

	known *knownPattern
}

func newPattern(g Game, f solve.Finding) Pattern {
	p := Pattern{
		Values: f.Of == claim.Values,
		Rule:   f.Pattern.Words(),
		Basis:  Basis(f.Pattern.Basis.String()),
		Seen:   f.Seen,
		Tested: f.Tested,
	}
	p.known = share(patternKey{game.Identity(g.rules), f.Of, p}, &knownPattern{*f.Pattern, g.rules})
	return p
}

func init() {
	bridge.MakePattern = func(ctx context.Context, given any, find bridge.Finder) (g, p any, err error) {
		rules, found, err := find(new(Solver).work(ctx), given.(Game).rules)
		if err != nil {
			return Game{}, Pattern{}, public(err)
		}
		return Game{rules}, newPattern(Game{rules}, solve.Finding{Of: found.Of, Pattern: &found}), nil
	}
}

var errNoPattern = fault.Invalid.Errorf("only a Pattern from Guess, FindPattern or a proof can be asked")

// Winner says who wins a position of the pattern's game, under the convention for which
// the pattern was found. It makes no search. A proven pattern takes heaps of any size, and
// a guess may stop at about 25,000 digits. Only the context's Limits apply, and no Solver's.
//
// A pattern of nim values covers sums too. For a position that the pattern does not
// cover, such as a heap with a limit where it knows only openings, the error is ErrUndecided.
func (p Pattern) Winner(ctx context.Context, position Position) (Player, error) {
	entry, err := p.entry(ctx, position)
	if err != nil {
		return "", public(err)
	}
	return winner(!entry.IsZero()), nil
}

// Value is Winner for the nim value. The pattern must be about Values.
func (p Pattern) Value(ctx context.Context, position Position) (*big.Int, error) {
	if p.known != nil && p.known.Of != claim.Values {
		return nil, public(fault.Invalid.Errorf("the pattern says who wins, and knows no nim values"))
	}
	entry, err := p.entry(ctx, position)
	if err != nil {
		return nil, public(err)
	}
	return entry.Big(), nil
}

func (p Pattern) entry(ctx context.Context, position Position) (nat.Nat, error) {
	if p.known == nil {
		return nat.Zero, errNoPattern
	}
	if err := position.check(); err != nil {
		return nat.Zero, err
	}
	if !position.isAllOf(p.known.rules) {
		return nat.Zero, fault.Invalid.Errorf(
			"the pattern is of %s, and the position is of another game", p.known.rules.Name())
	}
	return p.known.At(new(Solver).work(ctx), position.states()...)
}

// JSON returns the pattern as the tree that docs/patterns.md describes.
func (p Pattern) JSON() ([]byte, error) {
	if p.known == nil {
		return nil, public(errNoPattern)
	}
	tree, err := p.known.MarshalJSON()
	return tree, public(err)
}

// PatternOptions chooses a pattern. The zero value is a proven one, for normal play.
type PatternOptions struct {
	Misere     bool // whoever cannot move wins
	Outcomes   bool // of who wins, even if one of the nim values is known
	Conjecture bool // if a short attempt proves none, take one that Guess finds
}

// FindPattern returns a game's theorem or its proven period: of the nim values if it can,
// and otherwise of who wins. It fails with ErrUndecided if there is none within the Limits.
// A theorem costs nothing, and a period what FindPeriod does and four bytes for each of its heaps.
func FindPattern(ctx context.Context, g Game, o PatternOptions) (Pattern, error) {
	return new(Solver).FindPattern(ctx, g, o)
}

// FindPattern is the function [FindPattern], with the Solver's tables.
func (s *Solver) FindPattern(ctx context.Context, g Game, o PatternOptions) (Pattern, error) {
	if err := g.check(); err != nil {
		return Pattern{}, public(err)
	}
	subjects := []claim.Subject{claim.Values, claim.Outcomes}
	if o.Outcomes || o.Misere {
		subjects = []claim.Subject{claim.OutcomesOf(o.Misere)}
	}
	f, err := ask(ctx, s, func(tables *solve.Solver, work *budget.Work) (solve.Finding, error) {
		return tables.Pattern(work, g.rules, subjects, o.Conjecture)
	})
	if err != nil {
		return Pattern{}, err
	}
	return newPattern(g, f), nil
}

// GuessOptions chooses the convention. The zero value is normal play.
type GuessOptions struct {
	Misere bool // whoever cannot move wins
}

// Guess returns the simplest patterns that fit a game's losing positions and its
// nim values: none, one or both. It takes seconds.
func Guess(ctx context.Context, g Game, o GuessOptions) (patterns []Pattern, err error) {
	return new(Solver).Guess(ctx, g, o)
}

// Guess is the function [Guess], with the Solver's tables. What they hold already costs
// nothing, so it may test more cases.
func (s *Solver) Guess(ctx context.Context, g Game, o GuessOptions) (patterns []Pattern, err error) {
	if err := g.check(); err != nil {
		return nil, public(err)
	}
	findings, err := ask(ctx, s, func(tables *solve.Solver, work *budget.Work) ([]solve.Finding, error) {
		return tables.Guess(work, g.rules, o.Misere)
	})
	for _, f := range findings {
		if f.Pattern != nil {
			patterns = append(patterns, newPattern(g, f))
		}
	}
	return patterns, err
}
