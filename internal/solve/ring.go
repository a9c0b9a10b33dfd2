package solve

import (
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/builtin"
)

// RingAnswer has one answer for each starting pile.
type RingAnswer struct {
	Position game.Position
	Misere   bool
	Starts   []builtin.RingStart
	Steps    []string
}

// IsRing reports whether p is for SolveRing rather than Solve.
func IsRing(p game.Position) bool { return len(p) == 1 && p[0].Game == builtin.Ring }

// SolveRing decides every start of a position for which IsRing holds.
func SolveRing(p game.Position, o Options) (*RingAnswer, error) {
	if o.Value {
		return nil, fault.Invalid.Errorf("a ring has one game for each start and no one nim value: ask about `ordered` with the piles from one start")
	}
	a := &RingAnswer{Position: p, Misere: o.Misere, Starts: builtin.SolveRing(p[0].States[0], o.Misere)}
	if o.Explain {
		a.Steps = builtin.RingTheorem()
	}
	return a, nil
}
