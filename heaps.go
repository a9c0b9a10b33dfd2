package takeaway

import (
	"cmp"
	"context"
	"iter"
	"math/big"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/solve"
)

func (g Game) heaps(from, to *big.Int) (solve.Range, error) {
	ends, err := toNats(from, to)
	if err := cmp.Or(g.check(), err); err != nil {
		return solve.Range{}, err
	}
	return solve.Range{From: ends[0], To: ends[1]}, nil
}

// stream makes a sequence of a question that yields its results, unless it is invalid.
func stream[T any](
	ctx context.Context, s *Solver, invalid error,
	question func(tables *solve.Solver, work *budget.Work, yield func(T) bool) (claim.Basis, error),
) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		err, wanted := public(invalid), true
		if err == nil {
			_, err = ask(ctx, s, func(tables *solve.Solver, work *budget.Work) (claim.Basis, error) {
				return question(tables, work, func(result T) bool {
					wanted = yield(result, nil)
					return wanted
				})
			})
		}
		if err != nil && wanted {
			var none T
			yield(none, err)
		}
	}
}

// Values yields the nim values of the single heaps from one size to another, both
// included; at most 10^10 of them. Heaps of times:K are openings. Each value is
// proven or computed, and ValuesWith says which. An error ends the sequence.
func Values(ctx context.Context, g Game, from, to *big.Int) iter.Seq2[*big.Int, error] {
	heaps, invalid := g.heaps(from, to)
	question := func(tables *solve.Solver, work *budget.Work, yield func(*big.Int) bool) (claim.Basis, error) {
		return tables.Values(work, g.rules, heaps, func(v solve.HeapValue) bool { return yield(v.Value.Big()) })
	}
	return stream(ctx, new(Solver), invalid, question)
}

// ValuesOptions chooses the heaps of fibonacci and times:K. The zero value chooses openings.
type ValuesOptions struct {
	Limit   *big.Int // the most that may be taken from each heap
	NoLimit bool     // the whole heap may be taken
}

func (o ValuesOptions) limit(heaps solve.Range) (*nat.Nat, error) {
	switch {
	case o.Limit != nil && o.NoLimit:
		return nil, fault.Invalid.Errorf("ValuesOptions has both a Limit and NoLimit")
	case o.NoLimit:
		return &heaps.To, nil
	case o.Limit == nil:
		return nil, nil
	case o.Limit.Sign() < 0:
		return nil, fault.Invalid.Errorf("ValuesOptions.Limit is negative")
	}
	return new(nat.FromBig(new(big.Int).Set(o.Limit))), nil
}

// HeapValue is a single heap with its nim value.
type HeapValue struct {
	Heap, Value *big.Int
	Basis       Basis
}

// ValuesWith is Values with options, and with the heap and the basis of each value.
func ValuesWith(ctx context.Context, g Game, from, to *big.Int, o ValuesOptions) iter.Seq2[HeapValue, error] {
	return new(Solver).Values(ctx, g, from, to, o)
}

// Values is the function [ValuesWith], with the Solver's tables.
func (s *Solver) Values(ctx context.Context, g Game, from, to *big.Int, o ValuesOptions) iter.Seq2[HeapValue, error] {
	heaps, invalid := g.heaps(from, to)
	if invalid == nil {
		heaps.Limit, invalid = o.limit(heaps)
	}
	question := func(tables *solve.Solver, work *budget.Work, yield func(HeapValue) bool) (claim.Basis, error) {
		return tables.Values(work, g.rules, heaps, func(v solve.HeapValue) bool {
			return yield(HeapValue{v.Heap.Big(), v.Value.Big(), Basis(v.Basis.String())})
		})
	}
	return stream(ctx, s, invalid, question)
}

// LosingOptions chooses the convention. The zero value is normal play.
type LosingOptions struct {
	Misere bool // whoever cannot move wins
}

// Losing yields, in rising order, the positions with heaps from one size to
// another that the player to move loses. Each is the list of its heaps: a single
// heap, unless the game has a fixed number of them. An error ends the sequence.
func Losing(ctx context.Context, g Game, from, to *big.Int, o LosingOptions) iter.Seq2[[]*big.Int, error] {
	return new(Solver).Losing(ctx, g, from, to, o)
}

// Losing is the function [Losing], with the Solver's tables.
func (s *Solver) Losing(ctx context.Context, g Game, from, to *big.Int, o LosingOptions) iter.Seq2[[]*big.Int, error] {
	heaps, invalid := g.heaps(from, to)
	question := func(tables *solve.Solver, work *budget.Work, yield func([]*big.Int) bool) (claim.Basis, error) {
		yieldHeaps := func(state game.State) bool { return yield(toBigs(state)) }
		return tables.Losing(work, g.rules, heaps, o.Misere, yieldHeaps)
	}
	return stream(ctx, s, invalid, question)
}
