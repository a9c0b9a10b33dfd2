package gen

import (
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/contest"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/solve"
)

// winner is who should win a case.
type winner int

const (
	eitherWins winner = iota
	firstWins
	secondWins
)

// How many cases aim draws.
const (
	triesForWinner      = 25
	triesForLargeWinner = 2 // each is slow to draw and to answer
	triesForValid       = 500
	triesPerStyle       = 10 // an invalid case at each tenth try gives up the kind for a random one
)

// aim draws cases until one has the wanted winner, or can be changed to have it.
// Limits may leave a player no win, so in the end it settles for the last valid case.
func (g *Generator) aim(work *budget.Work, s style, wanted winner) (contest.Case, error) {
	tries := triesForWinner
	if s.kind == largestKind {
		tries = triesForLargeWinner
	}
	var lastValid *contest.Case
	var invalid error
	for try := 1; try <= tries || lastValid == nil && try <= triesForValid; try++ {
		if work.Cancelled() {
			return contest.Case{}, work.Stopped("while making tests")
		}
		c := g.draw(s)
		invalid = g.judge.CheckCase(c)
		if invalid != nil {
			if try%triesPerStyle == 0 {
				s.kind = randomKind
			}
			continue
		}
		steered, found, err := g.steer(work, c, wanted)
		if found || err != nil {
			return steered, err
		}
		lastValid = &c
	}
	if lastValid == nil {
		return contest.Case{}, fault.Invalid.Errorf("cannot make a case within the limits: %w", invalid)
	}
	return *lastValid, nil
}

// steer returns a valid case as it is if it has the wanted winner, and otherwise tries
// to change it. Only losses are built, since wins are common enough to wait for.
func (g *Generator) steer(work *budget.Work, c contest.Case, wanted winner) (_ contest.Case, found bool, _ error) {
	if wanted == eitherWins {
		return c, true, nil
	}
	outcome, err := g.judge.Answer(work, c, 1)
	switch {
	case err != nil:
		return c, false, err
	case wanted == firstWins:
		return c, outcome.FirstWins, nil
	case outcome.FirstWins:
		return g.makeLost(work, c)
	}
	return c, true, nil
}

// makeLost turns a won case into a lost one that is much like it. If the case asks
// several questions, it changes the last.
func (g *Generator) makeLost(work *budget.Work, c contest.Case) (lost contest.Case, found bool, err error) {
	j := g.judge
	if j.Twist.Answer != nil || j.Twist.Heaps != nil {
		return c, false, nil // the case is not one position written out
	}
	positions, err := j.Positions(c)
	if err != nil || len(positions) == 0 {
		return c, false, err
	}
	position := positions[len(positions)-1]
	part := position[0]
	singleHeap := len(part.States) == 1 && len(part.States[0]) == 1
	form := part.Game.Form()
	if singleHeap && (form.MaySplit || form.Shape == game.Limited) {
		// A move may leave two heaps, or a heap with a limit, which the input cannot state.
		return g.loseByLowering(work, c, part)
	}
	return g.loseByMoving(work, c, position)
}

// loseByMoving makes a winning move, which by definition leaves a lost position. It
// tries a few, since what a move leaves may break the problem's limits.
func (g *Generator) loseByMoving(work *budget.Work, c contest.Case, p game.Position) (contest.Case, bool, error) {
	const movesTried = 3
	j := g.judge
	solved, err := j.Solver.Solve(work, p, solve.Options{Misere: j.Misere, All: true, MaxMoves: movesTried})
	if err != nil {
		return c, false, err
	}
	shuffle(g.random, solved.Plays)
	for _, play := range solved.Plays {
		heaps := slices.Concat(p.After(play)[0].States...)
		lost, valid := g.withHeaps(c, heaps)
		if !valid && p[0].Game.Form().Heaps == 0 {
			// Most problems allow no empty heap.
			lost, valid = g.withHeaps(c, slices.DeleteFunc(heaps, nat.Nat.IsZero))
		}
		if valid {
			// Writing the heaps out can change the position, so the judge has the last word.
			outcome, err := j.Answer(work, lost, 1)
			return lost, !outcome.FirstWins, err
		}
	}
	return c, false, nil
}

// loseByLowering replaces the single heap of a part by a losing one that is no larger.
func (g *Generator) loseByLowering(work *budget.Work, c contest.Case, part game.Part) (contest.Case, bool, error) {
	heap, found, err := g.losingHeapUpTo(work, part.Game, part.States[0][0])
	if !found || err != nil {
		return c, false, err
	}
	lost, valid := g.withHeaps(c, []nat.Nat{heap})
	return lost, valid, nil
}

// losingHeapUpTo returns a losing heap of at most n. If the game comes with the case,
// that is the largest. For a fixed game it is one of those already listed: the largest
// half of the time, and otherwise any.
func (g *Generator) losingHeapUpTo(work *budget.Work, of game.Game, n nat.Nat) (heap nat.Nat, found bool, err error) {
	j := g.judge
	if j.Rules == nil {
		_, err = j.Solver.Losing(work, of, solve.HeapsUpTo(work, of, n), j.Misere, func(s game.State) bool {
			heap, found = s[0], true
			return true
		})
		return heap, found, err
	}
	count, _ := slices.BinarySearchFunc(g.losing, n.Inc(), nat.Nat.Cmp)
	if count == 0 {
		return nat.Zero, false, nil
	}
	stepsDown := g.random.IntN(count)
	if g.random.IntN(2) == 0 {
		stepsDown = 0
	}
	return g.losing[count-1-stepsDown], true, nil
}

// withHeaps returns a copy of a case with other heaps, and whether that is valid.
//
// The heaps are dealt to their fields in order. A list keeps its length, unless it
// comes last and takes all that are left. On a repeated line, the last row gets them.
func (g *Generator) withHeaps(original contest.Case, heaps []nat.Nat) (c contest.Case, valid bool) {
	p := g.judge.Problem
	c = original.Clone()
	if p.SkipFirst {
		skipped := nat.Max(nat.One, p.Fields[p.HeapFields[0]].Lo.At(c))
		heaps = append([]nat.Nat{skipped}, heaps...)
	}
	for i, field := range p.HeapFields {
		f := p.Fields[field]
		share := 1
		switch {
		case f.IsList() && i == len(p.HeapFields)-1:
			share = len(heaps)
		case f.IsList():
			share = len(c.Values[field])
		}
		if share > len(heaps) {
			return c, false
		}
		values := c.Values
		if f.InRow && len(c.Rows) > 0 {
			values = c.Rows[len(c.Rows)-1]
		}
		values[field] = slices.Clone(heaps[:share])
		heaps = heaps[share:]
	}
	p.Settle(c)
	return c, len(heaps) == 0 && p.CheckCase(c) == nil
}
