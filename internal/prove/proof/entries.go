package proof

import (
	"fmt"
	"math/bits"

	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/engine/automaton"
	"example.com/takeaway/internal/engine/logic"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/linear"
)

// Entries is an automaton's entries, as sets of which formulas can speak. It must be used within its Meter's Run.
type Entries struct {
	solver    *logic.Solver
	rules     *linear.Rules
	of        claim.Subject
	automaton *automaton.Automaton
	sets      []*automaton.Automaton // by entry
}

// NewEntries takes an automaton that pays no heed to leading zeros.
func NewEntries(solver *logic.Solver, rules *linear.Rules, of claim.Subject, a *automaton.Automaton) *Entries {
	e := &Entries{solver: solver, rules: rules, of: of, automaton: a}
	for entry := range largestEntry(a) + 1 {
		e.sets = append(e.sets, automaton.Minimize(solver.Meter, a.Where(entry)))
	}
	return e
}

// has says that some variables make a position with an entry.
func (e *Entries) has(entry int32, position []logic.Var) *logic.Formula {
	if int(entry) >= len(e.sets) {
		return logic.False
	}
	return logic.In(e.sets[entry], position...)
}

// leaves returns the ways in which a move can leave an entry. The values of parts XOR.
func (e *Entries) leaves(move linear.Move, entry int32) (ways []*logic.Formula) {
	switch len(move.Parts) {
	case 0:
		return []*logic.Formula{logic.And(move.Holds, logic.Truth(entry == 0))}
	case 1:
		return []*logic.Formula{logic.And(move.Holds, e.has(entry, move.Parts[0]))}
	}
	for first := range int32(len(e.sets)) {
		ways = append(ways, logic.And(move.Holds, e.has(first, move.Parts[0]), e.has(first^entry, move.Parts[1])))
	}
	return ways
}

// reaching yields sets that together are the positions which may not have an entry: those with a move to it.
// In misère play, a position with no move is as good as one with a move to a loss.
func (e *Entries) reaching(moves []linear.Move, entry int32) func(yield func(logic.Set) bool) {
	return func(yield func(logic.Set) bool) {
		var canMove []*logic.Formula
		for _, move := range moves {
			canMove = append(canMove, logic.Exists(move.New, move.Holds))
			for _, way := range e.leaves(move, entry) {
				if way != logic.False && !yield(e.solver.Solve(logic.Exists(move.New, way))) {
					return
				}
			}
		}
		if e.of.Misere() {
			yield(e.solver.Solve(logic.Not(logic.Or(canMove...))))
		}
	}
}

// Flaw is a position whose entry does not agree with those of its moves. One of them is wrong.
type Flaw struct {
	Position game.State
	Of       claim.Subject
	// Entry is one that the position has and a move leaves too, or else a lower one that no move leaves.
	Entry     int32
	IsReached bool
}

func (f Flaw) Error() string {
	position := Format(f.Position)
	switch {
	case f.Of == claim.Values && f.IsReached:
		return fmt.Sprintf("it gives the value %d both to the position %s and to one of its moves", f.Entry, position)
	case f.Of == claim.Values:
		return fmt.Sprintf("it gives the position %s a value above %d, and none of its moves the value %[2]d",
			position, f.Entry)
	case f.Of.Misere() && f.IsReached:
		return fmt.Sprintf("it calls the position %s lost, which has no move, or one to a position that it calls lost",
			position)
	case f.IsReached:
		return fmt.Sprintf("it calls the position %s lost, which has a move to a position that it calls lost", position)
	}
	return fmt.Sprintf("it calls the position %s won, which has no move to a position that it calls lost", position)
}

// Flaw decides whether all the entries agree with the moves.
func (e *Entries) Flaw() (flaw Flaw, found bool) {
	position, last := logic.FirstVars(e.rules.Tracks), int32(0)
	if e.of == claim.Values {
		last = largestEntry(e.automaton)
	}
	above := e.solver.All(position)
	for entry := range last + 1 {
		own := e.solver.Solve(e.has(entry, position))
		above = e.solver.Combine(automaton.Without, above, own)
		unreached := above
		for reaches := range e.reaching(e.rules.Moves, entry) {
			if example, found := e.solver.Example(e.solver.Combine(automaton.Both, own, reaches), position); found {
				return Flaw{example, e.of, entry, true}, true
			}
			unreached = e.solver.Combine(automaton.Without, unreached, reaches)
		}
		if example, found := e.solver.Example(unreached, position); found {
			return Flaw{example, e.of, entry, false}, true
		}
	}
	return Flaw{}, false
}

// openings returns the entries of the heaps that stand alone, which follow from those of the other positions.
func (e *Entries) openings() *automaton.Automaton {
	heap, meter, entries := logic.FirstVars(1), e.solver.Meter, int32(1)
	if e.of == claim.Values {
		entries = 1 << bits.Len32(uint32(largestEntry(e.automaton)))
	}
	result := automaton.Constant(e.solver.System.Base, 0)
	for entry := range entries {
		reached := e.solver.Over(heap, logic.False)
		for reaches := range e.reaching(e.rules.Openings, entry) {
			reached = e.solver.Combine(automaton.Either, reached, reaches)
		}
		next := func(pair [2]int32, digit int) [2]int32 {
			return [2]int32{result.Row(pair[0])[digit], reached.Row(pair[1])[digit]}
		}
		raised := func(pair [2]int32) int32 {
			if result.Output[pair[0]] == entry {
				return entry + reached.Output[pair[1]]
			}
			return result.Output[pair[0]]
		}
		result = automaton.Minimize(meter, automaton.Explore(meter, result.Letters, [2]int32{}, next, raised))
	}
	return result
}
