package report

import (
	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/pattern/guess"
	"example.com/takeaway/internal/solve"
)

// Solved is a Solution or a Ring.
type Solved interface {
	Report
	Line() string
}

// Question is what is asked about a position.
type Question struct {
	solve.Options
	Conjecture bool // an unproven pattern may answer
}

// Solve solves any position, a ring included, and renders the answer.
func Solve(work *budget.Work, s *solve.Solver, p game.Position, q Question, whole bool) (Solved, error) {
	if solve.IsRing(p) {
		answer, err := solve.SolveRing(p, q.Options)
		if err != nil {
			return nil, err
		}
		return NewRing(answer, whole), nil
	}
	answer, err := guess.Solve(work, s, p, q.Options, q.Conjecture)
	if err != nil {
		return nil, err
	}
	return NewSolution(answer, whole), nil
}
