package takeaway

import (
	"context"
	"math/big"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/solve"
)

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
	return new(Solver).FindPeriod(ctx, g, o)
}

// FindPeriod is the function [FindPeriod], with the Solver's tables.
func (s *Solver) FindPeriod(ctx context.Context, g Game, o PeriodOptions) (Period, error) {
	if err := g.check(); err != nil {
		return Period{}, public(err)
	}
	p, err := ask(ctx, s, func(tables *solve.Solver, work *budget.Work) (game.Period, error) {
		return tables.Period(work, g.rules, claim.SubjectOf(o.Outcomes, o.Misere))
	})
	if err != nil {
		return Period{}, err
	}
	return Period{
		Preperiod: p.Preperiod.Big(),
		Length:    p.Period.Big(),
		Saltus:    p.Saltus.Big(),
		Basis:     Basis(p.Basis.String()),
		Proof:     p.Proof,
		Rule:      p.Rule,
	}, nil
}
