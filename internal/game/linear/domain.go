package linear

import (
	"slices"

	"example.com/takeaway/internal/engine/logic"
)

// Rules with a start are often right only for the positions that play can reach: they take for granted, say, that
// the limit is at most the heap. If no opening, and no other position, has a move to one at which they fail, the
// formulas leave those out.

// failure is where a line fails.
type failure struct {
	when  *logic.Formula
	cause *ReachError
}

// fail is refuse for a mistake that may lie outside the domain.
func (t *translator) fail(when *logic.Formula, why string) {
	if !t.mayFail {
		t.refuse(when, "%s", why)
	} else if cause := t.attempt(func() { t.refuse(when, "%s", why) }); cause != nil {
		t.failures = append(t.failures, failure{t.forPositions(t.within(when)), cause})
	}
}

// forPositions binds all but the numbers of the position.
func (t *translator) forPositions(f *logic.Formula) *logic.Formula {
	return logic.Exists(slices.DeleteFunc(slices.Clone(f.Free()), func(v logic.Var) bool { return v < MostTracks }), f)
}

// keepToDomain takes the moves away from the positions at which the rules fail, unless play can come to one.
func (t *translator) keepToDomain() {
	for _, f := range t.failures {
		t.rules.Domain = logic.And(t.rules.Domain, logic.Not(f.when))
	}
	for i := range t.rules.Moves {
		t.rules.Moves[i].Holds = logic.And(t.rules.Domain, t.rules.Moves[i].Holds)
	}
	for _, f := range t.failures {
		failing := t.solver.Over(t.position, f.when)
		for _, move := range slices.Concat(t.rules.Openings, t.rules.Moves) {
			for _, part := range move.Parts {
				if t.isPossible(logic.And(move.Holds, logic.In(failing.Automaton, part...))) {
					panic(f.cause)
				}
			}
		}
	}
}
