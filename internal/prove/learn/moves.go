package learn

import (
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/engine/automaton"
	"example.com/takeaway/internal/engine/logic"
	"example.com/takeaway/internal/engine/numeral"
	"example.com/takeaway/internal/engine/packed"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/linear"
)

// nestedRules lists moves from their formulas, in a time that goes by how many there are and not
// by how they were written.
type nestedRules struct {
	packed.Rules // the game's own, for its errors
	kinds        []kindOfMove
	word         []int32
}

type kindOfMove struct {
	// guard is what must hold of the position alone, in binary. It may have too many cases to be among the bounds.
	guard *automaton.Automaton
	nests []*nest
}

// quickRules returns the game's own rules if some formula has no nests.
func quickRules(meter *automaton.Meter, g game.Provable, rules *linear.Rules) (quick packed.Rules) {
	const mostCases = 24
	quick = g.Packed()
	_ = meter.Run(func() { // a bound that is reached is met again by the learner
		nested, solver := &nestedRules{Rules: quick}, logic.NewSolver(numeral.Binary, meter)
		for _, move := range rules.Moves {
			rest, guard := move.Holds.Split(move.New)
			kind := kindOfMove{guard: solver.Over(logic.FirstVars(rules.Tracks), guard).Automaton}
			cases, found := rest.Cases(mostCases)
			if !found || len(move.Parts) == 0 {
				return
			}
			for _, c := range cases {
				meter.Spend(100_000)
				nests, found := newNests(c, rules.Tracks, move.Parts)
				if !found {
					return
				}
				kind.nests = append(kind.nests, nests...)
			}
			nested.kinds = append(nested.kinds, kind)
		}
		quick = nested
	})
	return quick
}

func (r *nestedRules) Moves(_ *budget.Work, position []int64, out *packed.Moves) error {
	var v values
	copy(v[:], position)
	r.word = numeral.Binary.AppendWord(r.word[:0], position)
	before := out.Steps
	out.Steps = int64(100 + len(r.word)*(3*len(r.kinds)+len(position)))
	for _, kind := range r.kinds {
		if kind.guard.Run(r.word) == 0 {
			continue
		}
		for _, n := range kind.nests {
			n.list(&v, out)
		}
	}
	spent := out.Steps
	if out.Steps += before; spent >= mostSteps {
		return errTooFar
	}
	return nil
}

// isEnd reports whether the guards alone show that a position has no move.
func (r *nestedRules) isEnd(position []int64) bool {
	r.word = numeral.Binary.AppendWord(r.word[:0], position)
	return !slices.ContainsFunc(r.kinds, func(kind kindOfMove) bool { return kind.guard.Run(r.word) == 1 })
}
