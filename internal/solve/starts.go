package solve

import (
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/game"
)

// A ring has an answer for each start, where every other position has one. This file
// is all that the solver, and through it every front end, knows of that.

// HasStarts reports whether the Answer for a position will have Starts.
func HasStarts(p game.Position) bool {
	if len(p) != 1 {
		return false
	}
	_, isCircular := p[0].Game.(game.Circular)
	return isCircular
}

// FromFirstStart returns the position that is played when a ring's first pile is the start.
func FromFirstStart(ring game.Position) game.Position {
	return game.Position{{Game: ring[0].Game.(game.Circular).FromOneStart(), States: ring[0].States}}
}

func solveStarts(p game.Position, o Options) (*Answer, error) {
	circular := p[0].Game.(game.Circular)
	if o.Value {
		return nil, fault.Invalid.Errorf(
			"a %s has one game for each start and no one nim value: ask about `%s` with the piles from one start",
			p[0].Game.Name(), circular.FromOneStart().Name())
	}
	a := &Answer{Position: p, Misere: o.Misere, Basis: claim.Proven}
	var piles game.State
	if len(p[0].States) > 0 { // a contest's input may have none
		piles = p[0].States[0]
	}
	a.Starts, a.Explanation.Steps = circular.Starts(piles, o.Misere, o.Explain)
	return a, nil
}

// needOneAnswer refuses a ring for any question but Solve, and in any sum.
func needOneAnswer(g game.Game) error {
	circular, ok := g.(game.Circular)
	if !ok {
		return nil
	}
	return fault.Invalid.Advisef(fault.SolveStarts,
		"a %s has one answer for each start, so it must stand alone and has no single heaps; "+
			"`%s` is the game from one start",
		g.Name(), circular.FromOneStart().Name())
}
