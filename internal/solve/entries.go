package solve

import (
	"cmp"
	"math"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/engine/search"
	"example.com/takeaway/internal/game"
)

// Value returns the nim value of one state.
func (s *Solver) Value(work *budget.Work, g game.Game, state game.State) (nat.Nat, claim.Basis, error) {
	value, basis, err := s.valuer(s.own(g)).Value(work, state)
	return value, basis, cmp.Or(err, basis.Check())
}

// firstWins says who wins one state, with no moves.
func (s *Solver) firstWins(work *budget.Work, g game.Game, state game.State, misere bool) (bool, claim.Basis, error) {
	p := game.Alone(g, state)
	if work.Cancelled() {
		return false, 0, work.Stopped("at %s", p.Brief())
	}
	if g.Form().Loopy {
		outcome, err := s.Outcome(work, g, state, misere)
		if err == nil && outcome == Drawn {
			err = fault.Invalid.Advisef(fault.ListLosing, "%s is a draw, and a pattern says only who wins", p.Brief())
		}
		return outcome == Won, claim.Computed, err
	}
	if !hasValues(g) {
		wins, err := s.searchForWinner(work, p, misere)
		return wins, claim.Computed, err
	}
	units, err := s.liveUnits(work, p)
	if err != nil {
		return false, 0, err
	}
	d, err := s.decide(work, units, misere)
	if err != nil {
		return false, 0, err
	}
	return d.FirstWins, d.Basis, d.Basis.Check()
}

// isLost is firstWins for a caller to whom a draw is as good as a win.
func (s *Solver) isLost(work *budget.Work, g game.Game, state game.State, misere bool) (bool, claim.Basis, error) {
	if g.Form().Loopy {
		verdict, err := s.searchLoopy(work, g, state, misere, search.IsItLost)
		return verdict.Fate == search.Loss, claim.Computed, err
	}
	wins, basis, err := s.firstWins(work, g, state, misere)
	return !wins, basis, err
}

// HeapsUpTo returns the heaps that a command lists or draws unless it is told where to start.
func HeapsUpTo(work *budget.Work, g game.Game, last nat.Nat) Range {
	if last.IsZero() {
		return Range{To: last}
	}
	return Range{From: nat.FromInt(firstHeap(work, g)), To: last}
}

// firstHeap returns the least heap that is asked about by default. That is 1 for a
// game in which heaps of 0 can move to themselves, as when one counts up by doubling, and otherwise 0.
func firstHeap(work *budget.Work, g game.Game) int {
	lister, lists := g.(game.OptionLister)
	if !lists || g.Form().Loopy {
		return 0
	}
	empty := make(game.State, max(g.Form().Heaps, 1))
	options, _ := lister.Options(work, empty) // a mistake there is met again by the question itself
	if slices.ContainsFunc(options, func(left []game.State) bool { return slices.ContainsFunc(left, empty.Equal) }) {
		return 1
	}
	return 0
}

// entry returns one small state's value, or 1 for a win and 0 for a loss.
func (s *Solver) entry(work *budget.Work, g game.Game, of claim.Subject, state game.State) (uint32, error) {
	if of != claim.Values {
		wins, _, err := s.firstWins(work, g, state, of.Misere())
		if wins {
			return 1, err
		}
		return 0, err
	}
	if work.Cancelled() {
		return 0, work.Stopped("at %s", game.Alone(g, state).Brief())
	}
	value, _, err := s.Value(work, g, state)
	return uint32(min(value.Clamp(), math.MaxUint32)), err
}

// line is a state for each heap from 0 to last.
type line struct {
	last int
	// first is the least heap that is asked about. Those before it are given the entry 1.
	first int
	// mostMoves, if not 0, ends the line early, once searches have looked at about so many.
	mostMoves int64
	// stateOf is nil for single heaps.
	stateOf func(heap nat.Nat) game.State
}

func (l line) state(heap int) game.State {
	if l.stateOf == nil {
		return game.State{nat.FromInt(heap)}
	}
	return l.stateOf(nat.FromInt(heap))
}

// entries returns the entries along a line.
func (s *Solver) entries(work *budget.Work, g game.Game, of claim.Subject, l line) (entries []uint32, err error) {
	if of == claim.Values {
		if err := prepare(work, unit{game: s.own(g), state: l.state(l.last)}); err != nil {
			return nil, err
		}
	}
	movesBefore := s.movesSeen()
	entries = slices.Repeat([]uint32{1}, l.first)
	for len(entries) <= l.last && (l.mostMoves == 0 || s.movesSeen()-movesBefore < l.mostMoves) {
		entry, err := s.entry(work, g, of, l.state(len(entries)))
		if err != nil {
			return nil, err
		}
		entries = append(entries, entry)
	}
	return entries, nil
}
