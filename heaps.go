package takeaway

import (
	"cmp"
	"context"
	"iter"
	"math/big"

	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/solve"
)

func (g Game) heaps(from, to *big.Int) (solve.Range, error) {
	ends, err := naturals(from, to)
	if err = cmp.Or(g.check(), err); err != nil {
		return solve.Range{}, err
	}
	return solve.Range{From: ends[0], To: ends[1]}, nil
}

// Values yields the nim values of the single heaps from one size to another, both
// included; at most 10^10 of them. Heaps of times:K are openings. Each value is
// proven or computed. An error ends the sequence.
func Values(ctx context.Context, g Game, from, to *big.Int) iter.Seq2[*big.Int, error] {
	heaps, invalid := g.heaps(from, to)
	return func(yield func(*big.Int, error) bool) {
		err := invalid
		if err == nil {
			_, err = new(solve.Solver).Values(workOf(ctx), g.game, heaps, func(_, value nat.Nat) bool { return yield(value.Big(), nil) })
		}
		if err != nil {
			yield(nil, err)
		}
	}
}

// LosingOptions chooses the convention. The zero value is normal play.
type LosingOptions struct {
	Misere bool // whoever cannot move wins
}

// Losing yields, in rising order, the positions with heaps from one size to
// another that the player to move loses. Each is the list of its heaps: a single
// heap, unless the game has a fixed number of them. An error ends the sequence.
func Losing(ctx context.Context, g Game, from, to *big.Int, o LosingOptions) iter.Seq2[[]*big.Int, error] {
	heaps, invalid := g.heaps(from, to)
	return func(yield func([]*big.Int, error) bool) {
		err := invalid
		if err == nil {
			_, err = new(solve.Solver).Losing(workOf(ctx), g.game, heaps, o.Misere, func(s game.State) bool { return yield(bigs(s), nil) })
		}
		if err != nil {
			yield(nil, err)
		}
	}
}

func bigs(numbers []nat.Nat) (result []*big.Int) {
	for _, n := range numbers {
		result = append(result, n.Big())
	}
	return result
}

// Period says that for every heap n from Preperiod on, the entry at n + Length is
// the entry at n plus Saltus. Both Length and Preperiod are the least possible.
type Period struct {
	Preperiod, Length, Saltus *big.Int
	Basis                     Basis
	Proof                     string // for people; its wording may change
	Rule                      string // such as "leave a multiple of 4"; may be empty
}

// PeriodOptions chooses the sequence. The zero value chooses the nim values.
type PeriodOptions struct {
	Outcomes bool // who wins one heap
	Misere   bool // who wins one heap when whoever cannot move wins
}

// FindPeriod finds and proves the period of a game's single heaps. It fails with
// ErrUndecided if none shows within the Limits. For a subtraction set its time is
// linear in preperiod plus period, and its memory in the largest take.
func FindPeriod(ctx context.Context, g Game, o PeriodOptions) (Period, error) {
	if err := g.check(); err != nil {
		return Period{}, err
	}
	of := claim.SubjectOf(o.Outcomes, o.Misere)
	p, err := new(solve.Solver).Period(workOf(ctx), g.game, of)
	if err != nil {
		return Period{}, err
	}
	return Period{p.Preperiod.Big(), p.Period.Big(), p.Saltus.Big(), Basis(p.Basis.String()), p.Proof, p.Rule}, nil
}
