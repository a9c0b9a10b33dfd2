package takeaway

import (
	"context"
	"math/big"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/solve"
)

// Options says what is asked beyond the winner and one winning move.
type Options struct {
	Misere     bool // whoever cannot move wins
	Conjecture bool // if no exact answer is in reach, apply the pattern that Guess finds
	All        bool // list every winning move
	Explain    bool // give the reasoning
	Value      bool // find the nim value even if that takes extra work
	MaxMoves   int  // where All cuts its list; 0 means 10000
}

// Answer is who wins a position, and how.
type Answer struct {
	Winner      Player
	Basis       Basis
	Reason      string   // a sentence for people; its wording may change
	Value       *big.Int // the nim value, or nil if it was not needed
	Moves       []Move   // winning moves by part, then heap, then smallest take
	Explanation []string // lines for people; their wording may change
	Truncated   bool     // MovesCut or ExplanationCut

	MovesCut       bool // more moves may win than are listed
	ExplanationCut bool // some of the reasoning is left out

	// Length is how many moves the game lasts, counting both players', when the winner hurries and
	// the loser delays. It is 0 unless it comes from SolveLength and the game ends.
	Length int
	// DrawingMove keeps a Draw, and is otherwise nil.
	DrawingMove *Move
}

// Solve says who wins a position. A ring has many answers, and goes to SolveRing.
//
// Where a theorem applies, it costs a few multiplications of the heaps. Otherwise
// it costs a search for the game's period, or a table up to the largest heap.
func Solve(ctx context.Context, p Position, o Options) (Answer, error) {
	return new(Solver).Solve(ctx, p, o)
}

// Solve is the function [Solve], with the Solver's tables.
func (s *Solver) Solve(ctx context.Context, p Position, o Options) (Answer, error) {
	return s.solve(ctx, p, o, false)
}

// SolveLength is Solve, and also finds the Answer's Length. Its first move is a quickest
// win. It costs a search of every position below this one.
func SolveLength(ctx context.Context, p Position, o Options) (Answer, error) {
	return new(Solver).SolveLength(ctx, p, o)
}

// SolveLength is the function [SolveLength], with the Solver's tables.
func (s *Solver) SolveLength(ctx context.Context, p Position, o Options) (Answer, error) {
	return s.solve(ctx, p, o, true)
}

func (s *Solver) solve(ctx context.Context, p Position, o Options, withLength bool) (Answer, error) {
	if _, hasStarts := solve.FirstStart(p.parts); hasStarts {
		return Answer{}, public(fault.Invalid.Advisef(fault.SolveStarts, "a ring has one answer for each start"))
	}
	a, err := s.answer(ctx, p, o, withLength)
	if err != nil {
		return Answer{}, err
	}
	answer := Answer{
		Winner:         winner(a.FirstWins),
		Basis:          Basis(a.Basis.String()),
		Reason:         a.Reason,
		Explanation:    slices.Clone(a.Explanation.Steps),
		Truncated:      a.PlaysCut || a.Explanation.Cut,
		MovesCut:       a.PlaysCut,
		ExplanationCut: a.Explanation.Cut,
	}
	if a.Value != nil {
		answer.Value = a.Value.Big()
	}
	if a.Length != nil {
		answer.Length = *a.Length
	}
	if a.Draw {
		answer.Winner = Draw
	}
	if a.Drawing != nil {
		answer.DrawingMove = new(p.move(*a.Drawing))
	}
	for _, play := range a.Plays {
		answer.Moves = append(answer.Moves, p.move(play))
	}
	return answer, nil
}

func (s *Solver) answer(ctx context.Context, p Position, o Options, withLength bool) (*solve.Answer, error) {
	if err := p.check(); err != nil {
		return nil, public(err)
	}
	return ask(ctx, s, func(tables *solve.Solver, work *budget.Work) (*solve.Answer, error) {
		return tables.Solve(work, p.parts, solve.Options{
			Misere:     o.Misere,
			Conjecture: o.Conjecture,
			All:        o.All,
			Explain:    o.Explain,
			Value:      o.Value,
			MaxMoves:   o.MaxMoves,
			Length:     withLength,
		})
	})
}

// SolveRing returns the winner from each starting pile of a position such as
// "ring 2 1 3". The answers are proven, and take linear time in all.
func SolveRing(p Position, o Options) ([]Player, error) {
	if _, hasStarts := solve.FirstStart(p.parts); !hasStarts {
		return nil, public(fault.Invalid.Errorf("the position is not a ring"))
	}
	a, err := new(Solver).answer(context.Background(), p, Options{Misere: o.Misere, Value: o.Value}, false)
	if err != nil {
		return nil, err
	}
	winners := make([]Player, len(a.Starts))
	for i, start := range a.Starts {
		winners[i] = winner(start.FirstWins)
	}
	return winners, nil
}
