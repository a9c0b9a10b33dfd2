package solve

import (
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/game"
)

// A ring has an answer for each start, where every other position has one. Only this file
// knows which games are like that. Callers render Answer.Starts, or pass on a refusal.

// HasStarts reports whether a game, which may be nil, is answered by Answer.Starts.
func HasStarts(g game.Game) bool {
	_, isCircular := g.(game.Circular)
	return isCircular
}

// FirstStart returns the position that is played from the first start. If there is no choice
// of start, that is the position itself.
func FirstStart(p game.Position) (played game.Position, hasStarts bool) {
	if len(p) != 1 || !HasStarts(p[0].Game) {
		return p, false
	}
	return game.Position{{Game: p[0].Game.(game.Circular).FromOneStart(), States: p[0].States}}, true
}

func solveStarts(p game.Position, o Options) (*Answer, error) {
	circular := p[0].Game.(game.Circular)
	if o.Value {
		return nil, fault.Invalid.Errorf(
			"a %s has one game for each start and no one nim value: ask about `%s` with the piles from one start",
			p[0].Game.Name(), circular.FromOneStart().Name())
	}
	if o.Length {
		return nil, fault.Invalid.Errorf(
			"a %s has one game for each start and no one length: ask about `%s` with the piles from one start",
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
