// Package proof says what a proof is, checks one, and answers positions from it. It has no part in finding one.
//
// If every move lowers a measure, the game ends, and then just one way to give each position an entry
// agrees with the moves: a position loses when no move leads to one that loses, and its nim value is
// the least that no move leaves. For an automaton's entries, both are sentences that package logic decides.
package proof

import (
	"fmt"
	"slices"

	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/engine/automaton"
	"example.com/takeaway/internal/engine/logic"
	"example.com/takeaway/internal/engine/numeral"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/linear"
)

// MostValue is the largest nim value that a proof may give.
const MostValue = 255

// Claim is what has to be checked.
type Claim struct {
	Of     claim.Subject
	System *numeral.System
	// Automaton gives the entry of each position: its nim value, or 0 if the player to move loses and 1 if not.
	Automaton *automaton.Automaton
	Measure   Measure
}

// Proof is a claim that has been checked. Only Check makes one. It never changes, so it can be shared.
type Proof struct {
	Claim
	Game  game.Provable
	Rules *linear.Rules
	// Openings gives the entry of a heap that stands alone. It is nil unless the rules have such openings.
	Openings *automaton.Automaton
	// Domain is the positions of more numbers of which it speaks, since the rules fail at the others. Nil is all.
	Domain *automaton.Automaton
}

// Check returns the proof of a claim, or a Rejected error that names a position at which it fails.
func Check(meter *automaton.Meter, g game.Provable, rules *linear.Rules, c Claim) (*Proof, error) {
	if rules.Splits() && c.Of != claim.Values {
		return nil, fault.Rejected.Errorf(
			"a move leaves a sum of positions, and who wins each does not say who wins that")
	}
	p := &Proof{Claim: c, Game: g, Rules: rules}
	err := meter.Run(func() {
		if c.Automaton.Row(0)[0] != 0 {
			c.checkLeadingZeros(meter, rules.Tracks)
		}
		p.Automaton = automaton.Minimize(meter, c.Automaton)
		solver := logic.NewSolver(c.System, meter)
		if rules.Domain != logic.True {
			p.Domain = solver.Over(logic.FirstVars(rules.Tracks), rules.Domain).Automaton
		}
		meter.Check(p.checkSmall(meter.Work, rules.Tracks))
		if step, found := c.Measure.Exception(logic.NewSolver(numeral.Binary, meter), rules); found {
			meter.Check(fault.Rejected.Errorf(
				"the measure does not show that the game ends: %s does not lower it", step))
		}
		entries := NewEntries(solver, rules, c.Of, p.Automaton)
		if flaw, found := entries.Flaw(); found {
			meter.Check(fault.Rejected.Errorf("%w", flaw))
		}
		if rules.HasOpenings {
			p.Openings = entries.openings()
			meter.Check(p.checkSmall(meter.Work, 1))
		}
	})
	if err != nil {
		return nil, err
	}
	return p, nil
}

// checkLeadingZeros finds a position whose entry depends on how it is written, if there is one.
func (c Claim) checkLeadingZeros(meter *automaton.Meter, tracks int) {
	a, solver := c.Automaton, logic.NewSolver(c.System, meter)
	next := func(pair [2]int32, letter int) [2]int32 {
		return [2]int32{a.Row(pair[0])[letter], a.Row(pair[1])[letter]}
	}
	differ := func(pair [2]int32) int32 { return min(1, a.Output[pair[0]]^a.Output[pair[1]]) }
	words := automaton.Explore(meter, a.Letters, [2]int32{0, a.Row(0)[0]}, next, differ)
	words = automaton.Combine(meter, automaton.Both, words.Plain(), solver.Greedy(tracks).Plain())
	vars := logic.FirstVars(tracks)
	if position, found := solver.Example(logic.Set{Automaton: words, Vars: vars}, vars); found {
		meter.Check(fault.Rejected.Errorf("a leading zero changes what the automaton says of the position %s",
			Format(position)))
	}
}

// Format writes a position as its numbers.
func Format(position game.State) string {
	if len(position) == 1 {
		return position[0].Brief()
	}
	text := ""
	for _, n := range position {
		text += ", " + n.Brief()
	}
	return fmt.Sprintf("(%s)", text[2:])
}

// largestEntry returns that of an automaton.
func largestEntry(a *automaton.Automaton) int32 { return slices.Max(a.Output) }
